// Turns slides with the keys that keyboards and presenters' clickers send.

const MOVES = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TYPING = 'input:not([type=radio], [type=checkbox], [role=combobox]), textarea, [aria-expanded=true][role=combobox]';
const STEERED = "input, [role=radiogroup], [role=slider]";
const PATIENCE = 3000;

// These outlast a rerun: presses may come faster than the server answers.
let asked = null;
let tabbed = false;
let played = 0;

// Plotly's buttons cannot be reached by keyboard, so the space bar presses a step's buttons in turn.
function play(event) {
  const plot = document.querySelector(".st-key-lesson .js-plotly-plot");
  const buttons = plot?.layout?.updatemenus?.[0]?.buttons;
  if (!buttons) return;
  event.preventDefault();
  window.Plotly.animate(plot, ...buttons[played++ % buttons.length].args).catch(() => {}); // rejected if interrupted
}

export default function ({ data, setTriggerValue }) {
  if (asked?.place === data.at) asked = null;
  played = 0;

  function press(event) {
    if (event.key === "Tab") tabbed = true;
    if (event.key === " " && !event.target.closest?.(`button, ${TYPING}, ${STEERED}`)) play(event);
    const move = MOVES[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A control keeps the arrows while one types in it, or if one came to it by keyboard.
    if (event.key.startsWith("Arrow") && event.target.closest?.(tabbed ? `${TYPING}, ${STEERED}` : TYPING)) return;
    event.preventDefault();
    event.stopPropagation();
    const from = asked && performance.now() - asked.time < PATIENCE ? asked.place : data.at;
    if (from + move < 0 || from + move >= data.count) return;
    asked = { place: from + move, time: performance.now() };
    setTriggerValue("go", asked.place);
  }

  window.eigenlensDeck?.abort();
  const listeners = (window.eigenlensDeck = new AbortController());
  const options = { capture: true, signal: listeners.signal };
  window.addEventListener("keydown", press, options);
  window.addEventListener("pointerdown", () => (tabbed = false), options);
  return () => listeners.abort();
}
