// Resolves to the seconds from the next click or chosen file until the frame after the page last changed.
(timeout) => {
  const drawn = () =>
    [...document.querySelectorAll(".js-plotly-plot")]
      .map(({ _fullData: traces = [], layout }) => [traces.map((t) => [t.y?.length, t.y?.[0]]), layout?.shapes])
      .map((parts) => JSON.stringify(parts))
      .join();
  const busy = () =>
    document.querySelector("[data-testid=stApp]").dataset.testScriptState !== "notRunning" ||
    !!document.querySelector("[data-stale=true], [data-testid=stSkeleton]") ||
    [...document.querySelectorAll("[data-testid=stPlotlyChart]")].some((chart) => !chart.querySelector(".main-svg"));
  const state = () => drawn() + document.querySelector("[data-testid=stMain]").textContent.length;
  const eye = () => document.querySelector(".js-plotly-plot")?._fullLayout?.scene?._scene?.getCamera().eye.x;

  const QUIET = 600;
  const before = state();
  window.stopwatch = new Promise((resolve) => {
    let start, finished, last = before, rested, unsettled = true, previous = performance.now();
    for (const type of ["pointerup", "change", "keydown"])
      window.addEventListener(type, () => (start ??= performance.now()), { capture: true, once: true });
    // Learn and Present keep their keys to themselves, so there the key's release starts the clock.
    window.addEventListener("keyup", (event) => (start ??= event.timeStamp), { capture: true, once: true });
    (function frame() {
      const now = performance.now(), current = state();
      // A long frame is drawing that is still under way, on the main thread or in the software GPU.
      // Not so in an orbit, which starts from a drawn scene and never ends.
      if (unsettled || rested === undefined) rested = eye();
      const orbiting = Math.abs(eye() - rested) > 1e-3;
      if (unsettled || (now - previous > 100 && !orbiting)) finished = now;
      unsettled = busy() || current !== last || current === before;
      [last, previous] = [current, now];
      if (now - start > 1000 * timeout) resolve(null);
      else if (!unsettled && now - finished > QUIET) resolve((finished - start) / 1000);
      else requestAnimationFrame(frame);
    })();
  });
}
