// `data-copy` names the input to copy. Plain HTTP has no clipboard, so it is selected too.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(input.value);
  button.textContent = "Copied";
});
