"""The match as the round page needs it, to go on by itself. Each poll with news brings it again."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import url_for

from ...rules.cards import FACES
from ...rules.decisions import SCORE, Adjustment, by_owner
from ...rules.entries import Owner, Slot
from ...rules.game import Game
from ...rules.match import Setup
from ...rules.people import Deal
from ...rules.rounds import Round, read_entry
from ...sheets import badges
from ...store import history
from ...store.cells import Key
from ...words.games import game_words
from ...words.keypads import game_keypad
from ...words.scores import caveat, slot_name
from .. import live
from ..context import me, row, services, state
from ..turns import concerns, own_slots
from .fields import Fields, write_fields
from .place import Place, Standing, every_slot, numbers_ahead
from .preview import receipt

_LEFT_OUT_SENT = 3


@dataclass(frozen=True)
class Badge:
    initials: str
    colour: int


@dataclass(frozen=True)
class SideNow:
    id: int
    name: str
    badge: Badge
    total: int  # of the rounds that count


@dataclass(frozen=True)
class Turn:
    slot: str
    kind: str
    title: str
    label: str  # shorter, for the strip
    side: int | None
    badge: Badge | None
    is_whole_side: bool  # so the side's total goes with it
    is_foreign: bool  # not the business of this phone's player, if it has one


@dataclass(frozen=True)
class Saved:
    mode: str
    fields: Fields
    points: int
    revision: int
    receipt: str
    is_faulty: bool  # it holds the round back


@dataclass(frozen=True)
class Facts:
    values: dict[str, int]  # by rank, as notation
    wild: list[str]
    barred: tuple[str, ...]
    own: Mapping[str, object]

    @classmethod
    def of(cls, game: Game, deal: Deal) -> "Facts":
        keypad = game_keypad(game)
        values = {FACES[rank]: value for rank, value in game.card_values(deal.number).items()}
        wild = [FACES[rank] for rank in game.wild_ranks(deal.number)]
        return cls(values, wild, keypad.barred(deal.number), keypad.figures(deal))


@dataclass
class RoundNow:
    id: int
    number: int
    name: str
    caption: str
    url: str  # a slot after it gives an entry's address
    facts: Facts
    standing: Standing
    slots: list[str]
    mine: list[str]  # what this phone's player enters, in order
    excused: list[str] = field(default_factory=list)
    saved: dict[str, Saved] = field(default_factory=dict)
    points: Mapping[int, int] = field(default_factory=dict)  # by side, as are the next two
    adjustments: dict[int, int] = field(default_factory=dict)
    before: Mapping[int, int] = field(default_factory=dict)  # totals


@dataclass(frozen=True)
class MatchNow:
    tag: str
    run: str  # revisions compare only within one run of the server
    revision: int
    current: int | None  # the round to enter; None once the match is over
    my_side: int | None
    left_out: str
    sides: list[SideNow]
    turns: dict[str, Turn]
    rounds: list[RoundNow]


def match_now(place: Place) -> MatchNow:
    """With the round of `place`, those that still need entries, and those to come."""
    sheet, person = state().sheet, me()
    setup, current = sheet.setup, sheet.current
    numbers = [
        round_.number for round_ in (*sheet.left_out[-_LEFT_OUT_SENT:], *([current] if current else []))
    ]
    numbers += [*numbers_ahead(sheet), *([] if place.gone else [place.round.number])]
    rounds = [_round(number) for number in sorted(set(numbers))]
    if place.gone:
        rounds.append(_empty_round(place.round_id, place.round.deal, "gone"))
    side_badges = _badges(badges.side_badges(setup.lineup))
    person_badges = _badges(badges.person_badges(setup.lineup))
    return MatchNow(
        tag=live.tag_of(row()),
        run=live.RUN,
        revision=state().revision,
        current=current.number if current else None,
        my_side=None if person is None else setup.lineup.side_of(person),
        left_out=caveat(sheet),
        sides=[
            SideNow(side.id, side.name, side_badges[side.id], sheet.totals[side.id]) for side in setup.sides
        ],
        turns={str(slot): _turn(setup, slot, person_badges, side_badges) for slot in every_slot(setup)},
        rounds=rounds,
    )


def _badges(found: Mapping[int, badges.Badge]) -> dict[int, Badge]:
    return {owner: Badge(badge.initials, badge.colour) for owner, badge in found.items()}


def _turn(setup: Setup, slot: Slot, people: Mapping[int, Badge], sides: Mapping[int, Badge]) -> Turn:
    owner, title = setup.game.kind_of(slot).owner, slot_name(setup, slot)
    # A team goes by its name, so that it is not taken for a player with the same initial.
    has_badge = owner is Owner.PERSON or (owner is Owner.SIDE and not setup.game.has_teams)
    return Turn(
        slot=str(slot),
        kind=slot.kind,
        title=title,
        label=setup.owner_name(slot) or title,
        side=setup.side_of(slot),
        badge=(people if owner is Owner.PERSON else sides)[slot.owner] if has_badge else None,
        is_whole_side=owner is Owner.SIDE or (owner is Owner.PERSON and not setup.game.has_teams),
        is_foreign=not concerns(setup, me(), slot),
    )


def _empty_round(round_id: int, deal: Deal, standing: Standing) -> RoundNow:
    setup = state().setup
    words, slots = game_words(setup.game), setup.game.slots(deal)
    return RoundNow(
        id=round_id,
        number=deal.number,
        name=words.round_name(deal.number),
        caption=words.caption(deal.number),
        url=url_for("entry.edit", round_id=round_id, slot="-").removesuffix("/-"),
        facts=Facts.of(setup.game, deal),
        standing=standing,
        slots=[str(slot) for slot in slots],
        mine=[str(slot) for slot in own_slots(setup, me(), slots)],
    )


def _round(number: int) -> RoundNow:
    sheet, round_id = state().sheet, state().id_of(number)
    if (round_ := sheet.round(number)) is None:
        return _empty_round(round_id, sheet.deal(number), "ahead")
    now = _empty_round(round_id, round_.deal, "counted" if round_.counted else "open")
    now.excused = [
        str(slot)
        for slot in (round_.slots if round_.after_finish else sheet.setup.game.excused(round_.entries))
    ]
    entered = [slot for slot in round_.entries if slot in round_.slots or slot.kind == SCORE.name]
    now.saved = {str(slot): _saved(round_id, round_, slot) for slot in entered}
    now.points = points = round_.points
    now.before = {side: round_.totals[side] - (own if round_.counted else 0) for side, own in points.items()}
    for adjustment in by_owner(round_.entries, Adjustment).values():
        now.adjustments[adjustment.side] = now.adjustments.get(adjustment.side, 0) + adjustment.points
    return now


def _saved(round_id: int, round_: Round, slot: Slot) -> Saved:
    setup, entry = state().setup, round_.entries[slot]
    revision = state().cell(Key.of(round_id, slot)).revision
    changes = history.changes(services().database, row().id, up_to=revision, most=1)
    reading = round_.readings.get(slot) or read_entry(setup.game, round_.deal, slot, entry)
    return Saved(
        mode=entry.mode,
        fields=write_fields(entry, setup.game.deck),
        points=reading.points,
        revision=revision,
        receipt=receipt(setup, round_, slot, entry, changes[0].who if changes else ""),
        is_faulty=any(slot in problem.slots for problem in round_.errors),
    )
