// htmx gives the focus back to a control that has an id. This does so for all the others.
let held;

const likeness = (control) =>
  [control.tagName, control.name, control.value, control.href, control.textContent].join();

document.addEventListener("htmx:beforeSwap", () => {
  const control = document.activeElement;
  if (control === document.body) return;
  const regions = [];
  for (let above = control; (above = above.parentElement?.closest("[id]")); ) {
    regions.push(above.getAttribute("id"));
  }
  held = { control, regions };
});

document.addEventListener("htmx:afterSettle", () => {
  if (!held || held.control.isConnected) return;
  const { control, regions } = held;
  held = undefined;
  const region = regions.map((id) => document.getElementById(id)).find(Boolean);
  if (!region || document.activeElement !== document.body) return;
  // Never a text field, which would swallow the next card's keys.
  const controls = [...region.querySelectorAll("a, button, summary, [type=checkbox]")];
  const twin = controls.find((other) => likeness(other) === likeness(control));
  if (!twin) region.tabIndex = -1;
  (twin ?? region).focus({ preventScroll: true });
});
