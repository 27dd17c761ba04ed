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
    # Plain scores
    ("stale", "box_clash"): N_("Someone else saved %(theirs)s here meanwhile. Save again to use yours."),
    ("stale", "box_gone"): N_("This box is no longer on the sheet, so “%(typed)s” cannot go in it."),
    ("unreadable_paste", "nothing"): N_(
        "There are no scores here. Copy the rows, and paste them in this box."
    ),
    ("unreadable_paste", "too_long"): N_("That is far more than a match holds. Copy only the scores."),
    ("unreadable_paste", "unclear"): N_(
        "It is not clear where the columns are. Put a semicolon between them, also round an empty one."
    ),
    ("unreadable_paste", "width"): N_(
        "The sheet has %(sides)s columns and this has %(count)s. Put the names on top, to say whose is whose."
    ),
    ("unreadable_paste", "numbers_or_scores"): N_(
        "The first column could be scores or the rounds’ numbers. Put the names on top, to say which."
    ),
    ("unreadable_paste", "past_the_end"): N_(
        "These rows would run to number %(last)s, and the sheet ends at %(limit)s. Check where they start."
    ),
    ("pasted", "order"): N_("The columns were taken as %(names)s."),
    ("pasted", "numbered"): N_("The first column was taken as the rounds’ numbers."),
    ("pasted", "heading"): N_("“%(row)s” was left out, as a heading."),
    ("pasted", "total"): N_("“%(row)s” was left out, as the totals."),
    ("pasted", "columns"): N_("Columns left out: %(names)s."),
    ("pasted", "replaces"): N_("Saved scores that this would replace: %(count)s."),
    ("pasted", "not_here"): N_("Not at the table, so “%(typed)s” was left out."),
    # Adjustments
    ("bad_adjustment", "zero"): N_("An adjustment of zero would change nothing."),
    ("bad_adjustment", "long_note"): N_(
        "The note has %(count)s characters, and there is room for %(limit)s."
    ),
    ("bad_adjustment", "too_many"): N_("There are %(limit)s adjustments here already. Take one back first."),
}
