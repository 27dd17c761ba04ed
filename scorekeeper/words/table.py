"""The problems of changing the set-up and the players, and of plain scores and adjustments."""

from .language import N_

MESSAGES = {
    ("bad_setup", "house_value"): N_(
        "%(name)s: use a whole number from %(least)s to %(most)s, not “%(value)s”."
    ),
}
