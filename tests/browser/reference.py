"""The last round of each example, as a player taps it in from the sheet."""


def pentarex_round(phone, hands=("", "9 K", "JK 4 4", "7 10 Q")):
    phone.tap("#next")
    for hand in hands:
        phone.enter(hand)


def pendorcho_ending(phone, closer="Ana"):
    phone.tap("#next")
    phone.tap(f'label:has([name=closed_by]):has-text("{closer}")')
    phone.save()


OUR_TABLE = "♥ 3 9  K x6 JK  ♠ 8 K  5 x5  ♣ 9 K 2* Q  A x5"


def pendorcho_hand(phone):
    pendorcho_ending(phone)
    for entry in (OUR_TABLE, "♦ 4 7  Q x3  10 x3", "4 Q A", "3 8 J 2", "6 6 9"):
        phone.enter(entry)
