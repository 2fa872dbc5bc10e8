// `data-open` names a dialog to show; `data-close`, or submitting, closes it.
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) {
    const dialog = document.getElementById(opener.dataset.open);
    dialog.dispatchEvent(new CustomEvent("opening", { bubbles: true, detail: opener }));
    dialog.showModal();
  } else if (target.closest("[data-close]") || target.matches("dialog")) {
    target.closest("dialog").close();
  }
});

document.addEventListener("submit", ({ submitter }) => submitter?.closest("dialog")?.close(), true);

// The browser would press the form's first button, which lies outside the dialog.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("dialog:not(.picker) input[form]")) return;
  if (event.defaultPrevented) return; // a finder has taken it
  event.preventDefault();
  event.target.closest("dialog").querySelector("[type=submit]").click();
});

// What was typed for one card must not be sent with the next.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "card") return;
  for (const input of document.querySelectorAll("dialog input[form]:not([type=checkbox])")) {
    input.value = "";
  }
});
