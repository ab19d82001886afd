// On a phone the menu covers the screen, so it closes once a screen or a file has been chosen in it.

function closeMenuAfterChoice(phone, signal) {
  function close(event) {
    const choices = '[data-testid="stSidebarNavLink"], [data-testid="stSidebar"] input[type="file"]';
    const choice = event.target.closest?.(choices);
    if (innerWidth > phone || !choice || (choice.type === "file") !== (event.type === "change")) return;
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
  for (const type of ["click", "change"]) addEventListener(type, close, { signal });
}
