"""What the Players screen shows. Each of its forms has an id, by which a refused one gets its input back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import url_for

from ...rules.decisions import LEAVE
from ...rules.entries import Slot
from ...sheets.badges import Badge, person_badges
from ...store.seating_edits import last_move, level_at, next_deal, rounds_to_leave
from ...store.state import State
from ...words.games import game_words
from ...words.language import _, number
from .choices import Choice, Choices, round_choices


@dataclass(frozen=True)
class Arrival:
    """From which round someone plays, and with what total."""

    rounds: Choices
    start: str
    proposed: str


@dataclass(frozen=True)
class Player:
    id: int
    badge: Badge
    status: str
    name: str  # in the field that renames
    at_table: bool
    may_deal: bool
    leaving: Choices | None
    returning: Arrival | None
    never_left: str  # a link
    unfolded: bool


@dataclass(frozen=True)
class PlayersPage:
    round_id: int
    round_name: str
    notice: str
    hint: str
    players: list[Player]
    newcomer: Arrival | None
    newcomer_name: str
    full: str  # why nobody can be added
    seats: list[Choices]
    partners: list[Choices]


class Drawer:
    def __init__(self, state: State, sent: str, fields: Mapping[str, str]) -> None:
        """`sent` is the id of the form that `fields` came from."""
        self.state, self.sheet, self.sent, self.fields = state, state.sheet, sent, fields
        self.game, self.lineup = state.setup.game, state.setup.lineup
        self.deal = self.sheet.deal(next_deal(self.sheet))
        self.round_name = game_words(self.game).round_name
        self.playing = not self.sheet.finished
        self.come_and_go = self.playing and not self.game.has_teams

    def page(self) -> PlayersPage:
        badges, most = person_badges(self.lineup), self.game.lineups[-1][0]
        away = [person for person in self.lineup.names if person not in self.deal.seats]
        full = self.come_and_go and len(self.lineup.sides) >= most
        return PlayersPage(
            round_id=self.state.id_of(self.deal.number),
            round_name=self.round_name(self.deal.number),
            notice=self._notice(),
            hint=self._hint(),
            players=[self._player(person, badges[person]) for person in (*self.deal.seats, *away)],
            newcomer=self._arrival("add", 1) if self.come_and_go and not full else None,
            newcomer_name=self._typed("add", "name", ""),
            full=_("A match has room for %(most)s names, counting anyone who left.", most=most)
            if full
            else "",
            seats=self._seats() if self.playing else [],
            partners=self._partners() if self.game.has_teams and not self.sheet.played else [],
        )

    def _typed(self, form: str, name: str, default: object) -> str:
        return self.fields.get(name, str(default)) if form == self.sent else str(default)

    def _notice(self) -> str:
        if self.sheet.finished:
            return _("The match is over, so only names can change.")
        current = self.sheet.current
        if not current or current.number != self.deal.number - 1:
            return ""
        return _(
            "%(begun)s is half entered, so new players, seats and dealers start with %(next)s.",
            begun=self.round_name(current.number),
            next=self.round_name(self.deal.number),
        )

    def _hint(self) -> str:
        if self.come_and_go:
            return _("Tap a name to mark who left, choose the dealer or rename.")
        return _("Tap a name to choose the dealer or rename.") if self.playing else ""

    def _player(self, person: int, badge: Badge) -> Player:
        move = last_move(self.sheet, person)
        left = move if move and move[1].kind == LEAVE.name else None
        may_return = self.come_and_go and left and left[0] < self.deal.number
        return Player(
            person,
            badge,
            status=self._status(person, move),
            name=self._typed(f"rename-{person}", "name", badge.name),
            at_table=person in self.deal.seats,
            may_deal=self.playing and person in self.deal.seats and person != self.deal.dealer,
            leaving=self._leaving(person) if self.come_and_go and not left else None,
            returning=self._arrival(f"return-{person}", left[0] + 1, person) if left and may_return else None,
            never_left=url_for("changes.take_back", round_id=self.state.id_of(left[0]), slot=left[1])
            if left
            else "",
            unfolded=self.sent.endswith(f"-{person}"),
        )

    def _status(self, person: int, move: tuple[int, Slot] | None) -> str:
        parts = [self.lineup.side_names[self.lineup.side_of(person)]] if self.game.has_teams else []
        if move and move[1].kind == LEAVE.name:
            parts.append(_("Left before %(round)s", round=self.round_name(move[0])))
            parts.append(_("Running total: %(total)s", total=number(self.sheet.totals[person])))
        elif move:
            parts.append(_("Plays from %(round)s", round=self.round_name(move[0])))
        if self.playing and person == self.deal.dealer:
            parts.append(_("Deals %(round)s", round=self.round_name(self.deal.number)))
        return " · ".join(parts)

    def _leaving(self, person: int) -> Choices | None:
        """The first round that still waits for them is the likeliest."""
        if not (numbers := rounds_to_leave(self.sheet, person)):
            return None
        chosen = self._typed(f"leave-{person}", "round", self.state.id_of(numbers[0]))
        return round_choices(self.state, _("Leaves before"), numbers, chosen)

    def _arrival(self, form: str, first: int, person: int | None = None) -> Arrival:
        chosen = self._typed(form, "round", self.state.id_of(self.deal.number))
        numbers = range(first, self.deal.number + 1)
        rounds = round_choices(
            self.state, _("Plays from"), numbers, chosen, lambda n: level_at(self.sheet, n, person)
        )
        proposed = next((each.start for each in rounds.options if each.value == chosen), "")
        untouched = self._typed(form, "start", "") == self._typed(form, "proposed", "")
        return Arrival(rounds, proposed if untouched else self._typed(form, "start", ""), proposed)

    def _seats(self) -> list[Choices]:
        labels = [_("Seat %(number)s", number=seat + 1) for seat in range(len(self.deal.seats))]
        return self._places("seats", self.deal.seats, labels)

    def _partners(self) -> list[Choices]:
        people = [person.id for side in self.lineup.sides for person in side.players]
        labels = [
            _("Team %(number)s", number=team) + ", " + _("Player %(number)s", number=seat + 1)
            for team, side in enumerate(self.lineup.sides, 1)
            for seat in range(len(side.players))
        ]
        return self._places("partners", people, labels)

    def _places(self, form: str, people: Sequence[int], labels: Sequence[str]) -> list[Choices]:
        options = [Choice(str(person), self.lineup.names[person]) for person in people]
        return [
            Choices(f"place-{place}", labels[place], options, self._typed(form, f"place-{place}", person))
            for place, person in enumerate(people)
        ]
