"""Standings over several matches as CSV, JSON and plain text."""

from collections.abc import Iterator, Sequence

from tabulate import tabulate

from ..words.language import _, language
from .season import Line, Standings
from .spreadsheet import write_csv

_Row = list[str | int | float]


def as_csv(games: Sequence[Standings]) -> bytes:
    """The rankings, and below them the partnerships and head-to-head, each under its own headings."""
    feats = " / ".join(game.feat for game in games if game.feat)
    figures = [_("Played"), _("Won"), _("Rivals beaten"), _("Best final total"), *([feats] if feats else [])]

    def cells(game: Standings, line: Line) -> _Row:
        beaten = round(line.beaten, 4)
        return [
            *(game.title, line.place, line.name, line.played, line.won),
            beaten if language() == "en" else str(beaten).replace(".", ","),
            "" if line.best_total is None else line.best_total,
            *([line.feats if game.feat else ""] if feats else []),
        ]

    rows: list[_Row] = [[_("Game"), _("Place"), _("Player"), *figures]]
    rows += [cells(game, line) for game in games for line in game.ranking]
    if teams := [cells(game, line) for game in games for line in game.partnerships]:
        rows += [[], [_("Game"), _("Place"), _("Partners"), *figures], *teams]
    if duels := list(_duels(games)):
        rows += [[], [_("Game"), _("Player"), _("Against"), _("Ahead"), _("Level"), _("Behind")], *duels]
    return write_csv(rows)


def as_json(games: Sequence[Standings]) -> dict[str, list[dict[str, object]]]:
    fields = ("name", "played", "won", "beaten", "place")
    return {
        game.game: [{name: getattr(line, name) for name in fields} for line in game.ranking] for game in games
    }


def as_text(games: Sequence[Standings]) -> str:
    parts = []
    for game in games:
        parts += [f"{game.title} · {game.count}", _table(_("Player"), game.ranking)]
        parts += [_table(_("Partners"), game.partnerships)] if game.partnerships else []
        parts += ["\n".join(f"{each.label}: {each.figure}, {each.who}" for each in game.figures)]
    return "\n\n".join(filter(None, parts)) or _("No finished matches yet.")


def _duels(games: Sequence[Standings]) -> Iterator[_Row]:
    for game in games:
        for own in game.rivalries:
            for rival, duel in own.rivals:
                yield [game.title, own.name, rival, duel.ahead, duel.level, duel.behind]


def _table(heading: str, lines: Sequence[Line]) -> str:
    rows = [(line.place, line.name, line.played, line.won, line.share) for line in lines]
    headings = [_("Place"), heading, _("Played"), _("Won"), _("Rivals beaten")]
    return tabulate(rows, headings, disable_numparse=True, colalign=["right", "left", *["right"] * 3])
