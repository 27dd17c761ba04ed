// The one page that stays open: it owns Python's worker, and shows the app in a frame.

import { saveAllMatches } from "./downloads.js";
import { forgetPage, path, resume, shield, watchPages } from "./frame.js";
import { recall, remember } from "./memory.js";
import * as screen from "./notices.js";
import { forgetCrashes, relay, startPython } from "./python.js";
import * as storage from "./storage.js";
import { install, update, watchForUpdates } from "./versions.js";

const WARN_EVERY = 7 * 24 * 60 * 60 * 1000; // Safari may drop a site's storage after a week.
const HEAD_START = 500; // ms
let broken = false;

/** @param {string} detail */
async function showFailure(detail) {
  broken = true;
  const stored = await storage.read().catch(() => null);
  screen.showTrouble(stored ? "failed" : "refused", { detail, rescue: Boolean(stored?.database.length) });
  screen.welcomeNotices(true); // A new version may be the cure.
}

/** @param {string} language */
function showPage(language) {
  if (broken) return;
  screen.speak([language]);
  screen.showApp("page");
  screen.welcomeNotices(path() === "");
  if (path()?.startsWith("m/")) {
    screen.dismiss("ready");
    remember("played", true);
  }
}

async function askToKeepStorage() {
  const promised = await navigator.storage?.persist?.().catch(() => false);
  if (promised || Date.now() - (recall("warned") ?? 0) < WARN_EVERY) return;
  screen.notify("notPromised", ...(recall("played") ? ["saveAll"] : []));
}

function offerHomeScreen() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    if (!recall("warned")) screen.notify("install");
    screen.element("install").onclick = () => {
      screen.dismiss("install");
      Reflect.get(event, "prompt").call(event);
    };
  });
  addEventListener("appinstalled", () => {
    screen.dismiss("install", "notPromised", "saveAll");
    askToKeepStorage(); // Browsers promise more to an installed app.
  });
}

function connectButtons() {
  for (const button of screen.elements(".save-all")) button.onclick = saveAllMatches;
  screen.element("update").onclick = update;
  screen.element("retry").onclick = () => {
    forgetCrashes();
    forgetPage(); // It may be the cause.
    location.reload();
  };
  screen.element("dismiss").onclick = () => {
    remember("warned", Date.now());
    screen.dismiss();
    shield();
  };
}

async function launch() {
  navigator.serviceWorker.onmessage = ({ data, ports }) => {
    if (data.question) relay(data.question, ports[0]);
    if (data.progress) screen.showWaiting("downloading", data.progress);
    if (data.otherTabs) screen.notify("otherTabs");
  };
  if (!navigator.serviceWorker.controller) screen.showWaiting("downloading", 0);
  try {
    await install();
  } catch (error) {
    const refused = error instanceof DOMException && ["SecurityError", "NotSupportedError"].includes(error.name);
    return screen.showTrouble(refused ? "refused" : "cutShort");
  }
  screen.showWaiting("starting");
  watchPages(showPage);
  // The picture goes first, since starting Python takes all that a phone has. But it may itself need Python.
  const pictured = resume(() => broken || screen.showApp("picture"));
  await Promise.race([pictured, new Promise((resolve) => setTimeout(resolve, HEAD_START))]);
  startPython(onReady, showFailure);
  watchForUpdates(() => screen.notify("newVersion"));
}

function onReady() {
  broken = false;
  if (!recall("played") && !recall("warned")) screen.notify("ready");
  askToKeepStorage();
}

screen.speak();
connectButtons();
offerHomeScreen();
if ("serviceWorker" in navigator) launch();
else screen.showTrouble("unsupported");
