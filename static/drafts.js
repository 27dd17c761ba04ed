// Entries in progress, kept on the phone. Storage can be off or full; entry works without it.

const PREFIX = "draft ";
const KEEP = 30 * 24 * 60 * 60 * 1000;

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

export const findUnsent = (start) => names(start).map(load).find((draft) => draft?.unsent);

for (const name of names("")) if (!(Date.now() - load(name)?.at < KEEP)) drop(name);
