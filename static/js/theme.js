// Loaded before the page is drawn, so that a chosen theme never flashes the other one.
{
  const root = document.documentElement;
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-toggle]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const isDark = (root.dataset.theme ?? system) === "dark";
    localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
  });
}
