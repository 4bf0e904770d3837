// The queue's “all” box ticks each row, so that a few can then be left out.
document.addEventListener("change", ({ target }) => {
  if (!target.form?.querySelector(".spam-cases")) return;
  const rows = target.form.querySelectorAll("[name=person]:not([data-spared])");
  if (target.name === "all") for (const row of rows) row.checked = target.checked;
  else target.form.elements.all.checked = false;
});
