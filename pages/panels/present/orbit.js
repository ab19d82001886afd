// Turns the stage's 3D chart slowly, until its button is pressed or someone takes hold of the chart.

const CHART = '[class*="st-key-chart-scene"] .js-plotly-plot';
const RADIANS_A_SECOND = (2 * Math.PI) / 45;
const [FIRST_PAUSE, SLOW_FRAME] = [800, 70];

let turning = !matchMedia("(prefers-reduced-motion: reduce)").matches;

// Moving the scene's own camera only redraws; Plotly.relayout would have Streamlit rebuild the chart each frame.
function swing(plot, angle) {
  const scene = plot?._fullLayout?.scene?._scene;
  if (!scene?.camera) return;
  const { eye, center, up } = scene.getCamera();
  const [x, y, cos, sin] = [eye.x - center.x, eye.y - center.y, Math.cos(angle), Math.sin(angle)];
  const turned = [center.x + x * cos - y * sin, center.y + x * sin + y * cos, eye.z];
  scene.camera.lookAt(turned, [center.x, center.y, center.z], [up.x, up.y, up.z]);
}

export default function ({ parentElement }) {
  const button = parentElement.querySelector("button");
  function set(on) {
    turning = on;
    button.textContent = on ? "Stop turning" : "Turn";
  }
  set(turning);
  button.onclick = () => set(!turning);

  let frame;
  let moved = performance.now();
  let resume = moved + FIRST_PAUSE;
  let before = moved;
  function turn(now) {
    // Where frames are slow, as without a graphics card, rest between them so that keys are still answered.
    if (now - before > SLOW_FRAME) resume = Math.max(resume, now + Math.min(2 * (now - before), 1000));
    if (turning && now >= resume) {
      swing(document.querySelector(CHART), (RADIANS_A_SECOND * Math.min(now - moved, 500)) / 1000);
      moved = now;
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
