"""Tonight, this year, all time or any dates, as the phone's own clock has them."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta

from flask import request

from ...rules.problems import InputError, Problem
from ...store import evenings
from ...store.results import Selection
from ...words.language import _, long_date
from .. import clock
from ..context import services

DAWN = 6  # o'clock: until then it is still last night


@dataclass(frozen=True)
class Period:
    title: str
    query: dict[str, str]  # that asks for it
    selection: Selection = field(default_factory=Selection)


def night() -> date:
    """The date on which tonight began."""
    return (datetime.now(clock.zone()) - timedelta(hours=DAWN)).date()


def this_evening(group_id: int) -> date:
    """The evening that new tables join."""
    return max(night(), evenings.latest(services().database, group_id, clock.today()) or date.min)


def usual_periods() -> dict[str, Period]:
    return {"tonight": _tonight(), "year": _this_year(), "all": Period(_("All time"), {"when": "all"})}


def asked_period() -> Period:
    """Raises InputError for dates that cannot be used."""
    first, last, evening = map(_date, ("from", "to", "evening"))
    if evening:
        return Period(long_date(evening), {"evening": str(evening)}, Selection(evening=str(evening)))
    if first and last and first > last:
        raise InputError(Problem("bad_period", "backwards", part="from"))
    if first or last:
        query = {name: str(day) for name, day in (("from", first), ("to", last)) if day}
        return Period(_span(first, last), query, Selection(first=query.get("from"), last=query.get("to")))
    usual = usual_periods()
    return usual.get(request.args.get("when", ""), usual["all"])


def _tonight() -> Period:
    """A match that began after midnight has tomorrow's date, yet is no part of tomorrow night."""
    dawn = datetime.combine(night(), time(DAWN), clock.zone())
    dates = Selection(first=str(night()), last=str(clock.today()))
    return Period(_("Tonight"), {"when": "tonight"}, replace(dates, since=dawn.timestamp()))


def _this_year() -> Period:
    year = clock.today().year
    return Period(_("This year"), {"when": "year"}, Selection(first=f"{year}-01-01", last=f"{year}-12-31"))


def dated_title(period: Period) -> str:
    """For paper, which is read on other days."""
    titles = {"tonight": long_date(night()), "year": str(clock.today().year)}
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
