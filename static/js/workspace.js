// A choice in the text, the blocks or the drawing lights up all three at once. The server then
// sends the inspector, and any pane that has to change to show the choice.
import { arrowsMove } from "./roving.js";
import { panAndZoom } from "./viewport.js";

const workspace = document.getElementById("workspace");
const one = (selector) => workspace.querySelector(selector);
const all = (selector) => workspace.querySelectorAll(selector);
const NOTHING = { block: "", vertex: "", term: "" };

const { chosenBlock = "", chosenVertex = "" } = one(".inspector")?.dataset ?? {};
let choice = { ...NOTHING, block: chosenBlock, vertex: chosenVertex };

function choose({ block = "", vertex = "", term = "" }, asked = {}) {
  choice = { block, vertex, term };
  paint();
  const values = {
    ...choice,
    build: workspace.dataset.build,
    shown_part: one("#text").dataset.part,
    drawing: isDrawn() ? "" : "overview", // which gives way to the block, if it lacks the choice
    ...asked,
  };
  htmx
    .ajax("GET", workspace.dataset.url, { source: workspace, target: "#inspector", values })
    .catch(() => {}); // a later choice cancels it, and feedback.js reports any other failure
}

function isDrawn() {
  if (!choice.block) return true;
  const selector = choice.vertex ? `[data-vertex="${choice.vertex}"]` : `[data-block="${choice.block}"]`;
  return Boolean(one(`#drawing ${selector}`));
}

function paint() {
  const { block, vertex } = choice;
  const inspected = one(".inspector")?.dataset;
  const path = vertex && inspected?.chosenVertex === vertex ? [vertex, ...inspected.path.split(" ")] : [];
  workspace.classList.toggle("choosing", Boolean(block || vertex));
  workspace.classList.toggle("choosing-vertex", Boolean(vertex));
  for (const { classList, dataset } of all("#text .word")) {
    classList.toggle("lit", dataset.block === block);
    classList.toggle("chosen", vertex ? dataset.vertex === vertex : dataset.block === block);
  }
  for (const chip of all(".block-chip")) chip.ariaPressed = chip.dataset.block === block;
  for (const { classList, dataset } of all(".block-panel")) classList.toggle("lit", dataset.block === block);
  for (const { classList, dataset } of all(".node")) {
    classList.toggle("lit", path.includes(dataset.vertex));
    classList.toggle("chosen", dataset.vertex === vertex);
  }
  for (const { classList, dataset } of all("#drawing line")) {
    const [from, to] = dataset.ends.split(" ").map((end) => path.indexOf(end));
    classList.toggle("lit", from >= 0 && to >= 0 && Math.abs(from - to) === 1);
  }
  const detail = one("#drawing")?.dataset.detail;
  const drawn = detail ? { drawing: "block", block: detail, vertex: block === detail ? vertex : "" } : {};
  one("#svg-link").search = new URLSearchParams(drawn);
}

// Scrolls each pane, and never the page, unless some of the choice is in view there already.
function reveal() {
  const drawn = choice.vertex ? ".node.chosen" : ".block-panel.lit";
  for (const [name, selector] of [["#text", ".chosen"], ["#blocks", "[aria-pressed=true]"], ["#viewport", drawn]]) {
    const pane = one(name);
    const boxes = [...(pane?.querySelectorAll(selector) ?? [])].map((e) => e.getBoundingClientRect());
    if (!boxes.length) continue;
    const frame = pane.getBoundingClientRect();
    const fits = (box) => box.top >= frame.top && box.bottom <= frame.bottom && box.left >= frame.left && box.right <= frame.right;
    if (boxes.some(fits)) continue;
    const [box] = boxes;
    pane.scrollBy({
      top: box.top - frame.top - Math.max((frame.height - box.height) / 2, 4),
      left: box.left - frame.left - Math.max((frame.width - box.width) / 2, 4),
    });
  }
}

workspace.addEventListener("click", ({ target }) => {
  if (target.closest("dialog")) return;
  const picked = target.closest("[data-vertex], [data-block], [data-term]");
  const drawing = target.closest("[data-drawing]")?.dataset.drawing;
  const part = target.closest("[data-turn]")?.dataset.turn;
  if (part) choose(choice, { part, drawing: "" });
  else if (drawing) choose(picked?.dataset ?? NOTHING, { drawing });
  else if (target.closest("[data-clear], .block-chip[aria-pressed=true]")) choose(NOTHING);
  else if (picked) choose(picked.dataset);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) choose(NOTHING);
});

workspace.addEventListener("htmx:afterSettle", () => {
  paint();
  reveal();
  // The control that was pressed may have been swapped away.
  if (document.activeElement === document.body) one(".node.chosen")?.focus({ preventScroll: true });
});

// Each method has a depth of its own that suits it best.
one("#graph-settings")?.addEventListener("change", ({ target, currentTarget: form }) => {
  if (target.name === "method") form.depth.value = form.dataset.depths.split(" ")[target.selectedIndex];
  form.querySelector("button").hidden = false;
});

arrowsMove(one(".text-pane"), "#text [data-vertex], #text [data-term]", { inReadingOrder: true });
arrowsMove(one(".graph-pane"), ".block-chip");
arrowsMove(one("#viewport"), ".node");
panAndZoom(one("#viewport"), all("[data-zoom]"));
paint();
reveal();
