"""The problems of changing the set-up and the players, and of plain scores and adjustments."""

from .language import N_

MESSAGES = {
    ("bad_setup", "house_value"): N_(
        "%(name)s: use a whole number from %(least)s to %(most)s, not “%(value)s”."
    ),
    ("bad_setup", "date"): N_("“%(value)s” is not a date. Write it like 2026-12-24."),
    ("scores_stay", "players"): N_(
        "Scores stay with people, so a name cannot move to another player. Did you mean to move seats?"
    ),
    ("scores_stay", "teams"): N_(
        "Scores stay with people, and teams are fixed once there is a score. Did you mean to move seats?"
    ),
    ("bad_seating", "each_once"): N_("Give every player exactly one place."),
    ("bad_seating", "teams_alternate"): N_(
        "The teams take turns round the table, so partners cannot sit together."
    ),
    ("bad_seating", "named_already"): N_(
        "%(name)s is in this match already. Tap the name to bring them back, or add an initial."
    ),
    ("stale", "finished"): N_("The match has finished meanwhile, so nothing was changed."),
}
