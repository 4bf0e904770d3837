// The grid's editor: dragging a card does what its arrows do, and a new card slides in.
{
  const CARD = ".editor [data-slug]";
  const cards = () => [...document.querySelectorAll(CARD)];
  let dragged = null;
  let before = [];

  document.addEventListener("dragstart", ({ target }) => (dragged = target.closest?.(CARD)));
  document.addEventListener("dragend", () => (dragged = null));
  document.addEventListener("dragover", (event) => {
    if (dragged && event.target.closest(CARD)) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const target = event.target.closest(CARD);
    if (!dragged || !target || target === dragged) return;
    event.preventDefault();
    const button = dragged.querySelector(".drop");
    button.value = cards().indexOf(target);
    button.click();
  });

  document.addEventListener("htmx:beforeSwap", () => (before = cards().map((card) => card.dataset.slug)));
  document.addEventListener("htmx:afterSwap", () => {
    for (const card of before.length ? cards() : []) {
      if (!before.includes(card.dataset.slug)) card.classList.add("arriving");
    }
  });
}
