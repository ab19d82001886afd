// Stands between Streamlit and Plotly.react, to spare the browser work that it would repeat for every changed chart.

const HIDDEN = { visible: false };

// Streamlit draws a new chart twice: unseen, before it knows the width, and then in earnest. The first can stay blank.
async function drawBlank(react, plot, { data, layout, config }) {
  await react(plot, { data: [], layout: { xaxis: { ...HIDDEN }, yaxis: { ...HIDDEN } }, config });
  return Object.assign(plot, { data, layout });
}

// Setting WebGL up costs more than drawing with it, so one element draws every 3D chart, and moves to where it is due.
const space = document.createElement("div");
const BARE = { displayModeBar: false, plotGlPixelRatio: Math.min(2, 1.25 * devicePixelRatio) };
let fullScreen;
const toggleFullScreen = () => fullScreen.click();

async function drawInSpace(react, plot, { data, layout, frames, config }) {
  Object.assign(plot, { data, layout, on() {}, removeListener() {} }); // all that Streamlit asks of a drawn chart
  if (!layout.width || space.layout === layout) return plot;
  if (space.parentNode !== plot) plot.append(space);
  // Plotly starts afresh whenever its config changes, and Streamlit makes a new full-screen button for each chart.
  [fullScreen] = config.modeBarButtonsToAdd;
  const tools = config.displayModeBar && { ...config, modeBarButtonsToAdd: [{ ...fullScreen, click: toggleFullScreen }] };
  return react(space, { data, layout, frames, config: { ...BARE, ...tools } });
}

function rehearse() {
  if (space.isConnected || space._context?.displayModeBar === false) return;
  const corner = { x: [0, 1, 0], y: [0, 0, 1], z: [0, 1, 1] };
  const data = [
    { type: "scatter3d", mode: "lines+markers", marker: { opacity: 0.5 }, ...corner },
    { type: "mesh3d", opacity: 0.5, ...corner },
  ];
  window.Plotly.react(space, { data, layout: { width: 200, height: 200 }, config: BARE });
}

// Learn and Present set WebGL up while their first slide is being read.
function rehearseSpace(signal) {
  const timer = setInterval(() => {
    if (!document.querySelector(".js-plotly-plot .main-svg .trace, .js-plotly-plot .hm")) return;
    clearInterval(timer);
    window.eigenlensRehearse();
  }, 400);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function spare(Plotly) {
  const react = Plotly.react;
  Plotly.react = (plot, figure, ...more) => {
    // A chart for print keeps a scene of its own, which has more pixels.
    if (plot === space || !plot.closest?.(".stPlotlyChart:not(.st-key-paper *)")) return react(plot, figure, ...more);
    if (figure.layout.scene) return drawInSpace(react, plot, figure);
    return figure.layout.width ? react(plot, figure) : drawBlank(react, plot, figure);
  };
  return Plotly;
}

if (!window.eigenlensRehearse) {
  window.eigenlensRehearse = rehearse;
  let loaded = window.Plotly && spare(window.Plotly);
  Object.defineProperty(window, "Plotly", { get: () => loaded, set: (Plotly) => (loaded = spare(Plotly)) });
}
