// A key presses the control that names it in `data-key`; arrows move through `data-arrows`.
const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, dialog *";

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches(TYPING)) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const list = document.querySelector("[data-arrows]");
  if (step && list) {
    const boxes = [...list.querySelectorAll("[type=checkbox]")];
    boxes[boxes.indexOf(event.target) + step]?.focus();
    return event.preventDefault();
  }
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (event.repeat) return; // a key held down must not decide terms unseen
  if (control.matches("input")) control.select();
  else control.click();
});
