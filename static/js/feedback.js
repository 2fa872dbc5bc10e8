// Messages, and signs that a form is on its way.
const toasts = document.getElementById("toasts");

function errorShow(text) {
  const toast = document.getElementById("error-toast").content.cloneNode(true);
  toast.querySelector("p").textContent = text;
  toasts.replaceChildren(toast);
}

document.addEventListener("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".toast").remove();
});

toasts.addEventListener("animationend", ({ target }) => target.remove());

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isRefusal = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  errorShow(isRefusal ? xhr.responseText : `That failed (error ${xhr.status}). Reload the page.`);
});

document.addEventListener("htmx:sendError", () => {
  errorShow("The server cannot be reached. What you decided before is saved.");
});

// Regions that redraw themselves wait while nobody looks, and while someone is filling them in.
document.addEventListener("htmx:beforeRequest", (event) => {
  const region = event.detail.elt;
  if (!region.matches("[hx-trigger*=every]") || !region.children.length) return;
  if (document.hidden || region.matches("[data-touched], :has(:active)")) event.preventDefault();
});
document.addEventListener("input", ({ target }) => {
  target.closest("[hx-trigger*=every]")?.setAttribute("data-touched", "");
});

document.addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.method === "post") event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.ariaBusy = null;
});
