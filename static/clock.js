// Tells the server this phone's time zone, so that dates and times are the table's own.
// Naming the zone takes a slow phone a tenth of a second. So it waits until the page is drawn, and is done again
// only when the clock has moved.
const COOKIE = "; path=/; max-age=31536000; samesite=lax";

function tellZone() {
  const offset = `offset=${new Date().getTimezoneOffset()}`;
  if (document.cookie.split("; ").includes(offset)) return;
  document.cookie = `zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}${COOKIE}`;
  document.cookie = offset + COOKIE;
}

addEventListener("load", () => requestAnimationFrame(() => setTimeout(tellZone, 150)));
addEventListener("submit", tellZone, true); // A form that is sent sooner than that needs it too.
