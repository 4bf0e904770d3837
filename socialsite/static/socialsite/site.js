// Small conveniences. Every page also works without them.

// <time datetime="…" data-local> shows in the viewer's own time zone.
htmx.onLoad((fragment) => {
  for (const time of fragment.querySelectorAll("time[data-local]")) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
});

// <form data-confirm="…">, or such a button, asks before it is sent.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// A swap that fails must not fail silently.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const aborted = detail.xhr.readyState === XMLHttpRequest.UNSENT;
  const notice = document.getElementById("request-failed");
  notice.hidden = Boolean(detail.successful) || aborted;
});

// <form data-skip-blanks> keeps what was left empty out of the address.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-skip-blanks]")) return;
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
});

// <details open data-shut-on-phones> makes way for what follows it.
if (matchMedia("(max-width: 767.98px)").matches) {
  for (const details of document.querySelectorAll("[data-shut-on-phones]")) details.open = false;
}

// A row of tabs that scrolls starts with the current one in sight.
for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const row = tab.parentElement;
  row.scrollLeft = tab.offsetLeft - row.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
}

// <input data-tags-of="catalogue" list="…"> offers that catalogue's tags while one is typed.
async function offerTags({ target }) {
  if (!target.dataset?.tagsOf) return;
  const typed = target.value;
  const query = new URLSearchParams({ q: typed, limit: 10 });
  const response = await fetch(`/api/v1/catalogues/${target.dataset.tagsOf}/tags/?${query}`);
  const { results = [] } = await response.json();
  if (typed === target.value) target.list.replaceChildren(...results.map(({ tag }) => new Option(tag)));
}
for (const event of ["focusin", "input"]) document.addEventListener(event, offerTags);
