// What a 3D chart needs from the browser: reporting its camera, and keeping its labels apart.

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

function reportCamera(send, signal) {
  let timer;
  let touched;
  let turned;
  // The camera glides on after Plotly has announced it, so it is reported once it stands still.
  function reportWhenStill(before) {
    const scene = turned?._fullLayout?.scene?._scene;
    if (!scene?.glplot) return;
    const camera = cameraNumbers(scene.getCamera());
    if (String(camera) === String(before)) send(camera);
    else timer = setTimeout(() => requestAnimationFrame(() => reportWhenStill(camera)), 80);
  }
  function report(change) {
    if (!change["scene.camera"] || signal.aborted) return;
    clearTimeout(timer);
    turned = touched;
    reportWhenStill();
  }

  // Plotly drops its listeners without notice, and the element that draws in 3D moves on to other screens' charts.
  function listen(event) {
    touched?.removeListener?.("plotly_relayout", report);
    touched = event.target.closest?.('[class*="st-key-chart-projection"] .js-plotly-plot');
    touched?.on?.("plotly_relayout", report);
  }
  for (const type of ["pointerdown", "wheel"]) addEventListener(type, listen, { capture: true, passive: true, signal });
}

// Plotly draws a scene's labels anew for every frame.
function keepLabelsApart(signal) {
  const observer = new MutationObserver((records) => {
    const drawn = records.flatMap((record) => [...record.addedNodes]);
    const labels = drawn.filter((node) => node.classList?.contains("annotation-scene"));
    new Set(labels.map((label) => label.closest(".js-plotly-plot"))).forEach((plot) => plot && separateLabels(plot));
  });
  observer.observe(document.body, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
}
