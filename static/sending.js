// Sends an entry until the server answers. Sending twice is harmless: a repeat saves nothing new.
import { patiently, setOnline } from "./live.js";

const RETRY = 1000;
const PATIENCE = 10000;
const headers = { Accept: "application/json" };

// Resolves with the server's answer, or with null once `stillWanted()` is false.
export async function send({ url, fields }, csrfField, onWaiting, stillWanted) {
  let freshToken = false;
  while (stillWanted()) {
    const body = new URLSearchParams(fields);
    body.set(csrfField.name, csrfField.value);
    try {
      const answer = await (await patiently(url, { method: "POST", headers, body }, PATIENCE)).json();
      setOnline(true);
      if (!answer.csrf || freshToken) return answer;
      csrfField.value = answer.csrf; // The cookie was cleared or the server's key changed.
      freshToken = true;
    } catch {
      setOnline(false);
      onWaiting();
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
  return null;
}

// Resolves with what the server makes of an entry in progress, or with null if it cannot be asked.
export async function ask(url, fields) {
  const query = new URLSearchParams(fields);
  query.delete("csrf_token");
  try {
    return await (await patiently(`${url}/preview?${query}`, { headers })).json();
  } catch {
    return null;
  }
}
