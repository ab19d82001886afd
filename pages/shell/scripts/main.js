// The shell's part in the browser. The other scripts of this folder are joined to it.

export default function ({ data, setStateValue, setTriggerValue }) {
  window.eigenlensListeners?.abort();
  const listeners = (window.eigenlensListeners = new AbortController());
  reportWindow(data.window, (size) => setTriggerValue("window", size), listeners.signal);
  reportCamera((camera) => setStateValue("camera", camera), listeners.signal);
  closeMenuAfterChoice(data.window.phone, listeners.signal);
  keepLabelsApart(listeners.signal);
  offerSaving(data.template, listeners.signal);
  if (data.titles) rehearseSoon(data.titles, listeners.signal);
  return () => listeners.abort();
}
