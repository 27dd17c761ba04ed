"""Fifty tables of seven phones on loopback, for half a minute, with saves and PDFs."""

import json
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..support.matches import seven_players
from ..support.server import Client, Server
from .timing import spread

TABLES, PHONES, SECONDS, SAVES_A_SECOND = 50, 7, 30, 10
GZIP = {"Accept-Encoding": "gzip"}


class Evening:
    def __init__(self, server):
        self.port = server.port
        self.sheets = [server.add(seven_players(5)) for _ in range(TABLES)]
        self.times, self.errors = defaultdict(list), Counter()

    def phone(self, sheet, seat=None):
        phone = Client(self.port)
        phone.get(sheet)
        if seat is not None:
            phone.post(f"{sheet}/me", seat=seat)
        phone.tag = phone.get(f"{sheet}?live=1").getheader("ETag")
        return phone

    def timed(self, kinds, due, request):
        """Counts from when the request was due, so that a stall cannot hide by slowing the callers."""
        time.sleep(max(due - time.perf_counter(), 0))
        response = request()
        if response.status in kinds:
            self.times[kinds[response.status]].append(1000 * (time.perf_counter() - due))
        else:
            self.errors[response.status] += 1
        return response

    def poll(self, phone, sheet, offset):
        headers, due = GZIP | {"If-None-Match": phone.tag}, self.start + offset
        while due < self.start + SECONDS:
            kinds = {304: "poll, no change", 200: "poll, new sheet"}
            response = self.timed(kinds, due, lambda: phone.get(f"{sheet}?live=1", headers))
            headers["If-None-Match"] = response.getheader("ETag", "")
            due = max(due + 1, time.perf_counter())

    def save(self, phone, table):
        for seat, due in enumerate(range(table, SECONDS * SAVES_A_SECOND, TABLES)):
            path, fields = f"{self.sheets[table]}/r/6/hand-{seat}", {"mode": "left", "left": f"{4 + seat} Q"}
            self.timed(
                {200: "save"},
                self.start + due / SAVES_A_SECOND,
                partial(phone.post, path, number=6, **fields),
            )

    def print_sheets(self, phone):
        while time.perf_counter() < self.start + SECONDS:
            due = max(self.start, time.perf_counter())
            self.timed({200: "PDF"}, due, lambda: phone.get(f"{self.sheets[0]}/sheet.pdf"))

    def play(self):
        rng = random.Random(50)
        jobs = [
            (self.poll, self.phone(sheet, seat), sheet, rng.random())
            for sheet in self.sheets
            for seat in range(PHONES)
        ]
        jobs += [(self.save, self.phone(sheet), table) for table, sheet in enumerate(self.sheets)]
        jobs += [(self.print_sheets, Client(self.port))]
        self.start = time.perf_counter() + 1
        with ThreadPoolExecutor(len(jobs)) as pool:
            running = [pool.submit(*job) for job in jobs]
        self.errors.update(repr(job.exception()) for job in running if job.exception())


def run():
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        evening = Evening(server)
        evening.play()
        files = [json.loads(Client(server.port).get(f"{sheet}/match.json").body) for sheet in evening.sheets]
    for kind, times in sorted(evening.times.items()):
        print(
            f"{kind}: {spread(times)}"
            if len(times) > 20
            else f"{kind}: {len(times)}, worst {max(times):.0f} ms"
        )
    stored = sum(len(match["rounds"][5]["hands"]) for match in files)
    print(f"errors: {dict(evening.errors) or 0}; saves stored: {stored} of {SECONDS * SAVES_A_SECOND}")
    if evening.errors or stored != SECONDS * SAVES_A_SECOND:
        raise SystemExit("The load test had errors.")
