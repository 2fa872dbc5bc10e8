// A term chosen in the search becomes the card's answer.
const dialog = document.getElementById("parent-search");

dialog.addEventListener("opening", () => {
  dialog.querySelector("h2 bdi").textContent = document.querySelector("#card h2").textContent;
  dialog.querySelector("input").value = "";
  dialog.querySelector(".hits").replaceChildren();
});

dialog.addEventListener("chosen", (event) => {
  event.preventDefault();
  dialog.close();
  const button = document.getElementById("parent-found");
  button.value = event.detail.term;
  button.click();
});
