// What charts need from the browser: reporting the 3D camera, and keeping 3D labels apart as the scene turns.

function cameraNumbers(camera) {
  return ["eye", "center", "up"].flatMap((part) => [..."xyz"].map((axis) => +camera[part][axis].toFixed(4)));
}

function separateLabels(plot) {
  const placed = [];
  for (const label of plot.querySelectorAll(".annotation-scene .annotation-text-g")) {
    label.style.translate = "";
    const { left, right, top, height } = label.getBoundingClientRect();
    const collides = (y) => placed.some((o) => left < o.right && o.left < right && Math.abs(y - o.top) < height);
    let shift = 0;
    while (collides(top + shift)) shift = shift > 0 ? -shift : 3 - shift;
    label.style.translate = `0 ${shift}px`;
    placed.push({ left, right, top: top + shift });
  }
}

export default function ({ setStateValue }) {
  let timer;
  function report(change) {
    const camera = change["scene.camera"];
    if (!camera) return;
    clearTimeout(timer);
    timer = setTimeout(() => setStateValue("camera", cameraNumbers(camera)), 120);
  }

  // Streamlit replaces a chart, and Plotly its listeners, without notice: look again whenever one is touched.
  function listen(event) {
    const plot = event.target.closest?.('[class*="st-key-chart-projection"] .js-plotly-plot');
    plot?.removeListener?.("plotly_relayout", report);
    plot?.on?.("plotly_relayout", report);
  }
  const touches = ["pointerdown", "wheel"];
  for (const type of touches) document.addEventListener(type, listen, { capture: true, passive: true });

  // Plotly draws a scene's labels anew for every frame.
  const observer = new MutationObserver((records) => {
    const drawn = records.flatMap((record) => [...record.addedNodes]);
    const labels = drawn.filter((node) => node.classList?.contains("annotation-scene"));
    new Set(labels.map((label) => label.closest(".js-plotly-plot"))).forEach((plot) => plot && separateLabels(plot));
  });
  observer.observe(document.body, { childList: true, subtree: true });

  return () => {
    observer.disconnect();
    for (const type of touches) document.removeEventListener(type, listen, { capture: true });
  };
}
