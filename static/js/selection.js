// Ticking rows of a list in a `data-selection` form, or all of a form by `data-tick-all`.
document.addEventListener("change", ({ target }) => {
  const form = target.closest("[data-selection]");
  if (!form) return;
  const boxes = [...form.querySelectorAll("tbody [type=checkbox]")];
  const all = form.querySelector("[data-select-all]");
  const everything = form.elements.everything;
  if (target === all || (target === everything && everything.checked)) {
    for (const box of boxes) box.checked = target.checked;
  }
  const count = boxes.filter((box) => box.checked).length;
  all.checked = count === boxes.length;
  all.indeterminate = count > 0 && !all.checked;
  if (everything && !all.checked) everything.checked = false;
  form.querySelector("[data-selected-count]").textContent = everything?.checked ? "All" : count;
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-tick-all]")?.form;
  for (const box of form?.querySelectorAll("[type=checkbox]") ?? []) box.checked = true;
});
