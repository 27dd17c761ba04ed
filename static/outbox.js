// Entries on their way: kept on the phone as drafts, and sent until the server answers.

const PREFIX = "draft ";
const RETRY = 1000;
const PATIENCE = 10000;
const KEEP = 30 * 24 * 60 * 60 * 1000;

// Storage can be off or full; entry works without it.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export const load = (name) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));

export function keep(name, draft) {
  attempt(() => localStorage.setItem(PREFIX + name, JSON.stringify({ ...draft, at: Date.now() })));
}

const names = (start) =>
  (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));

export function drop(start) {
  for (const name of names(start)) localStorage.removeItem(PREFIX + name);
}

// Latest first.
export const list = (start) => names(start).map(load).filter(Boolean).sort((a, b) => b.at - a.at);

// What was just saved, handed from one page to the next.
export const leaveReceipt = (text) => attempt(() => sessionStorage.setItem("receipt", text));

export function takeReceipt() {
  const text = attempt(() => sessionStorage.getItem("receipt"));
  attempt(() => sessionStorage.removeItem("receipt"));
  return text;
}

// Resolves with the server's answer, or with null once `stillWanted()` is false.
// Sending twice is harmless: a repeat saves nothing new.
export async function send({ url, fields }, csrfField, onWaiting, stillWanted) {
  let freshToken = false;
  while (stillWanted()) {
    const body = new URLSearchParams(fields);
    body.set(csrfField.name, csrfField.value);
    try {
      const options = { method: "POST", headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE) };
      const answer = await (await fetch(url, { ...options, body })).json();
      if (!answer.csrf || freshToken) return answer;
      csrfField.value = answer.csrf; // The cookie was cleared or the server's key changed.
      freshToken = true;
    } catch {
      onWaiting();
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
  return null;
}

for (const name of names("")) if (!(Date.now() - load(name)?.at < KEEP)) drop(name);
