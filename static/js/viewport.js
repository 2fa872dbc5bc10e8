// Drag to pan; the buttons, or the wheel with Ctrl (which is also a pinch), to zoom.
const DRAG = 4; // pixels that tell a drag from a click

export function panAndZoom(viewport, buttons) {
  let zoom = 1;
  let isDrag = false;

  function zoomTo(wanted, { clientX, clientY }) {
    const drawing = viewport.querySelector("svg");
    const before = drawing.getBoundingClientRect();
    zoom = Math.min(Math.max(wanted, 0.3), 4);
    viewport.style.setProperty("--zoom", zoom);
    const after = drawing.getBoundingClientRect();
    const growth = after.width / before.width;
    viewport.scrollBy(after.x + (clientX - before.x) * growth - clientX, after.y + (clientY - before.y) * growth - clientY);
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      const { x, y, width, height } = viewport.getBoundingClientRect();
      zoomTo(zoom * button.dataset.zoom || 1, { clientX: x + width / 2, clientY: y + height / 2 });
    });
  }

  viewport.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomTo(zoom * Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 20) / 100), event);
  }, { passive: false });

  viewport.addEventListener("pointerdown", (down) => {
    isDrag = false;
    if (down.pointerType !== "mouse" || down.button || !down.target.closest("svg")) return;
    const { scrollLeft, scrollTop } = viewport;
    const gesture = new AbortController();
    addEventListener("pointermove", ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      isDrag ||= Math.hypot(dx, dy) > DRAG;
      viewport.classList.toggle("panning", isDrag);
      if (isDrag) viewport.scrollTo(scrollLeft - dx, scrollTop - dy);
    }, { signal: gesture.signal });
    addEventListener("pointerup", () => {
      gesture.abort();
      viewport.classList.remove("panning");
    }, { once: true });
  });

  // The click that ends a drag chooses nothing.
  viewport.addEventListener("click", (event) => {
    if (isDrag) event.stopPropagation();
    isDrag = false;
  }, true);
}
