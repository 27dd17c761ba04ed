"""Wrote this folder. It runs only in a checkout of b51700d: see README.md."""

import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.phone import Phone, launch
from tests.support.matches import example, pentarex
from tests.support.server import COMMAND, Client, Server

HERE = Path(__file__).parent
TEAMS = {"team-0": "Nosotros", "name-0-0": "Ana", "name-0-1": "Beto"}
TEAMS |= {"team-1": "Ellos", "name-1-0": "Caro", "name-1-1": "Dani"}


class Player(Client):
    def __init__(self, server):
        super().__init__(server.port)
        self.get("/new/pentarex")

    def act(self, path, **fields):
        reply = self.post(path, **fields)
        assert reply.status in (200, 303), (path, reply.body)
        return reply.getheader("Location")

    def hidden(self, path, name):
        return re.search(rf'name="{name}"[^>]* value="(\d+)"', self.get(path).body.decode())[1]

    def save(self, sheet, round_id, slot, **fields):
        path = f"{sheet}/r/{round_id}/{slot}"
        self.act(path, number=self.hidden(path, "number"), revision=self.hidden(path, "revision"), **fields)

    def totals(self, sheet, round_id, *points):
        for seat, figure in enumerate(points):
            self.save(sheet, round_id, f"hand-{seat}", mode="points", points=figure)

    def history(self, sheet):
        """Newest first: [revision, title, who]."""
        pattern = r'class="place">(\d+)</span>(.*?)</h2>\s*<p class="hint">(.*?) ·'
        changes, query = [], ""
        while not changes or changes[-1][0] > 1:
            page = self.get(f"{sheet}/history{query}").body.decode()
            for revision, title, who in re.findall(pattern, page, re.DOTALL):
                changes.append([int(revision), unescape(title.strip()), unescape(who)])
            query = f"?from={changes[-1][0] - 1}"
        return changes

    def latest(self, sheet):
        return self.history(sheet)[0][0]


def seats(*names):
    return {f"name-{seat}-0": name for seat, name in enumerate(names)}


def play_pentarex(lisa, olle):
    rules = {"runs": "any_suit", "five_kings": "total", "decks": 2, "dealer": "name-1-0"}
    sheet = lisa.act("/new/pentarex", **seats("Lisa", "Olle", "Lena", "Juan"), **rules)
    lisa.act(f"{sheet}/me", seat=0)
    olle.get(sheet)
    olle.act(f"{sheet}/me", seat=1)
    lisa.save(sheet, 1, "hand-0", mode="melds", melds="9 9 9", left="K")
    olle.save(sheet, 1, "hand-1", nothing=1)
    lisa.save(sheet, 1, "hand-2", mode="cards", cards="JK 4 5 Q")
    lisa.save(sheet, 1, "hand-3", mode="points", points="3+5")
    lisa.totals(sheet, 2, 12, 9, 0)
    olle.save(sheet, 2, "hand-3", mode="left", left="4 J")
    first_try = olle.latest(sheet)
    olle.save(sheet, 2, "hand-3", mode="left", left="4 Q")
    olle.act(f"{sheet}/reuse/{first_try}")
    lisa.totals(sheet, 3, 99, 0, 99, 99)
    lisa.totals(sheet, 4, 8)
    olle.save(sheet, 4, "hand-1", five_kings=1)
    lisa.save(sheet, 4, "hand-2", mode="left", left="9 Q")
    lisa.save(sheet, 4, "hand-3", mode="left", left="5")
    lisa.act(f"{sheet}/remove/3")  # From here on, a round's id is one more than its number.
    lisa.totals(sheet, 5, 40)
    lisa.act(f"{sheet}/undo/{lisa.latest(sheet)}")
    lisa.totals(sheet, 5, 0, 22, 58, 29)
    good = lisa.latest(sheet)
    olle.totals(sheet, 5, 11, 0)
    lisa.act(f"{sheet}/restore/{good}")
    revision = lisa.hidden(f"{sheet}/setup", "revision")
    lisa.act(f"{sheet}/setup", **seats("Lisa", "Olle", "Lena-Märta", "Juan"), **rules, revision=revision)
    for round_id in range(6, 12):
        lisa.totals(sheet, round_id, round_id + 4, 0, 2 * round_id, 17)
    rematch = lisa.act(f"{sheet}/rematch")
    olle.save(rematch, 1, "hand-1", mode="left", left="7 8")
    return {"pentarex": sheet, "rematch": rematch}


