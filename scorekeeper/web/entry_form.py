"""The entry form. The keypads fill in the same fields that people can type into."""

from dataclasses import asdict, fields
from typing import Any

from flask_wtf import FlaskForm
from wtforms import BooleanField, HiddenField, SelectMultipleField, StringField, TextAreaField

from ..rules.entries import Entry, Slot
from ..rules.match import Setup
from ..rules.notation import read_cards
from ..rules.numbers import read_number
from ..rules.problems import InputError, Problem, placed

NOBODY = "nobody"


class EntryForm(FlaskForm):  # type: ignore[misc]
    """Apart from the first four, each field is named after a field of some Entry."""

    mode = HiddenField()
    number = HiddenField()  # the round's number and the entry's revision when the form was loaded
    revision = HiddenField()
    nothing = BooleanField()  # "Went out", "No cards", "No melds": zero is said, never left blank
    five_kings = BooleanField()
    melds = TextAreaField()
    left = StringField()
    cards = StringField()
    points = StringField()
    pure = StringField()
    impure = StringField()
    closed_by = StringField()
    took_pendorcho = SelectMultipleField(validate_choice=False)

    def fill(self, entry: Entry) -> None:
        for name, value in asdict(entry).items():
            if name == "melds":
                self.melds.data = "\n".join(value)
            elif name == "took_pendorcho":
                self.took_pendorcho.data = [str(side) for side in value]
            elif name not in ("five_kings", "away"):
                self[name].data = NOBODY if value is None else str(value)

    def read(self, setup: Setup, slot: Slot) -> Entry:
        """Raises InputError if a field cannot be read. The rules judge the rest."""
        types = setup.game.kind_of(slot).ways
        mode = "five_kings" if self.five_kings.data else self.mode.data
        entry_type = next((t for t in types if t.mode == mode != "away"), types[0])
        if self.nothing.data:
            for name in ("melds", "left", "cards", "points", "pure", "impure"):
                if (self[name].data or "").strip() not in ("", "0"):
                    raise InputError(Problem("nothing_entered", "but_cards", part=name))
            entry_type = types[0]
        values, problems = {}, []
        for field in fields(entry_type):
            try:
                values[field.name] = self._value(field.name, setup)
            except InputError as error:
                problems += placed(error.problems, part=field.name)
        if problems:
            raise InputError(*problems)
        if not self.nothing.data and self._is_blank(values, setup):
            raise InputError(Problem("nothing_entered", "cards", part=next(iter(values)), unfinished=True))
        return entry_type(**values)

    def tokens(self, setup: Setup) -> dict[str, Any] | None:
        """The fields card by card, for a keypad to start from. None if only typing can mend them."""
        loose = self.cards.data if self.mode.data == "cards" else self.left.data
        read = [read_cards(text, setup.game.deck) for text in (loose or "", *self._value("melds", setup))]
        if any(problems for _, problems in read):
            return None
        left, *melds = ([str(card) for card in cards] for cards, _ in read)
        return {"left": left, "melds": melds} | {
            name: self[name].data for name in ("points", "pure", "impure")
        }

    def _value(self, name: str, setup: Setup) -> Any:
        data = self[name].data
        match name:
            case "melds":
                return tuple(
                    filter(
                        None,
                        (" ".join(line.split()) for line in (data or "").replace("/", "\n").splitlines()),
                    )
                )
            case "left" | "cards":
                return " ".join((data or "").split())
            case "five_kings":
                return True
            case "closed_by":
                seats = {str(seat): seat for seat in setup.lineup.names} | {NOBODY: None}
                if data not in seats:
                    raise InputError(Problem("nothing_entered", "choice", unfinished=True))
                return seats[data]
            case "took_pendorcho":
                return tuple(side for side in setup.lineup.side_names if str(side) in (data or ()))
            case "pure" | "impure" if not (data or "").strip():
                return 0
        return read_number(data or "")

    @staticmethod
    def _is_blank(values: dict[str, Any], setup: Setup) -> bool:
        if values.keys() - {"melds", "left", "cards"}:
            return False
        texts = [*values.get("melds", ()), values.get("left", ""), values.get("cards", "")]
        return not any(any(read_cards(text, setup.game.deck)) for text in texts)
