// Shares the result through the phone's share sheet, or else shows the other ways: WhatsApp, a copy, a download.
import { pictureFile } from "./picture.js";

const SAY_COPIED = 2000;

function picture() {
  return pictureFile(JSON.parse(document.querySelector("[data-share]")?.getAttribute("data-share") ?? ""));
}

function showOtherWays() {
  const ways = document.getElementById("ways");
  ways?.removeAttribute("hidden");
  ways?.scrollIntoView({ block: "nearest" });
}

// Browsers share only in direct answer to a tap, so nothing is awaited before the call.
function share() {
  if (!("share" in navigator)) return showOtherWays();
  const text = document.getElementById("result")?.textContent ?? "";
  const both = { text, files: [picture()] };
  navigator.share(navigator.canShare?.(both) ? both : { text }).catch((error) => {
    if (error.name !== "AbortError") showOtherWays();
  });
}

function download() {
  const file = picture();
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
}

/** Plain http has no navigator.clipboard, so this selects the text and copies the old way. @param {Element} button */
function copy(button) {
  const [result, selection] = [document.getElementById("result"), getSelection()];
  if (!result || !selection) return;
  selection.selectAllChildren(result);
  if (!document.execCommand("copy")) return; // The text stays selected, to copy by hand.
  selection.removeAllRanges();
  const [label, done] = [button.textContent, button.getAttribute("data-done")];
  if (label === done) return;
  button.textContent = done;
  setTimeout(() => (button.textContent = label), SAY_COPIED);
}

addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest("[data-share], [data-download], [data-copy-result]");
  if (!control) return;
  event.preventDefault();
  if (control.hasAttribute("data-share")) share();
  else if (control.hasAttribute("data-download")) download();
  else copy(control);
});
