// Adding and removing the rows of a form that edits a term.
function rowAdd(group) {
  const template = group.querySelector("template");
  const row = template.content.firstElementChild.cloneNode(true);
  template.before(row);
  markChanged(row);
  return row;
}

function markChanged(element) {
  element.closest("[data-guarded]")?.setAttribute("data-guarded", "changed");
}

function unpickedMark(group, isUnpicked) {
  const hint = group.querySelector("[data-unpicked]");
  hint.role = isUnpicked ? "alert" : null;
  hint.hidden = !isUnpicked;
  group.querySelector("[type=search]").ariaInvalid = isUnpicked;
}

document.addEventListener("click", ({ target }) => {
  const group = target.closest("[data-rows]");
  if (target.closest("[data-add]")) rowAdd(group).querySelector("[name=text]").focus();
  if (target.closest("[data-discard]")) target.closest("form").dataset.guarded = "";
  if (target.closest("[data-remove]")) {
    target.closest("[data-row]").remove();
    markChanged(group);
    group.querySelector("[data-add], [type=search]").focus();
  }
});

document.addEventListener("chosen", (event) => {
  const { term, label } = event.detail;
  event.preventDefault();
  const parameter = event.target.closest("[data-choose]")?.dataset.choose;
  if (parameter) {
    const url = new URL(location);
    url.searchParams.set(parameter, term);
    return location.assign(url);
  }
  const group = event.target.closest("[data-links]");
  unpickedMark(group, false);
  if (group.querySelector(`[type=hidden][value="${term}"]`)) return;
  const row = rowAdd(group);
  row.querySelector("input").value = term;
  row.querySelector("bdi").textContent = label;
  row.querySelector("button").ariaLabel = `Remove ${label}`;
});

// Only picked terms are sent, so text left in a search box would be lost.
function unpickedRefuse(event) {
  const boxes = [...event.target.querySelectorAll("[data-links] [type=search]")];
  const typed = boxes.filter((box) => box.value.trim());
  if (!typed.length) return;
  event.preventDefault();
  event.stopPropagation(); // the form is neither busy nor saved
  for (const box of typed) unpickedMark(box.closest("[data-links]"), true);
  typed[0].focus();
}

document.addEventListener("submit", unpickedRefuse, true);
document.addEventListener("input", ({ target }) => {
  const group = target.closest("[data-links]");
  if (group) unpickedMark(group, false);
});

// The browser asks before unsaved edits are left behind.
document.addEventListener("input", ({ target }) => target.form && markChanged(target));
document.addEventListener("submit", ({ target }) => (target.dataset.guarded &&= ""));
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-guarded=changed]")) event.preventDefault();
});
