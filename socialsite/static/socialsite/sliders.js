// A slider shows its value as it moves.
document.addEventListener("input", ({ target }) => {
  const shown = document.querySelector(`output[for="${target.id}"]`);
  if (shown) shown.value = target.value;
});
