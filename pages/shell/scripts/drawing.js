// Stands between Streamlit and Plotly.react, to spare the browser work that it would repeat for every changed chart.

const MOST_COLOURS = 10;
const HIDDEN = { visible: false };

// Streamlit draws a new chart twice: unseen, before it knows the width, and then in earnest. The first can stay blank.
async function drawBlank(react, plot, { data, layout, config }) {
  await react(plot, { data: [], layout: { xaxis: { ...HIDDEN }, yaxis: { ...HIDDEN } }, config });
  return Object.assign(plot, { data, layout });
}

// Setting WebGL up costs more than drawing with it, so one element draws every 3D chart, and moves to where it is due.
const space = document.createElement("div");
const BARE = { displayModeBar: false, plotGlPixelRatio: Math.min(2, Math.max(1, devicePixelRatio)) };
let fullScreen;
const toggleFullScreen = () => fullScreen.click();

async function drawInSpace(react, plot, { data, layout, frames, config }) {
  Object.assign(plot, { data, layout, on() {}, removeListener() {} }); // all that Streamlit asks of a drawn chart
  if (!layout.width || space.layout === layout) return plot;
  if (space.parentNode !== plot) plot.append(space);
  // Plotly starts afresh whenever its config changes, and Streamlit makes a new full-screen button for each chart.
  [fullScreen] = config.modeBarButtonsToAdd;
  const tools = config.displayModeBar && { ...config, modeBarButtonsToAdd: [{ ...fullScreen, click: toggleFullScreen }] };
  await react(space, { data, layout, frames, config: { ...BARE, ...tools } });
  space.removeListener("plotly_relayout", keepCamera);
  space.on("plotly_relayout", keepCamera);
  return plot;
}

// A scene writes its camera into the first layout that it was given. Saving and resizing read the present one.
function keepCamera(change) {
  if (change["scene.camera"]) space.layout.scene.camera = change["scene.camera"];
}

// The first chart of each kind is slow: scripts and shaders are compiled, and letters are traced. So draw some unseen.
async function rehearse(titles, font) {
  if (space.isConnected || space._context?.displayModeBar === false) return;
  const wings = document.body.appendChild(document.createElement("div"));
  wings.style = "position: fixed; right: 100%; top: 0";
  const flat = wings.appendChild(document.createElement("div"));
  const [x, y, z, size] = [[-4, 4, 0], [-3, 0, 3], [0, 1, -1], { width: 400, height: 400 }];
  const steps = [{ label: "0", method: "skip" }];
  await window.Plotly.newPlot(flat, {
    data: [
      { type: "bar", x, y },
      { type: "heatmap", z: [x, y] },
      { type: "scatter", mode: "lines+markers+text", x, y, text: z, error_x: { value: 1 }, marker: { color: x } },
    ],
    layout: { ...size, annotations: [{ text: "<b>0</b>" }], sliders: [{ steps }], updatemenus: [{ buttons: steps }] },
  });
  window.Plotly.purge(flat);
  flat.remove();
  if (!space.isConnected) {
    // Plotly reuses a trace where the next chart has one of the same type in the same place.
    const dots = () => ({ type: "scatter3d", mode: "markers", marker: { line: { width: 0 } }, x, y, z });
    const lines = () => ({ ...dots(), mode: "lines" });
    const data = document.querySelector(".st-key-lesson")
      ? [dots(), lines(), { type: "mesh3d", opacity: 0.2, x, y, z }, lines()]
      : Array.from({ length: MOST_COLOURS }, dots);
    const dticks = [1, 0.5, 5]; // between them, the likely ticks
    const axis = (text, at) => ({ title: { text }, range: [-7 * dticks[at], 7 * dticks[at]], dtick: dticks[at] });
    const [xaxis, yaxis, zaxis] = titles.map(axis);
    const layout = { ...size, font, scene: { xaxis, yaxis, zaxis } };
    await window.Plotly.react(wings.appendChild(space), { data, layout, config: BARE });
  }
  setTimeout(() => wings.remove(), 300);
}

// Learn and Present rehearse while their first slide is being read. `titles` are those of the 3D axes to come.
function rehearseSoon(titles, signal) {
  const timer = setInterval(() => {
    const slide = document.querySelector(".js-plotly-plot");
    if (!slide?._fullData?.length) return;
    clearInterval(timer);
    window.eigenlensRehearse(titles, { ...slide._fullLayout.font });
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
