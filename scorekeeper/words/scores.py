"""Entries, melds, score lines and standings in words."""

from ..rules.entries import ENDING, HAND, Entry, Slot
from ..rules.game import Line
from ..rules.match import Setup
from ..rules.melds import Meld
from ..rules.sheet import Sheet
from ..rules.standings import standings
from .language import _, all_of, card_text, face, ngettext, number, one_of, pgettext


def slot_name(setup: Setup, slot: Slot) -> str:
    if slot == ENDING:
        return _("Who closed")
    name = setup.owner_name(slot)
    return name if slot.kind == HAND else _("Table: %(name)s", name=name)


def ending_text(setup: Setup, ending: Entry) -> str:
    closed_by, took = vars(ending)["closed_by"], vars(ending)["took_pendorcho"]
    closer = (
        _("The stock ran out") if closed_by is None else _("%(name)s closed", name=setup.players[closed_by])
    )
    takers = all_of(setup.sides[side].name for side in took) or _("nobody")
    return closer + ". " + _("Pendorcho taken by: %(names)s", names=takers) + "."


def line_text(line: Line) -> str:
    params = line.params
    match line.code:
        case "pure_melds":
            return ngettext("%(num)d closed pure meld", "%(num)d closed pure melds", params["count"])
        case "impure_melds":
            return ngettext("%(num)d closed impure meld", "%(num)d closed impure melds", params["count"])
        case "table":
            return _("Cards on the table")
        case "hand":
            return _("Left in hand: %(name)s", name=params["name"])
        case "closed":
            return _("%(name)s closed", name=params["name"])
        case "no_pendorcho":
            return _("Did not take the pendorcho")
        case "card" | "joker":
            return _("%(card)s left over", card=card_text(params["card"]))
        case "trump":
            return _("Trump %(card)s left over", card=card_text(params["card"]))
        case "went_out":
            return _("Went out")
        case "typed":
            return _("Typed total")
        case "five_kings":
            return _("Five kings")
        case "total_wiped":
            return _("Running total wiped")
    raise ValueError(line.code)


def meld_tags(meld: Meld) -> str:
    # Swedish names a set by its size.
    sets = {
        3: pgettext("meld of three", "set"),
        4: pgettext("meld of four", "set"),
        5: pgettext("meld of five", "set"),
    }
    words = {
        "set": sets.get(len(meld.cards), pgettext("meld", "set")),
        "run": pgettext("meld", "run"),
        "pure": pgettext("meld", "pure"),
        "impure": pgettext("meld", "impure"),
        "closed": pgettext("meld", "closed"),
        "open": pgettext("meld", "open"),
    }
    return " · ".join(words[tag] for tag in meld.tags)


def wild_reading(meld: Meld) -> str:
    """What the wilds stand for."""
    cards = [face(card.rank) for card in meld.stands_for]
    cards += [one_of(face(card.rank) for card in meld.either_end)] if meld.either_end else []
    return _("wild as %(cards)s", cards=", ".join(cards)) if cards and not meld.problems else ""


def headline(sheet: Sheet) -> str:
    """Who won, or who is ahead and by how much."""
    rows = standings(sheet)
    leaders = [row.name for row in rows if row.place == 1]
    if sheet.finished:
        return ngettext("Winner: %(names)s", "Winners: %(names)s", len(leaders), names=all_of(leaders))
    if not sheet.counted:
        return _("No scores yet")
    if len(leaders) == len(rows):
        return _("All level")
    if len(leaders) > 1:
        return _("%(names)s share the lead", names=all_of(leaders))
    return _("%(name)s ahead by %(gap)s", name=leaders[0], gap=number(rows[1].behind))
