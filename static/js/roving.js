// Many items that share one tab stop: the arrows move between them, and Enter presses one.
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function arrowsMove(container, selector, { inReadingOrder = false } = {}) {
  container.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const items = [...container.querySelectorAll(selector)];
    const isItem = items.includes(target);
    if (isItem && (key === "Enter" || key === " ")) {
      event.preventDefault();
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
    if (!(key in DIRECTIONS)) return;
    const [across, down] = DIRECTIONS[key];
    let next;
    if (isItem) next = inReadingOrder && across ? items[items.indexOf(target) + across] : nearest(target, items, across, down);
    else if (across && target.contains(items[0])) next = firstInView(target, items);
    if (!next) return;
    event.preventDefault();
    if (isItem) target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });
}

function firstInView(pane, items) {
  const { top } = pane.getBoundingClientRect();
  return items.find((item) => item.getBoundingClientRect().top >= top);
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// Left and right keep to a row; up and down go to the next row, so that every item can be reached.
function nearest(from, items, across, down) {
  const [x, y] = centre(from);
  let best, least = Infinity;
  for (const item of items) {
    const [itemX, itemY] = centre(item);
    const [dx, dy] = [itemX - x, itemY - y];
    if (dx * across + dy * down < 4) continue;
    const cost = Math.abs(dx) + Math.abs(dy) * (across ? 20 : 8);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}
