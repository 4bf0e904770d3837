// <input type="file" data-max-bytes="…"> refuses a larger file before any of it is sent.
document.addEventListener("change", ({ target }) => {
  if (target.dataset.maxBytes) {
    const tooLarge = target.files[0]?.size > Number(target.dataset.maxBytes);
    target.setCustomValidity(tooLarge ? target.dataset.tooLarge : "");
    if (tooLarge) target.reportValidity();
  }
});
