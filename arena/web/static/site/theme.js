// Loaded before the first paint, so that a chosen theme never flashes the other one.
(() => {
  const root = document.documentElement;
  try {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
  } catch {
    // Storage is blocked: the system's theme applies.
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".theme-switch")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    // Switching back means following the system again.
    if (root.dataset.theme === system) localStorage.removeItem("theme");
    else localStorage.theme = root.dataset.theme;
  });
})();
