// Copy buttons. Plain http has no navigator.clipboard, so they select the text and copy the old way.

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
    if (!document.execCommand("copy")) return; // The text stays selected, to copy by hand.
    getSelection().removeAllRanges();
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