def play_pendorcho(ana):
    sheet = ana.act("/new/pendorcho", **TEAMS, lineup="2x2", target=7000, pendorchos="per_team")
    ana.act(f"{sheet}/me", seat=2)
    ana.save(sheet, 1, "ending-0", closed_by=1, took_pendorcho=[0, 1])
    ana.save(sheet, 1, "table-0", mode="points", points=215, pure=0, impure=1)
    ana.save(sheet, 1, "table-1", mode="points", points=340, pure=1, impure=0)
    for seat, points in ((0, 25), (2, 40), (3, 15)):
        ana.save(sheet, 1, f"hand-{seat}", mode="points", points=points)
    for round_id in (2, 3):
        ana.save(sheet, round_id, "ending-0", closed_by=0, took_pendorcho=[0])
        melds = "3-9H\nKx6 JK\n8-KS\n5x5\n9C 10C JC 2* KC\nAx5"
        ana.save(sheet, round_id, "table-0", mode="melds", melds=melds)
        ana.save(sheet, round_id, "table-1", mode="melds", melds="4-7D\nQx3\n10x3")
        for seat, left in ((1, "3 8 J 2"), (2, "4 Q A"), (3, "6 6 9")):
            ana.save(sheet, round_id, f"hand-{seat}", mode="left", left=left)
    ana.save(sheet, 4, "ending-0", closed_by="nobody", took_pendorcho=[1])
    ana.save(sheet, 4, "table-0", nothing=1)
    ana.save(sheet, 4, "table-1", mode="melds", melds="Jx4")
    ana.totals(sheet, 4, 30, 5, 45, 10)
    ana.act(f"{sheet}/clear/2")
    return {"pendorcho": sheet}


def play_the_rest(lisa, server):
    rules = {"runs": "one_suit", "five_kings": "round", "decks": 1}
    twins = lisa.act("/new/pentarex", **seats("Ada", "Ada\u2060", "Bo"), **rules)
    lisa.act(f"{twins}/me", seat=1)
    lisa.save(twins, 1, "hand-0", mode="cards", cards="5H 6H 7H KS")
    lisa.save(twins, 1, "hand-1", mode="melds", melds="8S 9S 10S", left="6")
    lisa.save(twins, 1, "hand-2", nothing=1)
    deleted = lisa.act("/new/pentarex", **seats("Gunvor", "Åsa"), **rules)
    lisa.totals(deleted, 1, 0, 14)
    for action in ("delete", "undelete", "delete"):
        lisa.act(f"{deleted}/{action}")
    seven = pentarex((0, 5, 6, 7, 8, 9, 10), players=["Lisa", "Olle", "Lena", "Juan", "Åsa", "Bo", "Cy"])
    return {
        "look-alikes": twins,
        "deleted": deleted,
        "pentarex-unsent": server.add(example("pentarex", rounds=-1)),
        "pendorcho-unsent": server.add(example("pendorcho")),
        "pentarex-drafts": server.add(seven),
        "pendorcho-drafts": server.add(example("pendorcho")),
    }


# name: (match, entry, keys to tap or fields to type). The name's first word says whether Save was tapped.
ON_PHONES = {
    "unsent-pentarex": ("pentarex-unsent", "4/hand-1?mode=left", "9 K"),
    "unsent-pentarex-correction": ("pentarex-unsent", "2/hand-0?mode=left", "7 8"),
    "unsent-pendorcho": ("pendorcho-unsent", "3/table-0?mode=melds", "♥ 3 9  K x6 JK"),
    "unsent-pendorcho-ending": ("pendorcho-unsent", "3/ending-0", "Caro"),
    "draft-pentarex-leftovers": ("pentarex-drafts", "2/hand-0?mode=left", "9 K JK"),
    "draft-pentarex-melds": ("pentarex-drafts", "2/hand-1?mode=melds", "9 9 9 leftovers K 4"),
    "draft-pentarex-whole-hand": ("pentarex-drafts", "2/hand-2?mode=cards", "6 7 8 K Q"),
    "draft-pentarex-total": ("pentarex-drafts", "2/hand-3?mode=points", "9 + 1 3"),
    "draft-pentarex-typed": ("pentarex-drafts", "2/hand-4?mode=left&typed=1", {"left": "4 J"}),
    "draft-pendorcho-ending": ("pendorcho-drafts", "3/ending-0", "Beto"),
    "draft-pendorcho-melds": ("pendorcho-drafts", "3/table-0?mode=melds", "♣ 9 K 2* Q  A x5"),
    "draft-pendorcho-typed": ("pendorcho-drafts", "3/table-1?mode=melds&typed=1", {"melds": "4-7D\nQx3"}),
    "draft-pendorcho-hand": ("pendorcho-drafts", "3/hand-1?mode=left", "4 Q A"),
}


