// The domain picker: type to narrow the list, and choose one domain or, with `data-many`, several.
const picker = document.getElementById("picker");
if (picker) pickerStart(picker);

function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().trim();
}

function pickerStart(picker) {
  const search = picker.querySelector("[type=search]");
  const save = picker.querySelector("[type=submit]");
  const rows = [...picker.querySelectorAll("li")];
  const box = (row) => row.querySelector("input");
  let active;

  function activate(row) {
    active?.classList.remove("active");
    active = row;
    active?.classList.add("active");
    active?.scrollIntoView({ block: "nearest" });
  }

  function narrow() {
    const query = fold(search.value);
    const name = (row) => fold(row.textContent);
    for (const row of rows) row.hidden = !query.split(" ").every((word) => name(row).includes(word));
    const shown = rows.filter((row) => !row.hidden);
    picker.querySelector("[data-no-match]").hidden = shown.length > 0;
    activate(shown.find((row) => name(row).startsWith(query)) ?? shown[0]);
  }

  picker.addEventListener("opening", ({ detail: opener }) => {
    const ticked = opener.dataset.many?.split(" ");
    picker.classList.toggle("many", Boolean(ticked));
    for (const row of rows) box(row).checked = Boolean(ticked?.includes(box(row).value));
    search.value = "";
    narrow();
  });

  search.addEventListener("input", narrow);

  picker.addEventListener("change", ({ target }) => {
    if (target === search) return;
    if (!picker.matches(".many")) return save.click();
    search.select();
    search.focus();
  });

  picker.addEventListener("keydown", (event) => {
    if (event.target.matches("button")) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const shown = rows.filter((row) => !row.hidden);
    if (step) activate(shown.at((shown.indexOf(active) + step) % shown.length));
    else if (event.key === "Escape") picker.close();
    else if (event.key !== "Enter") return;
    else if (event.ctrlKey || event.metaKey) save.click();
    else if (active) box(active).click();
    event.preventDefault();
  });
}
