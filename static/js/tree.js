// The hierarchy, as an ARIA tree. Branches load when they are first opened.
const tree = document.getElementById("tree");
if (tree) treeStart();

function treeStart() {
  const current = tree.querySelector("[aria-selected]") ?? tree.firstElementChild;
  current.tabIndex = 0;
  tree.scrollTop = current.offsetTop - tree.clientHeight / 2;

  tree.addEventListener("focusin", ({ target }) => {
    const item = target.closest("li");
    if (!item) return;
    tree.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    item.tabIndex = 0;
  });

  tree.addEventListener("click", ({ target }) => {
    const item = target.closest(".node")?.parentElement;
    if (!item) return;
    focus(item);
    if (item.dataset.more) moreLoad(item);
    else expand(item, Boolean(target.closest("a")) || item.ariaExpanded === "false");
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "term") return;
    for (const item of tree.querySelectorAll("[aria-selected]")) item.ariaSelected = null;
    for (const item of tree.querySelectorAll(`[data-term="${target.dataset.term}"]`)) {
      item.ariaSelected = "true";
    }
  });

  tree.addEventListener("keydown", keyHandle);
  // Down from the empty search box leads into the tree.
  document.getElementById("find").addEventListener("keydown", ({ key, target }) => {
    if (key === "ArrowDown" && !target.value) focus(tree.querySelector("[tabindex='0']"));
  });
}

function keyHandle(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const item = event.target.closest("li");
  const shown = [...tree.querySelectorAll("li:not([aria-expanded=false] li)")];
  const isOpen = item.ariaExpanded === "true";
  const action = {
    ArrowDown: () => focus(shown[shown.indexOf(item) + 1]),
    ArrowUp: () => focus(shown[shown.indexOf(item) - 1]),
    ArrowRight: () => (isOpen ? focus(item.querySelector("li")) : expand(item, true)),
    ArrowLeft: () => (isOpen ? expand(item, false) : focus(item.parentElement.closest("li"))),
    Home: () => focus(shown[0]),
    End: () => focus(shown.at(-1)),
    Enter: () => (item.querySelector("a") ?? item.firstElementChild).click(),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function focus(item) {
  item?.focus({ preventScroll: true });
  item?.firstElementChild.scrollIntoView({ block: "nearest" }); // its own row, not all below it
}

function load(query, source, target, swap) {
  return htmx.ajax("get", `${tree.dataset.url}?${query}`, { source, target, swap });
}

async function expand(item, isOpen) {
  if (!item.ariaExpanded) return;
  item.ariaExpanded = isOpen;
  if (!isOpen || item.querySelector("li")) return;
  const group = item.querySelector("ul") ?? item.appendChild(document.createElement("ul"));
  group.role = "group";
  await load(`parent=${item.dataset.term}`, item, group, "innerHTML");
  if (!group.children.length) item.ariaExpanded = false; // it failed, or all are deprecated
}

async function moreLoad(item) {
  const { previousElementSibling: above, nextElementSibling: below } = item;
  await load(item.dataset.more, item, item, "outerHTML");
  if (!item.isConnected) focus(above?.nextElementSibling ?? below.previousElementSibling);
}
