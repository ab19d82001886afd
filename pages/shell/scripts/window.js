// Reports the window's size: always for slides, and otherwise only on a phone, since each report costs a rerun.

function reportWindow({ known, phone, slides }, report, signal) {
  let timer;
  function measure() {
    clearTimeout(timer);
    const size = [innerWidth, innerHeight].map((side) => Math.min(Math.max(side, 320), 8000));
    // A phone's height changes whenever its address bar or keyboard slides in.
    const changed = Math.min(size[0], known[0]) <= phone ? size[0] !== known[0] : slides && `${size}` !== `${known}`;
    if (changed) timer = setTimeout(() => report(size), 100);
  }
  measure();
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
