// Movement and focus in the explorer. Previews are plain CSS, and every step is a plain link.

const explorer = document.getElementById("explorer");
const nodes = () => [...explorer.querySelectorAll("[data-item]")];
let before = new Map();
let acted = null;

const isStep = (event) => event.detail.target.id === "step";

explorer.addEventListener("htmx:beforeSwap", (event) => {
  if (!isStep(event)) return;
  before = new Map(nodes().map((node) => [node.dataset.item, node.getBoundingClientRect()]));
  acted = document.activeElement.closest("#step a");
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (!isStep(event)) return;
  // The link that was followed is gone, so the keyboard goes on from the results, or the search.
  if (acted) document.getElementById(acted.closest("#found") ? "q" : "results").focus({ preventScroll: true });
  const titles = nodes().filter((node) => !node.matches(".liked")).map((node) => node.querySelector("strong").textContent);
  document.getElementById("explorer-status").textContent = titles.slice(0, 5).join(", ");
  // A preview that opened under a resting pointer would hide the movement.
  explorer.classList.add("resting");
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) move();
});

function move() {
  const timing = { duration: 550, easing: "cubic-bezier(.3, 0, .2, 1)" };
  for (const [node, now] of nodes().map((node) => [node, node.getBoundingClientRect()])) {
    const was = before.get(node.dataset.item);
    const from = was ? { translate: `${was.x - now.x}px ${was.y - now.y}px` } : { opacity: 0, scale: 0.6 };
    node.animate([{ ...from, offset: 0 }], timing);
  }
  for (const edges of explorer.querySelectorAll(".edges")) edges.animate({ opacity: [0, 0, 1] }, 900);
}

// Escape shuts a preview without moving the focus or the pointer.
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  document.activeElement.closest(".node")?.querySelector("button").focus();
  explorer.classList.add("resting");
});

for (const name of ["pointermove", "pointerdown", "focusin"]) {
  explorer.addEventListener(name, () => explorer.classList.remove("resting"));
}
