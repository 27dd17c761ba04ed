"""Standings over several matches, ready to show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..games import GAMES
from ..rules import season
from ..rules.game import Game
from ..rules.season import Duel, Played, Player, Record, Team
from ..words.games import game_words
from ..words.language import _, all_of, language, ngettext, number

MOST_NAMED = 6  # who share one figure

Finished = Mapping[str, Sequence[Played]]  # by game


@dataclass(frozen=True)
class Line:
    key: str  # the first player's
    place: int
    name: str
    played: int
    won: int
    beaten: float
    best_total: int | None
    feats: int

    @property
    def share(self) -> str:
        return number(100 * self.beaten) + ("%" if language() == "en" else "\N{NO-BREAK SPACE}%")


@dataclass(frozen=True)
class Figure:
    label: str
    figure: str
    who: str = ""


@dataclass(frozen=True)
class Rivalry:
    name: str
    rivals: list[tuple[str, Duel]]  # most often met first


@dataclass(frozen=True)
class Standings:
    """Of one game."""

    game: str
    title: str
    count: str
    feat: str
    ranking: list[Line]
    partnerships: list[Line]
    figures: list[Figure]
    rivalries: list[Rivalry]


def standings(finished: Finished, *, duels_up_to: int = 0) -> list[Standings]:
    """With head-to-head in each game that has no more than `duels_up_to` players."""
    found = []
    for game, matches in _by_game(finished):
        records = season.ranking(matches)
        duels = season.head_to_head(matches) if len(records) <= duels_up_to else {}
        rivalries = [_rivalry(record.team[0], duels) for record in records if duels]
        figures = list(_figures(game, matches, records))
        found.append(
            _standings(game, len(matches), records, season.partnerships(matches), figures, rivalries)
        )
    return found


def own_standings(finished: Finished, key: str) -> list[Standings]:
    """One player's part of them."""
    found = []
    for game, matches in _by_game(finished):
        for own in (record for record in season.ranking(matches) if record.team[0].key == key):
            (player,) = own.team
            teams = [record for record in season.partnerships(matches) if player in record.team]
            figures = [Figure(_("Best final total"), number(game.best(own.totals)))] if own.totals else []
            figures += [Figure(game_words(game).feat, number(own.feats))] if own.feats else []
            rivalry = _rivalry(player, season.head_to_head(matches, key))
            found.append(_standings(game, own.played, [own], teams, figures, [rivalry]))
    return found


def _by_game(finished: Finished) -> list[tuple[Game, Sequence[Played]]]:
    return [(game, finished[game.name]) for game in GAMES.values() if finished.get(game.name)]


def _standings(
    game: Game,
    count: int,
    players: list[Record],
    teams: list[Record],
    figures: list[Figure],
    rivalries: list[Rivalry],
) -> Standings:
    words = game_words(game)
    return Standings(
        game.name,
        words.title,
        ngettext("%(num)d match", "%(num)d matches", count),
        words.feat,
        [_line(game, record) for record in players],
        [_line(game, record) for record in teams],
        figures,
        rivalries,
    )


def _line(game: Game, record: Record) -> Line:
    return Line(
        record.team[0].key,
        record.place,
        _name(record.team),
        record.played,
        record.won,
        float(record.beaten),
        game.best(record.totals) if record.totals else None,
        record.feats,
    )


def _figures(game: Game, matches: Sequence[Played], records: list[Record]) -> Iterator[Figure]:
    for label, best in (
        (_("Best final total"), season.best_total(game, matches)),
        (_("Best single score"), season.best_round(game, matches)),
        (_("Widest win"), season.widest_win(matches)),
    ):
        if best:
            yield Figure(label, number(best.figure), _some([_name(team) for team in best.teams]))
    if holders := sorted((record for record in records if record.feats), key=lambda record: -record.feats):
        count = sum(finish.feats for match in matches for _team, finish in match)
        who = [f"{_name(record.team)} ({number(record.feats)})" for record in holders]
        yield Figure(game_words(game).feat, number(count), _some(who))


def _rivalry(player: Player, duels: Mapping[Player, Mapping[Player, Duel]]) -> Rivalry:
    rivals = [(rival.name, duel) for rival, duel in duels.get(player, {}).items()]
    rivals.sort(key=lambda each: (-each[1].ahead - each[1].level - each[1].behind, each[0].casefold()))
    return Rivalry(player.name, rivals)


def _name(team: Team) -> str:
    return team[0].name if len(team) == 1 else all_of(player.name for player in team)


def _some(names: Sequence[str]) -> str:
    return " · ".join([*names[:MOST_NAMED], *(["…"] if names[MOST_NAMED:] else [])])
