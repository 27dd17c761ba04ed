"""The problems that any game can have, by code and cause. A placeholder is a parameter, or `cards`."""

from .language import N_

MESSAGES = {
    # Cards and numbers
    ("unknown_card", "unreadable"): N_("“%(piece)s” is not a card. Write cards like 7H, 10, K or JK."),
    ("unknown_card", "not_in_deck"): N_("“%(piece)s” is not in this game’s deck."),
    ("unknown_card", "not_declarable"): N_("“%(piece)s” cannot be declared wild."),
    ("unknown_card", "range"): N_("“%(piece)s” is not a range. Go from low to high in one suit, like 5-9H."),
    ("unknown_card", "too_long"): N_("That is over %(limit)s characters, far more than any hand."),
    ("too_many_copies", "limit"): N_("That is more cards than the decks hold."),
    ("too_many_copies", "melds"): N_("That is %(count)s melds, and an entry takes %(limit)s at most."),
    ("too_many_copies", "jokers"): N_("%(count)s jokers are entered, but the game has only %(limit)s."),
    ("too_many_copies", "card"): N_("%(card)s is entered %(count)s times, but the game has only %(limit)s."),
    ("nothing_entered", "cards"): N_("No cards are entered yet."),
    ("nothing_entered", "but_cards"): N_("Something is entered here. Save it, or clear it first."),
    ("nothing_entered", "choice"): N_("Choose one of these."),
    ("unreadable_number", "blank"): N_("Enter a number."),
    ("unreadable_number", "piece"): N_(
        "“%(piece)s” is not a whole number. Write a number or a sum, like 22 or 9+13."
    ),
    ("unreadable_number", "too_long"): N_("That number is too large."),
    ("impossible_points", "negative"): N_("Enter the cards’ value without a minus sign."),
    # Melds
    ("meld_too_short", ""): N_("%(cards)s is too short: a meld needs at least three cards."),
    ("meld_too_short", "empty"): N_("A meld needs at least three cards."),
    ("not_a_meld", "gaps"): N_("%(cards)s lacks the %(named)s."),
    ("not_a_meld", "gaps_beyond_wilds"): N_("%(cards)s lacks the %(named)s: more gaps than wilds."),
    ("not_a_meld", "mixed_suits"): N_("%(cards)s mixes suits, and a run must be all one suit."),
    ("not_a_meld", "repeated"): N_("%(cards)s is not all one rank, and a run cannot repeat the %(named)s."),
    ("not_a_meld", "wraps"): N_("%(cards)s wraps from the top of the suit to the bottom, and a run cannot."),
    ("not_a_meld", "too_long"): N_("A run has %(limit)s cards at most."),
    ("not_a_meld", "scattered"): N_("%(cards)s is neither all one rank nor in sequence."),
    # The table
    ("bad_seating", "too_few"): N_("It takes two at the table to play."),
    ("bad_seating", "not_here"): N_(
        "%(name)s is not at the table in this round, so cannot have a score in it."
    ),
    ("bad_seating", "here_already"): N_("%(name)s cannot join, being at the table already."),
    ("bad_seating", "teams_stay"): N_("%(name)s cannot join or leave: a team keeps its players."),
    ("after_finish", ""): N_("The match was over before this, so it is kept but not counted."),
    ("after_finish", "set_aside"): N_(
        "The match was ended before this was complete, so it is kept but not counted."
    ),
    ("cannot_end", "nothing_counts"): N_("Nothing counts yet, so there is no result to end with."),
    ("cannot_end", "gap"): N_(
        "Number %(number)s on the sheet does not count yet. Complete or remove it first."
    ),
    ("ignored_fields", ""): N_(
        "Format 1 does not have %(names)s, so that was left out. Change the file’s format to 2."
    ),
    # The set-up
    ("bad_setup", "player_count"): N_("This game takes %(least)s to %(most)s players, not %(count)s."),
    ("bad_setup", "team_count"): N_("This game takes %(lineups)s."),
    ("bad_setup", "unequal_teams"): N_("Every team needs the same number of players."),
    ("bad_setup", "dealer"): N_("Choose one of the players to deal first."),
    ("bad_setup", "blank_name"): N_("A name is missing."),
    ("bad_setup", "long_name"): N_("“%(name)s” is too long: a name has %(limit)s characters at most."),
    ("bad_setup", "repeated_name"): N_("“%(name)s” is used twice. Add an initial to tell them apart."),
    ("bad_setup", "unknown_option"): N_("“%(name)s” is not an option of this game. Use %(choices)s."),
    ("bad_setup", "option_value"): N_("The option %(name)s cannot be “%(value)s”. Use %(choices)s."),
    ("bad_setup", "not_positive"): N_("The target must be a whole number above zero, not “%(value)s”."),
    ("bad_setup", "out_of_bounds"): N_(
        "“%(value)s” does not fit %(name)s: use a whole number from %(least)s to %(most)s."
    ),
    # Saving
    ("stale", "clash"): N_("Someone else saved this entry while you were entering it. Which is right?"),
    ("stale", "taken_back"): N_("Someone took this entry back meanwhile. Is yours right?"),
    ("stale", "round_moved"): N_(
        "The sheet has changed, and this is now round %(number)s. Is your entry still right?"
    ),
    ("stale", "round_gone"): N_("That round is no longer on the sheet, so nothing was saved."),
    ("stale", "not_at_table"): N_("That player is not at the table in this round, so nothing was saved."),
    ("stale", "has_entries"): N_("That would take away a player who has scores, so nothing was changed."),
    ("stale", "setup"): N_("Someone else changed the names or rules meanwhile. Save again to use yours."),
    ("stale", "unseen"): N_("Something was saved after you opened this page, so nothing was changed yet."),
    ("stale", "ended"): N_("The match was ended meanwhile, and this may change its result. Save it anyway?"),
    ("stale", "undo"): N_("The sheet has changed since, so nothing was undone."),
    ("stale", "deleted"): N_("This match is deleted. Bring it back to change it."),
    ("stale", "form"): N_("This page had expired, so nothing was changed. Try again, with cookies allowed."),
    ("limit", "new_matches"): N_(
        "%(limit)s matches were started in the last minute. Wait a moment and try again."
    ),
    ("limit", "changes"): N_(
        "This match has reached %(limit)s changes. Export it and import the file to go on."
    ),
    ("too_long_to_print", ""): N_(
        "The appendix takes %(limit)s cards at most, and this match has %(count)s. Print it without."
    ),
    ("storage", "full"): N_(
        "Not saved: the storage is full. Free some space where the matches are kept, and try again."
    ),
    ("storage", "locked"): N_("Not saved: another program has locked the database. Try again in a moment."),
    ("storage", "damaged"): N_(
        "The file that holds the matches is damaged. Stop Scorekeeper and restore a backup."
    ),
    ("storage", "failed"): N_(
        "Not saved: the database cannot be used (%(reason)s). Check the disk, then try again."
    ),
}
