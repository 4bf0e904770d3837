// Chooses light or dark before the first paint: the visitor's choice, or else their system's.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.bsTheme = localStorage.getItem("colours") ?? system;
  root.classList.add("scripted");

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-switch-colours]")) return;
    root.dataset.bsTheme = root.dataset.bsTheme === "dark" ? "light" : "dark";
    localStorage.setItem("colours", root.dataset.bsTheme);
  });
}
