"""Works out the period that standings cover: tonight, this year, all time or chosen dates."""

from dataclasses import dataclass, field
from datetime import date

from flask import request

from ...rules.problems import InputError, Problem
from ...store.group.results import Selection
from ...words.language import _, long_date
from .context import tonight_date

DAYS_A_YEAR = 365


@dataclass(frozen=True)
class Period:
    title: str
    query: dict[str, str]  # The URL arguments that ask for this period.
    selection: Selection = field(default_factory=Selection)

    @property
    def is_season(self) -> bool:
        """Says whether the period is a year or longer."""
        first = date.fromisoformat(self.selection.first) if self.selection.first else date.min
        last = date.fromisoformat(self.selection.last) if self.selection.last else tonight_date()
        return (last - first).days + 1 >= DAYS_A_YEAR


def usual_periods() -> dict[str, Period]:
    """Returns the periods that have a tab, by their value of `?when=`."""
    day = tonight_date()
    return {
        "tonight": Period(_("Tonight"), {"when": "tonight"}, Selection.of_day(day)),
        "year": Period(_("This year"), {"when": "year"}, Selection.of_year(day.year)),
        "all": Period(_("All time"), {"when": "all"}),
    }


def asked_period() -> Period:
    """Returns the period that the query asks for. Raises InputError for dates that cannot be used."""
    first, last, evening = map(_date, ("from", "to", "evening"))
    if evening:
        return Period(long_date(evening), {"evening": str(evening)}, Selection.of_day(evening))
    if first and last and first > last:
        raise InputError(Problem("bad_period", "backwards", part="from"))
    if first or last:
        query = {name: str(day) for name, day in (("from", first), ("to", last)) if day}
        return Period(_span(first, last), query, Selection(first=query.get("from"), last=query.get("to")))
    usual = usual_periods()
    return usual.get(request.args.get("when", ""), usual["all"])


def dated_title(period: Period) -> str:
    """Returns a title with a date in place of "Tonight", "This year" or "All time", for paper."""
    titles = {
        "tonight": long_date(tonight_date()),
        "year": (period.selection.first or "")[:4],
        "all": _span(None, tonight_date()),
    }
    return titles.get(period.query.get("when", ""), period.title)


def _span(first: date | None, last: date | None) -> str:
    if first and last:
        return " – ".join(dict.fromkeys(map(long_date, (first, last))))
    if first:
        return _("From %(date)s", date=long_date(first))
    return _("Until %(date)s", date=long_date(last or date.max))


def _date(name: str) -> date | None:
    text = request.args.get(name, "").strip()
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(Problem("bad_period", "unreadable", {"piece": text}, part=name)) from None