def leave_on_a_phone(browser, server, sheet, name):
    _, entry, taps = ON_PHONES[name]
    phone = Phone(browser, server).open(f"{sheet}/r/{entry}")
    expect(phone("#entry.ready")).to_be_visible()
    if "ending" in entry:
        phone.tap(f'label:has([name=closed_by]):has-text("{taps}")')
    elif isinstance(taps, dict):
        for field, text in taps.items():
            phone(f"[name={field}]").fill(text)
    else:
        phone.keys(taps)
    if name.startswith("unsent"):
        phone.context.set_offline(True)
        phone.tap("#save")
        expect(phone("#notes")).to_contain_text("Not sent yet")
    dump = {
        "sheet": sheet,
        "page": f"{sheet}/r/{entry}",
        "cookie": phone.context.cookies()[0]["value"],
        "localStorage": phone.page.evaluate("({ ...localStorage })"),
    }
    assert len(dump["localStorage"]) == 1
    phone.page.goto("about:blank")
    phone.context.set_offline(False)
    return phone, dump


def deliver(phone, dump, name, server):
    """What b51700d itself makes of it: the entry as the match file then has it."""
    before = json.loads(Client(server.port).get(f"{dump['sheet']}/match.json").body)["rounds"]
    if name.startswith("unsent"):
        phone.page.goto(phone.origin + dump["sheet"], wait_until="commit")
        phone.page.wait_for_timeout(3000)
    else:
        phone.open(dump["page"])
        expect(phone("#notes")).to_contain_text("Not saved yet")
        phone.save()
    after = json.loads(Client(server.port).get(f"{dump['sheet']}/match.json").body)["rounds"]
    index = int(ON_PHONES[name][1].partition("/")[0]) - 1
    old = [*before, {}][index]
    ((part, new),) = [(part, new) for part, new in after[index].items() if new and new != old.get(part)]
    if part == "ending":
        return {"at": ["rounds", index, part], "entry": new}
    ((owner, entry),) = [(owner, e) for owner, e in new.items() if e != old.get(part, {}).get(owner)]
    return {"at": ["rounds", index, part, owner], "entry": entry}


def write_json(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, indent=1) + "\n")


def export(server, name, sheet):
    reader, file = Player(server), HERE / "exports" / f"{name}.json"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(reader.get(f"{sheet}/match.json").body)
    file.with_suffix(".csv").write_bytes(reader.get(f"{sheet}/sheet.csv").body)
    file.with_suffix(".score.json").write_bytes(subprocess.check_output([*COMMAND, "score", file, "--json"]))
    watch = re.search(r"/w/[\w-]+", reader.get(f"{sheet}/share").body.decode())[0]
    history = ["|".join(map(str, change)) for change in reader.history(sheet)]
    return {"sheet": sheet, "watch": watch, "history": history}


def record(server, browser):
    players = {name: Player(server) for name in ("lisa", "olle", "beto", "host")}
    players["host"].get(server.host_path)
    sheets = play_pentarex(players["lisa"], players["olle"]) | play_pendorcho(players["beto"])
    sheets |= play_the_rest(players["lisa"], server)
    left = {name: leave_on_a_phone(browser, server, sheets[on[0]], name) for name, on in ON_PHONES.items()}

    with closing(sqlite3.connect(server.data / "scorekeeper.db")) as db:
        assert db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0
    shutil.copytree(server.data, HERE / "data", ignore=shutil.ignore_patterns("*-*"), dirs_exist_ok=True)

    cookies = {name: player.cookie.partition("=")[2] for name, player in players.items()}
    players["lisa"].act(f"{sheets['deleted']}/undelete")
    matches = {name: export(server, name, sheet) for name, sheet in sheets.items()}
    del matches["deleted"]["history"][0]  # It was brought back only to be exported.
    write_json(HERE / "index.json", {"cookies": cookies, "matches": matches})
    for name, (phone, dump) in left.items():
        write_json(HERE / "storage" / f"{name}.json", dump | {"saved": deliver(phone, dump, name, server)})


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        record(server, launch(playwright))
