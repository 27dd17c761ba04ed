// Copy buttons. Plain http has no navigator.clipboard, so they select the text and copy the old way.

const SAYS_DONE = 2000; // ms

/** @param {HTMLElement} button */
function offerCopying(button) {
  const label = button.textContent;
  const source = document.getElementById(button.dataset.copy ?? "");
  if (!source) return;
  button.hidden = false;
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(source);
    if (!document.execCommand("copy")) return; // The text stays selected, to copy by hand.
    getSelection()?.removeAllRanges();
    button.textContent = button.dataset.done ?? "";
    setTimeout(() => (button.textContent = label), SAYS_DONE);
  });
}

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.copy) offerCopying(button);
}
