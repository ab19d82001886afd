// What charts need from the browser: reporting the 3D camera, keeping 3D labels apart, and saving any chart.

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

// Dark on white whatever the theme, and with vector points in place of WebGL's.
function save(plot, format, template) {
  const data = plot.data.map((trace) => (trace.type === "scattergl" ? { ...trace, type: "scatter" } : trace));
  const font = { ...plot.layout.font, color: "#1F2530" };
  const layout = { ...plot.layout, template, font, paper_bgcolor: "#FFF", plot_bgcolor: "#FFF" };
  const filename = plot.closest('[class*="st-key-chart-"]').className.match(/st-key-chart-(\S+)-\d+/)[1];
  const { width, height } = plot._fullLayout;
  window.Plotly.downloadImage({ data, layout }, { format, filename, width, height, scale: format === "png" ? 4 : 1 });
}

function offerSaving(event, template) {
  const chart = event.target.closest?.('[class*="st-key-chart-"]:not(.st-key-paper *)');
  if (!chart?.querySelector(".js-plotly-plot") || chart.querySelector(".save-chart")) return;
  const row = chart.appendChild(Object.assign(document.createElement("div"), { className: "save-chart" }));
  for (const format of ["png", "svg"]) {
    const button = Object.assign(document.createElement("button"), { textContent: format, title: "Save this chart" });
    row.appendChild(button).onclick = () => save(chart.querySelector(".js-plotly-plot"), format, template);
  }
}

export default function ({ data, setStateValue }) {
  const hovered = (event) => offerSaving(event, data.template);
  document.addEventListener("pointerover", hovered);

  let timer;
  let touched;
  // The camera glides on after Plotly has announced it, so it is reported once it stands still.
  function reportWhenStill(before) {
    const scene = touched?._fullLayout?.scene?._scene;
    if (!scene?.glplot) return;
    const camera = cameraNumbers(scene.getCamera());
    if (String(camera) === String(before)) setStateValue("camera", camera);
    else timer = setTimeout(() => requestAnimationFrame(() => reportWhenStill(camera)), 80);
  }
  function report(change) {
    if (!change["scene.camera"]) return;
    clearTimeout(timer);
    reportWhenStill();
  }

  // Streamlit replaces a chart, and Plotly its listeners, without notice: look again whenever one is touched.
  function listen(event) {
    const plot = event.target.closest?.('[class*="st-key-chart-projection"] .js-plotly-plot');
    touched = plot ?? touched;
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
    document.removeEventListener("pointerover", hovered);
    for (const type of touches) document.removeEventListener(type, listen, { capture: true });
  };
}
