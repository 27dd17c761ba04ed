import assert from "node:assert/strict";
import { test } from "node:test";

import { dropOldDrafts } from "../../static/match/expiry.js";
import { formOf, Outbox, placeOf } from "../../static/match/outbox.js";
import { convertReleased } from "../../static/match/released.js";
import { Shelf } from "../../static/match/shelf.js";
import { MemoryStorage } from "./storage.js";

/** Keeps entries as the real one does: a repeat succeeds, and an unseen change clashes. */
class Server {
  cells = new Map();
  log = [];
  isAway = false;
  losesReplies = false;

  post = async (parcel) => {
    if (this.isAway) return null;
    const answer = this.save(parcel);
    return this.losesReplies ? null : answer;
  };

  save({ round, slot, seen, fields: { left } }) {
    const cell = this.cells.get(placeOf({ round, slot }));
    if (left === "bad") return { outcome: "refused" };
    if (left === "full") return { outcome: "later" };
    if (cell?.left === left) return { outcome: "saved", revision: cell.revision };
    if (cell?.revision > seen) return { outcome: "clash", conflict: cell.left };
    const revision = this.log.push(`${round} ${slot} ${left}`);
    this.cells.set(placeOf({ round, slot }), { left, revision });
    return { outcome: "saved", revision };
  }
}

const shelves = (store) => [new Shelf(store, "outbox", "/m/a"), new Shelf(store, "draft", "/m/a")];
const open = (server, store = new MemoryStorage()) => new Outbox(...shelves(store), server.post, () => {});
const entry = (round, slot, left, more) => ({
  round,
  number: round,
  slot,
  seen: 0,
  mode: "left",
  fields: { left },
  ...more,
});
const held = (outbox) => outbox.parcels.all().map((parcel) => [parcel.fields.left, parcel.held?.outcome]);

test("everything arrives once and in order, from a page that was closed meanwhile", async () => {
  const [server, store] = [new Server(), new MemoryStorage()];
  const first = open(server, store);
  server.isAway = true;
  for (const each of [entry(1, "b", "9"), entry(1, "a", "K"), entry(2, "a", "5", { ahead: true })]) first.add(each);
  await first.deliver();
  server.isAway = false;
  await Promise.all([open(server, store).deliver(), open(server, store).deliver()]);
  assert.deepEqual(server.log, ["1 b 9", "1 a K", "2 a 5"]);
  assert.equal(store.length, 0);
});

test("a correction behind a lost reply does not clash with the entry that it corrects", async () => {
  const server = new Server();
  const outbox = open(server);
  server.losesReplies = true;
  outbox.add(entry(1, "a", "9"));
  await outbox.deliver();
  outbox.add(entry(1, "a", "K"));
  outbox.drafts.put({ ...entry(1, "a", "Q"), id: "1 a", at: 1 });
  server.losesReplies = false;
  await outbox.deliver();
  assert.deepEqual(server.log, ["1 a 9", "1 a K"]);
  assert.equal(outbox.drafts.get("1 a").seen, 2);
});

test("a refusal or a clash is held with its cards, and the rest of the round goes on", async () => {
  const server = new Server();
  const outbox = open(server);
  server.save(entry(1, "b", "5"));
  for (const each of [entry(1, "a", "bad"), entry(1, "b", "9"), entry(1, "c", "K")]) outbox.add(each);
  await outbox.deliver();
  assert.deepEqual(held(outbox), [
    ["bad", "refused"],
    ["9", "clash"],
  ]);
  assert.deepEqual(server.log, ["1 b 5", "1 c K"]);
  outbox.discard({ round: 1, slot: "b" });
  assert.deepEqual(held(outbox), [["bad", "refused"]]);
});

test("a round that the sheet has not reached waits for a held entry, and follows it once mended", async () => {
  const server = new Server();
  const outbox = open(server);
  outbox.add(entry(1, "a", "bad"));
  outbox.add(entry(2, "a", "5", { ahead: true }));
  await outbox.deliver();
  assert.deepEqual(server.log, []);
  outbox.add(entry(1, "a", "9"));
  await outbox.deliver();
  assert.deepEqual([server.log, held(outbox)], [["1 a 9", "2 a 5"], []]);
});

test("an entry that was corrected before its refusal came is not held", async () => {
  const server = new Server();
  const outbox = open(server);
  outbox.add(entry(1, "a", "bad"));
  outbox.add(entry(1, "a", "9"));
  await outbox.deliver();
  assert.deepEqual([server.log, held(outbox)], [["1 a 9"], []]);
});

test("trouble that may pass keeps the whole queue as it is", async () => {
  const server = new Server();
  const outbox = open(server);
  outbox.add(entry(1, "a", "full"));
  outbox.add(entry(1, "b", "9"));
  await outbox.deliver();
  assert.deepEqual(held(outbox), [
    ["full", undefined],
    ["9", undefined],
  ]);
});

test("entries go even if storage is full or forbidden", async () => {
  for (const store of [Object.assign(new MemoryStorage(), { isFull: true }), null]) {
    const server = new Server();
    const outbox = open(server, store);
    outbox.add(entry(1, "a", "9"));
    await outbox.deliver();
    assert.deepEqual([server.log, held(outbox)], [["1 a 9"], []]);
  }
});

test("records of another version or match, and garbled ones, are left alone", () => {
  const store = new MemoryStorage();
  store.setItem("scorekeeper outbox /m/a 1", JSON.stringify({ version: 3, id: "1", at: 1 }));
  store.setItem("scorekeeper outbox /m/a 2", "{");
  new Shelf(store, "outbox", "/m/ab").put({ id: "3", at: 1 });
  assert.deepEqual([shelves(store)[0].all(), store.length], [[], 3]);
});

test("old drafts expire, but what waits to be delivered never does", () => {
  const store = new MemoryStorage();
  const [parcels, drafts] = shelves(store);
  parcels.put({ id: "old", at: 0 });
  drafts.put({ id: "old", at: 0 });
  drafts.put({ id: "new", at: Date.now() });
  dropOldDrafts(store);
  assert.deepEqual(
    [parcels, drafts].map((shelf) => shelf.all().map(({ id }) => id)),
    [["old"], ["new"]],
  );
});

test("the first release's answer to a clash is sent as it was given, and is kept until it is stored anew", () => {
  const store = new MemoryStorage();
  const unsent = {
    url: "/m/a/r/7/hand-1?number=3&revision=9",
    fields: "mode=left&number=2&revision=0&csrf_token=x&left=9+K",
  };
  const editor = { state: { melds: [], left: ["9", "K"] } };
  store.setItem(
    "draft /m/a/r/2/hand-1 left hand",
    JSON.stringify({ number: "2", revision: "0", editor, unsent, at: 5 }),
  );
  store.isFull = true;
  convertReleased(store, "/m/a", ...shelves(store));
  assert.match(store.key(0), /^draft /);
  store.isFull = false;
  convertReleased(store, "/m/a", ...shelves(store));
  const [parcel] = shelves(store)[0].all();
  assert.deepEqual([parcel.url, parcel.round, store.length], ["/m/a/r/7/hand-1", 7, 1]);
  assert.equal(`${formOf(parcel)}`, "mode=left&number=3&revision=9&left=9+K");
});
