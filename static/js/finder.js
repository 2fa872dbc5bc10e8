// Search as you type. Choosing a hit sends `chosen`; unless that is cancelled, its page opens.
for (const finder of document.querySelectorAll(".finder")) finderStart(finder);

function finderStart(finder) {
  const input = finder.querySelector("input");
  const list = finder.querySelector(".hits");
  const hits = () => [...list.querySelectorAll("[data-url]")].filter((hit) => hit.offsetParent);
  let active;
  let answered = ""; // the text that the list belongs to
  let isEnterWaiting = false;

  function show(isOpen) {
    input.ariaExpanded = isOpen && list.children.length > 0;
    activate(hits()[0]);
  }

  function activate(hit) {
    active?.removeAttribute("aria-selected");
    active = hit;
    if (!hit) return input.removeAttribute("aria-activedescendant");
    hit.id = `${list.id}-${hits().indexOf(hit)}`;
    hit.ariaSelected = "true";
    input.setAttribute("aria-activedescendant", hit.id);
    hit.scrollIntoView({ block: "nearest" });
  }

  function choose(hit) {
    if (!hit) return;
    const chosen = new CustomEvent("chosen", { bubbles: true, cancelable: true, detail: hit.dataset });
    if (finder.dispatchEvent(chosen)) return location.assign(hit.dataset.url);
    input.value = answered = "";
    list.replaceChildren();
    show(false);
  }

  list.addEventListener("htmx:afterSwap", ({ detail }) => {
    answered = detail.requestConfig.parameters.q;
    show(document.activeElement === input);
    if (isEnterWaiting && answered === input.value) {
      isEnterWaiting = false;
      choose(active);
    }
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  list.addEventListener("click", ({ target }) => choose(target.closest("[data-url]")));
  input.addEventListener("input", () => (isEnterWaiting = false));
  input.addEventListener("focus", () => show(true));
  input.addEventListener("blur", () => show(false));

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) activate(hits().at((hits().indexOf(active) + step) % hits().length));
    else if (event.key !== "Enter") return;
    else if (answered === input.value) choose(active);
    else isEnterWaiting = true; // a quick typist must not get a hit for half of the word
    event.preventDefault();
  });
}
