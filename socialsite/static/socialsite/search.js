// Turns <input data-suggestions="URL"> into a combobox. Without this, its form is a plain search.
for (const input of document.querySelectorAll("input[data-suggestions]")) {
  const popup = input.form.querySelector(".search-suggestions");
  const status = input.form.querySelector("[aria-live]");
  const options = () => [...popup.querySelectorAll("[role=option]")];
  const active = () => popup.querySelector("[aria-selected=true]");
  let timer, request;

  function activate(option) {
    for (const each of options()) each.setAttribute("aria-selected", each === option);
    if (option) input.setAttribute("aria-activedescendant", option.id);
    else input.removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  function show(open) {
    popup.hidden = !open;
    input.setAttribute("aria-expanded", open);
    status.textContent = open ? popup.firstElementChild.dataset.status : "";
    activate(null);
  }

  // An answer that comes late must not replace a newer one, or open a list that was shut.
  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    show(false);
  }

  async function suggest() {
    if (!input.value.trim()) return close();
    request = new AbortController();
    try {
      const address = `${input.dataset.suggestions}?${new URLSearchParams({ q: input.value })}`;
      // A redirect is to the sign-in page.
      const response = await fetch(address, { signal: request.signal, redirect: "error" });
      if (!response.ok) return close();
      popup.innerHTML = await response.text();
    } catch (error) {
      if (error.name !== "AbortError") close();
      return;
    }
    options().forEach((option, n) => Object.assign(option, { id: `search-option-${n}`, tabIndex: -1 }));
    show(true);
  }

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", "search-options");
  input.autocomplete = "off";
  show(false);

  input.addEventListener("input", () => {
    cancel();
    activate(null);
    timer = setTimeout(suggest, 100);
  });
  input.addEventListener("blur", close);
  // Keeps the focus in the box, so that the list is still there when the click lands.
  popup.addEventListener("mousedown", (event) => event.preventDefault());

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && popup.hidden) {
      cancel();
      suggest();
    } else if (step) {
      // Past either end is the text itself.
      const stops = [null, ...options()];
      activate(stops.at((stops.indexOf(active()) + step) % stops.length));
    } else if (event.key === "Enter" && active()) active().click();
    else if (event.key === "Escape" && !popup.hidden) close();
    else return;
    event.preventDefault();
  });
}
