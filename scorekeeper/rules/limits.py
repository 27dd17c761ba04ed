"""Bounds on input, each well above what a real table needs."""

BYTES = 1024 * 1024  # a request or a match file
NAME_LENGTH = 40
ROUNDS = 200
CARDS = 120  # in one entry; both decks hold 108
MELDS = 40  # in one entry
TEXT_LENGTH = 1000  # one meld, hand or sum as typed
DIGITS = 9
JSON_DEPTH = 12
JSON_FIELDS = 24  # in one object
UNREADABLE = 10  # pieces named in one entry before reading stops
CHANGES = 20_000  # in the history of one match
NOTE_LENGTH = 80
ADJUSTMENTS = 20  # in one round
APPENDIX_CARDS = 2000  # drawn in one PDF: 18 rounds that each show both decks whole
NEW_MATCHES_A_MINUTE = 120
NEW_GROUPS_A_MINUTE = 30
GROUP_PEOPLE = 400  # who still play
TABLES = 50  # at a time, in one evening
WAITING_PDFS = 3
PDF_SECONDS = 90
