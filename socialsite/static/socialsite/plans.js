// Dragging a plan's courses, and small conveniences. Every page also works without them.
{
  let dragged = null;
  const termOf = (event) => dragged && event.target.closest?.("[data-term]");
  const light = (term) => {
    for (const each of document.querySelectorAll("[data-term]")) {
      each.classList.toggle("plan-over", each === term);
    }
  };

  document.addEventListener("dragstart", (event) => {
    dragged = event.target.closest?.(".plan-course[draggable]");
    if (dragged) event.dataTransfer.setData("text/plain", dragged.querySelector(".code").textContent);
  });
  document.addEventListener("dragover", (event) => {
    if (termOf(event)) event.preventDefault();
    light(termOf(event));
  });
  document.addEventListener("dragend", () => {
    dragged = null;
    light(null);
  });
  document.addEventListener("drop", (event) => {
    const term = termOf(event);
    if (!term) return;
    event.preventDefault();
    if (term.contains(dragged)) return;
    const form = document.getElementById("moving");
    form.elements.term.value = term.dataset.term;
    term.querySelector("ul").append(dragged);
    htmx.ajax("POST", `${form.action}${dragged.dataset.id}/`, { source: form });
  });

  // A refused change comes back as the plan, with the reason on it.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status === 400 && detail.target.id === "plan") {
      Object.assign(detail, { shouldSwap: true, isError: false });
    }
  });

  // A screen reader hears only what changes in a region that was already there.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "plan") return;
    const said = [...target.querySelectorAll("[data-said]")].map((each) => each.textContent);
    document.getElementById("plan-said").textContent = said.join(" ");
    document.getElementById("plan-code")?.focus();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-print]")) print();
    if (!target.closest(".plan-menu")) document.querySelector(".plan-menu")?.removeAttribute("open");
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-submits]")) target.form.requestSubmit();
  });
  document.addEventListener("submit", ({ target }) => {
    if (target.matches("[data-slow]")) document.getElementById("solving").classList.add("htmx-request");
  });
  addEventListener("pageshow", () => document.getElementById("solving")?.classList.remove("htmx-request"));
  addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll(".plan-paper details")) details.open = true;
  });
}
