"""Each player's and team's record over several matches of one game."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .names import name_key
from .sheet import Sheet


@dataclass
class Record:
    name: str
    players: tuple[str, ...]
    lowest_wins: bool
    played: int = 0
    won: int = 0
    feats: int = 0
    rounds: list[int] = field(default_factory=list)

    @property
    def average(self) -> float:
        return sum(self.rounds) / len(self.rounds)

    @property
    def best_round(self) -> int:
        return min(self.rounds) if self.lowest_wins else max(self.rounds)


def records(sheets: Iterable[Sheet], *, by_team: bool = False) -> list[Record]:
    """Most wins first, then the better average. A team is its players, whatever it called itself."""
    found: dict[frozenset[str], Record] = {}
    for sheet in sheets:
        if not sheet.counted:
            continue
        for side in sheet.setup.sides:
            names = tuple(person.name for person in side.players)
            holders = [(side.name, names)] if by_team else [(name, (name,)) for name in names]
            for name, players in holders:
                blank = Record(name, players, sheet.setup.game.lowest_wins)
                _add(found.setdefault(frozenset(map(name_key, players)), blank), sheet, side.id)
    return sorted(
        (record for record in found.values() if record.rounds),
        key=lambda r: (-r.won, r.average if r.lowest_wins else -r.average),
    )


def _add(record: Record, sheet: Sheet, side: int) -> None:
    record.played += 1
    record.won += side in sheet.winners
    for round_ in (round_ for round_ in sheet.counted if side in round_.lines):
        feat = bool(sheet.setup.slots_of(side, round_.feats))
        record.feats += feat
        # Wiping a running total is no measure of the round's play: the hand itself cost nothing.
        record.rounds.append(0 if feat else round_.points[side])
