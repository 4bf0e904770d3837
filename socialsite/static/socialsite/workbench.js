// Leaving the editor with unpublished text asks first.
const bench = document.getElementById("workbench");
bench.source.addEventListener("input", () => bench.toggleAttribute("data-unsaved", true));
bench.addEventListener("submit", () => bench.toggleAttribute("data-unsaved", false));
addEventListener("beforeunload", (event) => {
  if (bench.hasAttribute("data-unsaved")) event.preventDefault();
});
