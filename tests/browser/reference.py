"""The last round of each example, as a player taps it in from the sheet."""


def pentarex_round(phone, hands=("", "9 K", "JK 4 4", "7 10 Q")):
    phone.tap("#next")
    for hand in hands:
        phone.enter(hand)


OUR_TABLE = "♥ 3 9  K x6 JK  ♠ 8 K  5 x5  ♣ 9 K 2* Q  A x5"


def pendorcho_ending(phone, mode=None):
    """Nosotros close, and Ellos have no pendorcho. Only a phone's first hand asks for the `mode`."""
    phone.tap("#next")
    for answer in filter(None, ("Nosotros", "No", mode)):
        phone.answer(answer)


def pendorcho_hand(phone, *, is_first=True):
    pendorcho_ending(phone, "Tap in the melds" if is_first else None)
    for entry in (OUR_TABLE, "♦ 4 7  Q x3  10 x3", "4 Q A", "3 8 J 2 6 6 9"):
        phone.keys(entry)
        phone.tap("#save")


def pendorcho_hand_as_numbers(phone):
    pendorcho_ending(phone, "Use a number")
    for entry in ("pure:1 impure:1 4 0 0", "pure:0 impure:0 8 0", "3 5", "6 5"):
        phone.keys(entry)
        phone.tap("#save")


# The same hand as it lies in four pictures: the two tables, and then each team's cards in hand.
PHOTOGRAPHED = (
    (
        "3H 4H 5H 6H 7H 8H 9H",
        "KH KD KC JK KH KD KS",
        "8S 9S 10S JS QS KS",
        "5S 5D 5C 5S 5H",
        "9C 10C JC 2H KC",
        "AS AH AD AC AH",
    ),
    ("4D 5D 6D 7D", "QH QD QC", "10H 10D 10S"),
    ("4S QH AD",),
    ("3C 8D JH 2S", "6S 6C 9D"),
)
