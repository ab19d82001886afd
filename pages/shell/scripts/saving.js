// Buttons that save any chart: dark on white whatever the theme, and with vector points in place of WebGL's.

function save(plot, format, template) {
  const data = plot.data.map((trace) => (trace.type === "scattergl" ? { ...trace, type: "scatter" } : trace));
  const font = { ...plot.layout.font, color: "#1F2530" };
  const layout = { ...plot.layout, template, font, paper_bgcolor: "#FFF", plot_bgcolor: "#FFF" };
  const filename = plot.closest('[class*="st-key-chart-"]').className.match(/st-key-chart-(\S+)-\d+/)[1];
  const { width, height } = plot._fullLayout;
  window.Plotly.downloadImage({ data, layout }, { format, filename, width, height, scale: format === "png" ? 4 : 1 });
}

function offerSaving(template, signal) {
  function hovered(event) {
    const chart = event.target.closest?.('[class*="st-key-chart-"]:not(.st-key-paper *)');
    if (!chart?.querySelector(".js-plotly-plot") || chart.querySelector(".save-chart")) return;
    const row = chart.appendChild(Object.assign(document.createElement("div"), { className: "save-chart" }));
    for (const format of ["png", "svg"]) {
      const button = Object.assign(document.createElement("button"), { textContent: format, title: "Save this chart" });
      row.appendChild(button).onclick = () => save(chart.querySelector(".js-plotly-plot"), format, template);
    }
  }
  document.addEventListener("pointerover", hovered, { signal });
}
