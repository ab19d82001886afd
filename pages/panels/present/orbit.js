// Turns the stage's 3D chart slowly, until its button is pressed or someone takes hold of the chart.

const CHART = '[class*="st-key-chart-scene"] .js-plotly-plot';
const RADIANS_A_SECOND = (2 * Math.PI) / 45;

let turning = !matchMedia("(prefers-reduced-motion: reduce)").matches;

export default function ({ parentElement }) {
  const button = parentElement.querySelector("button");
  function set(on) {
    turning = on;
    button.textContent = on ? "Stop turning" : "Turn";
  }
  set(turning);
  button.onclick = () => set(!turning);

  let frame;
  let before = performance.now();
  function turn(now) {
    // Moving the scene's own camera only redraws; Plotly.relayout would have Streamlit rebuild the chart each frame.
    const scene = document.querySelector(CHART)?._fullLayout?.scene?._scene;
    if (turning && scene?.camera) {
      const { eye, center, up } = scene.getCamera();
      const angle = (RADIANS_A_SECOND * Math.min(now - before, 250)) / 1000;
      const [x, y, cos, sin] = [eye.x - center.x, eye.y - center.y, Math.cos(angle), Math.sin(angle)];
      const moved = [center.x + x * cos - y * sin, center.y + x * sin + y * cos, eye.z];
      scene.camera.lookAt(moved, [center.x, center.y, center.z], [up.x, up.y, up.z]);
    }
    before = now;
    frame = requestAnimationFrame(turn);
  }
  frame = requestAnimationFrame(turn);

  const grab = (event) => event.target.closest?.(CHART) && set(false);
  document.addEventListener("pointerdown", grab, true);
  return () => {
    cancelAnimationFrame(frame);
    document.removeEventListener("pointerdown", grab, true);
  };
}
