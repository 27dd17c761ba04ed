"""Standings over several finished matches of one game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from .game import Game
from .names import name_key
from .results import Finish, Result


class Player(NamedTuple):
    """One person across matches."""

    key: str
    name: str


Team = tuple[Player, ...]  # one player, or partners
Played = Sequence[tuple[Team, Finish]]  # a result whose players are known, best first


class Namesakes:
    """Takes everyone with one name for one player, spelt as first met."""

    def __init__(self) -> None:
        self._by_key: dict[str, Player] = {}
        self._by_spelling: dict[str, Player] = {}

    def __getitem__(self, name: str) -> Player:
        if name not in self._by_spelling:
            key = name_key(name)
            self._by_spelling[name] = self._by_key.setdefault(key, Player(f"name-{key}", name))
        return self._by_spelling[name]


def identify(result: Result, known: Mapping[int, Player], others: Namesakes) -> Played:
    """`known` is by person."""
    return [
        (tuple(known.get(person) or others[name] for person, name in finish.players), finish)
        for finish in result
    ]


@dataclass
class Record:
    team: Team
    place: int = 0
    played: int = 0
    won: int = 0
    feats: int = 0
    totals: list[int] = field(default_factory=list)  # of whole matches
    halves: Counter[int] = field(default_factory=Counter)  # half-wins, by the number of other sides

    @property
    def beaten(self) -> Fraction:
        """The mean share of the other sides beaten. Exact, so that equal records tie."""
        common = lcm(*self.halves)
        shares = sum(halves * common // others for others, halves in self.halves.items())
        return Fraction(shares, 2 * common * self.played)


class Best(NamedTuple):
    figure: int
    teams: list[Team]


@dataclass
class Duel:
    """One player against another, over the matches in which they were on different sides."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


def ranking(matches: Iterable[Played]) -> list[Record]:
    """Each player of a team gets the team's result."""
    return _ranked(matches, lambda team: [(player,) for player in team])


def partnerships(matches: Iterable[Played]) -> list[Record]:
    """A team is its players, whatever it called itself and however they sat."""
    return _ranked(matches, lambda team: [tuple(sorted(team, key=_by_name))] if len(team) > 1 else [])


def head_to_head(matches: Iterable[Played], only: str | None = None) -> dict[Player, dict[Player, Duel]]:
    """For everyone, or `only` for the player with that key."""
    duels: dict[Player, dict[Player, Duel]] = defaultdict(lambda: defaultdict(Duel))
    for match in matches:
        seats = [(player, finish) for team, finish in match for player in team]
        for player, own in (seat for seat in seats if only in (None, seat[0].key)):
            for rival, theirs in (seat for seat in seats if seat[1] is not own and seat[0] != player):
                duel = duels[player][rival]
                duel.ahead += own.place < theirs.place
                duel.level += own.place == theirs.place
                duel.behind += own.place > theirs.place
    return duels


def best_total(game: Game, matches: Iterable[Played]) -> Best | None:
    return _best(game.best, [(end.total, team) for match in matches for team, end in match if end.whole])


def best_round(game: Game, matches: Iterable[Played]) -> Best | None:
    """Where the lowest wins, everyone's best round is nothing at all, which is not worth telling."""
    rounds = [(end.best_round, team) for match in matches for team, end in match]
    return None if game.lowest_wins else _best(max, rounds)


def widest_win(matches: Iterable[Played]) -> Best | None:
    margins = [(abs(match[0][1].total - match[1][1].total), match[0][0]) for match in matches]
    return _best(max, [(margin, team) for margin, team in margins if margin])


def _best(choose: Callable[[Iterable[int]], int], figures: Sequence[tuple[int, Team]]) -> Best | None:
    if not figures:
        return None
    best = choose(figure for figure, _ in figures)
    teams = {tuple(sorted(team, key=_by_name)): None for figure, team in figures if figure == best}
    return Best(best, list(teams))


def _ranked(matches: Iterable[Played], holders: Callable[[Team], list[Team]]) -> list[Record]:
    records: dict[Team, Record] = {}
    for match in matches:
        for team, finish, halves in _half_wins(match):
            for holder in holders(team):
                record = records.get(holder) or records.setdefault(holder, Record(holder))
                record.played += 1
                record.won += finish.place == 1
                record.feats += finish.feats
                record.halves[len(match) - 1] += halves
                record.totals += [finish.total] if finish.whole else []

    merit = {team: (record.beaten, record.won, record.played) for team, record in records.items()}
    by_name = sorted(records, key=lambda team: list(map(_by_name, team)))
    places: dict[tuple[Fraction, int, int], int] = {}
    ranked = [records[team] for team in sorted(by_name, key=merit.__getitem__, reverse=True)]
    for place, record in enumerate(ranked, 1):
        record.place = places.setdefault(merit[record.team], place)
    return ranked


def _half_wins(match: Played) -> Iterator[tuple[Team, Finish, int]]:
    """Two for each other side beaten, and one for each tied with."""
    places = [finish.place for _, finish in match]
    for team, finish in match:
        tied = places.count(finish.place) - 1
        yield team, finish, 2 * (len(places) - finish.place - tied) + tied


def _by_name(player: Player) -> tuple[str, str]:
    return player.name.casefold(), player.key
