"""What Pendorcho gives its keypads in static/games/pendorcho."""

from ...rules.cards import FACES
from ...rules.copies import check_copies
from ...rules.entries import Entry, Leftovers, SlotKind, Total
from ...rules.melds import Meld
from ...rules.people import Deal
from ...words.keypads import Answer, Keypad, Verdict, WayWords
from ...words.language import _, cards_text, number
from ...words.scores import meld_tags, wild_reading
from .entries import HAND, TABLE, Ending, Table, TableTotal, read_table
from .game import Pendorcho
from .melds import LADDER
from .values import CLOSED_LENGTH, DECK


class Keys(Keypad[Pendorcho]):
    checked_way = Table

    def way(self, kind: str, way: type[Entry]) -> WayWords:
        return {
            Ending: WayWords(_("Who closed")),
            Table: WayWords(_("Melds"), self.check_prompt),
            TableTotal: WayWords(_("Total"), _("Type the cards’ value, without bonuses.")),
            Leftovers: WayWords(_("Cards"), _("Tap each card left in hand.")),
            Total: WayWords(_("Total"), _("Type the points in hand.")),
        }[way]

    def nothing(self, kind: SlotKind) -> str:
        return {TABLE: _("No melds"), HAND: _("No cards")}.get(kind, "")

    def example(self, kind: str, field: str) -> str:
        if field == "points":
            return "250+85" if kind == TABLE.name else "20+3×5"
        examples = {"melds": "3-9H / Kx6 JK / 9C 10C 2* QC", "left": "4 Q A JK", "pure": "1", "impure": "0"}
        return examples.get(field, "")

    @property
    def nobody(self) -> str:
        return _("Nobody: the stock ran out")

    @property
    def keyboard(self) -> str:
        return _("S, H, D, C for suits, X and a digit for a count, W for a wild 2, comma for the next meld.")

    @property
    def words(self) -> dict[str, str]:
        return {
            "wild_two": _("Wild 2"),
            "two_is_wild": _("The 2 is wild"),
            "extends": _("It extends the run"),
            "ace_low": _("Low: A 2 3…"),
            "ace_high": _("High: …Q K A"),
            "own_two": _("%(rank)s of %(suit)s", rank="2", suit="{suit}"),
            "other_two": _("Another suit: wild"),
            "step_more": _("Next rank or suit, or add a wild."),
            "step_count": _("How many, without wilds? Or add cards."),
            "step_first": _("Tap the first card of the escalera."),
            "step_last": _("Now tap its last card."),
            "step_ace": _("Is the ace low or high?"),
            "step_two": _("Which 2 is it?"),
            "step_replace": _("Which card does the wild replace?"),
            "step_open": _("Add cards to this meld, then tap Next meld."),
        }

    def figures(self, deal: Deal) -> dict[str, object]:
        game = self.game
        return {
            "ladder": [FACES[rank] for rank in LADDER],
            "two": str(DECK.declarable),
            "closed_length": CLOSED_LENGTH,
            "bonuses": {"pure": game.pure_bonus, "impure": game.impure_bonus},
            "closing": game.closing_bonus,
            "no_pendorcho": -game.no_pendorcho_penalty,
            "side_of": {person: deal.lineup.side_of(person) for person in deal.seats},
        }

    @property
    def check_prompt(self) -> str:
        return _("Pierna: tap its rank. Escalera: tap its suit.")

    def check(self, number: int, entry: Entry) -> Verdict:
        assert isinstance(entry, Table)
        table = read_table(entry, self.game)
        if not table.melds:
            return Verdict([Answer.no(table.problems)])
        return Verdict([self._answer(meld) for meld in table.melds], table.melds)

    def _answer(self, meld: Meld) -> Answer:
        if problems := [*meld.problems, *check_copies(meld.cards, DECK)]:
            return Answer.no(problems)
        what = " · ".join(
            filter(None, [cards_text(meld.cards), meld_tags(self.game, meld), wild_reading(meld)])
        )
        points = number(meld.points or 0)
        return Answer(True, _("Yes: %(meld)s. It is worth %(points)s points.", meld=what, points=points))
