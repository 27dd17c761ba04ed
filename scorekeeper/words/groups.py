"""The problems of groups and their evenings, by code and cause."""

from .language import N_

MESSAGES = {
    ("bad_group", "too_many_people"): N_(
        "A group has room for %(limit)s people. Under People, mark those who no longer play."
    ),
    ("bad_group", "too_many_tables"): N_("An evening has room for %(limit)s tables at a time."),
    ("bad_group", "too_few"): N_("This game takes at least %(least)s players. Tick or add more people."),
    ("bad_group", "table_size"): N_("Table %(number)s has %(count)s, and a table takes %(choices)s players."),
    ("bad_group", "pick_two"): N_("Tick the two people who should change places."),
    ("bad_group", "pick_some"): N_("First tick who should move."),
    ("bad_group", "pick_match"): N_("Tick at least one match."),
    ("bad_group", "played_together"): N_("%(names)s have played in the same match, so they are two people."),
    ("bad_group", "twice_in_match"): N_("%(name)s cannot be two players in one match."),
    ("bad_group", "other_group"): N_("That match is in another group. Take it out of that one first."),
    ("bad_group", "has_matches"): N_(
        "A group that has matches cannot be deleted. Take them out or delete them first."
    ),
    ("bad_period", "unreadable"): N_("“%(piece)s” is not a date. Write it like 2026-12-31."),
    ("bad_period", "backwards"): N_("The first date is after the last."),
    ("stale", "group"): N_("Someone else changed this to “%(now)s” meanwhile. Save again to use yours."),
    ("stale", "house_rules"): N_("Someone else changed these rules meanwhile. Save again to use yours."),
    ("stale", "people"): N_("The people have changed since this page was opened. Check them and try again."),
    ("stale", "tables"): N_("Another table was started meanwhile. Check these tables, then start them."),
    ("limit", "new_groups"): N_("Many groups were made in the last minute. Wait a moment and try again."),
}
