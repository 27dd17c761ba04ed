// Saves taps when matches are carried: a group's page sends files as soon as they are picked, and files go to the
// phone's share sheet where that helps. All of these forms and links also work without this script.

for (const input of document.querySelectorAll("input")) {
  if (!input.hasAttribute("data-sends")) continue;
  input.addEventListener("change", () => input.form?.requestSubmit(input.form.querySelector("button")));
}

/**
 * Fetches a file and shares it. Many browsers will not share every kind of file, and then it is downloaded.
 * @param {string} url
 */
async function share(url) {
  try {
    const response = await fetch(url);
    const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
    if (!name) return location.assign(url); // That page says what is wrong.
    const content = await response.blob();
    await navigator.share({ files: [new File([content], name, { type: content.type })] });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return; // The player closed the sheet.
    document.querySelector("#downloaded")?.removeAttribute("hidden");
    location.assign(url);
  }
}

document.querySelector("form[data-shares]")?.addEventListener("submit", (event) => {
  if (!document.querySelector("[name=match]:checked")) return;
  event.preventDefault();
  const ticked = [...document.querySelectorAll("input")].filter((box) => box.checked);
  share(`?${new URLSearchParams(ticked.map((box) => [box.name, box.value]))}`);
});

// In an app on an iPhone's home screen, a download saves nothing or leaves no way back.
for (const link of document.querySelectorAll("a")) {
  if (!link.hasAttribute("data-shares") || !Reflect.get(navigator, "standalone")) continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    share(link.href);
  });
}
