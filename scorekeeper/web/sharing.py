"""The result, to pass around as text and as a picture. static/sheet/picture.js draws it."""

from dataclasses import dataclass
from urllib.parse import quote

from ..rules.sheet import Sheet
from ..sheets.ranking import ranking
from ..sheets.text import as_message
from ..words.games import game_words
from ..words.language import long_date
from ..words.scores import caveat, headline


@dataclass(frozen=True)
class PictureRow:
    place: str
    initials: str
    colour: int
    name: str
    margin: str
    total: str
    leads: bool


@dataclass(frozen=True)
class Picture:
    file: str
    title: str
    date: str
    headline: str
    caveat: str
    rows: list[PictureRow]


@dataclass(frozen=True)
class Shareable:
    text: str
    whatsapp: str
    picture: Picture


def shareable(sheet: Sheet) -> Shareable:
    game, day, text = sheet.setup.game, sheet.match.played_on, as_message(sheet)
    rows = [
        PictureRow(r.place, r.badge.initials, r.badge.colour, r.badge.name, r.margin, r.total, r.leads)
        for r in ranking(sheet)
    ]
    title, date = game_words(game).title, long_date(day) if day else ""
    picture = Picture(f"{game.name}-{day}.png", title, date, headline(sheet), caveat(sheet), rows)
    return Shareable(text, f"https://wa.me/?text={quote(text)}", picture)
