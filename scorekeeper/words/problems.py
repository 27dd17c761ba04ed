"""Why something was refused, or is worth a second look."""

from ..rules.cards import JOKER
from ..rules.problems import Problem
from .files import file_problem_text
from .language import _, all_of, card_text, cards_text, number, one_of


def problem_text(problem: Problem) -> str:
    if problem.code == "unreadable_file":
        return file_problem_text(problem)
    for words in (_cards, _melds, _points, _hands, _setup, _saving):
        if text := words(problem):
            return text
    raise ValueError(f"no words for {problem.code} {problem.cause}")


def _cards(problem: Problem) -> str | None:
    p = problem.params
    piece = str(p.get("piece", ""))[:30]
    match problem.code, problem.cause:
        case "unknown_card", "unreadable":
            return _("“%(piece)s” is not a card. Write cards like 7H, 10, K or JK.", piece=piece)
        case "unknown_card", "not_in_deck":
            return _("“%(piece)s” is not in this game’s deck.", piece=piece)
        case "unknown_card", "not_declarable":
            return _("“%(piece)s” cannot be declared wild.", piece=piece)
        case "unknown_card", "range":
            return _("“%(piece)s” is not a range. Go from low to high in one suit, like 5-9H.", piece=piece)
        case "unknown_card", "too_long":
            return _("That is over %(limit)s characters, far more than any hand.", limit=number(p["limit"]))
        case "too_many_copies", "limit":
            return _("That is more cards than the decks hold.")
        case "too_many_copies", "card" if problem.cards[0].rank == JOKER:
            return _("%(count)s jokers are entered, but the game has only %(limit)s.", **p)
        case "too_many_copies", "card":
            card = card_text(problem.cards[0])
            return _("%(card)s is entered %(count)s times, but the game has only %(limit)s.", card=card, **p)
        case "nothing_entered", "cards":
            return _("No cards are entered yet.")
        case "nothing_entered", "but_cards":
            return _("Something is entered here. Save it, or clear it first.")
        case "nothing_entered", "ending":
            return _("Choose who closed, or that the stock ran out.")
        case "unreadable_number", "blank":
            return _("Enter a number.")
        case "unreadable_number", "piece":
            return _(
                "“%(piece)s” is not a whole number. Write a number or a sum, like 22 or 9+13.", piece=piece
            )
        case "unreadable_number", "too_long":
            return _("That number is too large.")
    return None


def _melds(problem: Problem) -> str | None:
    cards, named = cards_text(problem.cards), all_of(map(card_text, problem.params.get("named", ())))
    match problem.code, problem.cause:
        case "meld_too_short", "" if cards:
            return _("%(cards)s is too short: a meld needs at least three cards.", cards=cards)
        case "meld_too_short", "":
            return _("A meld needs at least three cards.")
        case "too_many_wilds", "":
            return _(
                "%(cards)s uses %(named)s as wilds, and a meld may have only one.", cards=cards, named=named
            )
        case "not_a_meld", "gaps":
            return _("%(cards)s lacks the %(named)s.", cards=cards, named=named)
        case "not_a_meld", "gaps_beyond_wilds":
            return _("%(cards)s lacks the %(named)s: more gaps than wilds.", cards=cards, named=named)
        case "not_a_meld", "mixed_suits":
            return _("%(cards)s mixes suits, and a run must be all one suit.", cards=cards)
        case "not_a_meld", "repeated":
            return _(
                "%(cards)s is not all one rank, and a run cannot repeat the %(named)s.",
                cards=cards,
                named=named,
            )
        case "not_a_meld", "wraps":
            return _("%(cards)s wraps from the top of the suit to the bottom, and a run cannot.", cards=cards)
        case "not_a_meld", "too_long":
            return _("A run has %(limit)s cards at most.", limit=problem.params["limit"])
        case "not_a_meld", "scattered":
            return _("%(cards)s is neither all one rank nor in sequence.", cards=cards)
        case "suits_needed", "":
            return _("Runs are in one suit here, so add the suit of: %(cards)s.", cards=cards)
        case "better_arrangement", "":
            melds = all_of(map(cards_text, problem.params["melds"]))
            return _(
                "Melding %(melds)s would score %(points)s.", melds=melds, points=problem.params["points"]
            )
    return None


def _points(problem: Problem) -> str | None:
    if problem.code != "impossible_points":
        return None
    p = {key: number(value) for key, value in problem.params.items()}
    match problem.cause:
        case "negative":
            return _("Enter the cards’ value without a minus sign.")
        case "negative_melds":
            return _("The number of closed melds cannot be negative.")
        case "not_fives":
            return _("%(points)s is not a multiple of 5, and every card’s value is.", **p)
        case "over_deck":
            return _(
                "%(points)s is more than all the cards together, which make %(limit)s. Leave bonuses out.",
                **p,
            )
        case "under_melds":
            return _("The cards in those closed melds are worth at least %(limit)s, not %(points)s.", **p)
        case "no_such_cards":
            return _("No hand of up to %(limit)s cards adds up to %(points)s in this round.", **p)
    return None


def _hands(problem: Problem) -> str | None:
    p = problem.params
    match problem.code, problem.cause:
        case "close_without_pendorcho", "":
            return _("%(name)s cannot close unless the team took the pendorcho.", **p)
        case "pendorcho_taken_twice", "":
            return _("There is one shared pendorcho, so only one team can take it.")
        case "close_without_closed_meld", "":
            return _("Closing needs a meld of 7 or more cards, and the table of %(name)s has none.", **p)
        case "closer_holds_cards", "":
            return _("%(name)s closed, so cannot have cards in hand.", **p)
        case "few_cards_on_table", "closed":
            return _(
                "Closing takes at least %(limit)s cards on the table. Is a meld missing for %(name)s?", **p
            )
        case "few_cards_on_table", "took":
            return _(
                "The pendorcho takes at least %(limit)s cards on the table. Is a meld missing for %(name)s?",
                **p,
            )
        case "empty_hand", "":
            return _("%(name)s did not close, yet holds no cards.", **p)
        case "after_finish", "":
            return _("The match was over before this, so it is kept but not counted.")
        case "hand_size", "most":
            return _("That is %(count)s cards, and a hand has %(limit)s at most in this round.", **p)
        case "hand_size", "least":
            return _(
                "A whole hand has %(dealt)s or %(limit)s cards in this round, and this has %(count)s.", **p
            )
        case "odd_card_count", "no_discard":
            return _("That is %(count)s cards, one more than was dealt. Was the discard counted too?", **p)
        case "odd_card_count", "short_meld":
            return _("With %(count)s of %(dealt)s cards left over, the rest are too few for a meld.", **p)
        case "nobody_went_out", "":
            return _("Nobody scored zero. Did someone go out?")
        case "five_kings_are_trump", "":
            return _("Kings are trump in round 10, so five of them do not count.")
    return None


def _setup(problem: Problem) -> str | None:
    if problem.code != "bad_setup":
        return None
    p = {key: value[:50] if isinstance(value, str) else value for key, value in problem.params.items()}
    p["choices"] = one_of(p.get("choices", ()))
    match problem.cause:
        case "player_count":
            least, most = p["lineups"][0][0], p["lineups"][-1][0]
            return _(
                "This game takes %(least)s to %(most)s players, not %(count)s.", least=least, most=most, **p
            )
        case "team_count":
            return _(
                "This game takes %(lineups)s.", lineups=one_of(lineup_text(*each) for each in p["lineups"])
            )
        case "unequal_teams":
            return _("Every team needs the same number of players.")
        case "dealer":
            return _("Choose one of the players to deal first.")
        case "blank_name":
            return _("A name is missing.")
        case "long_name":
            return _("“%(name)s” is too long: a name has %(limit)s characters at most.", **p)
        case "repeated_name":
            return _("“%(name)s” is used twice. Add an initial to tell them apart.", **p)
        case "unknown_option":
            return _("“%(name)s” is not an option of this game. Use %(choices)s.", **p)
        case "option_value":
            return _("The option %(name)s cannot be “%(value)s”. Use %(choices)s.", **p)
        case "not_positive":
            return _("The target must be a whole number above zero, not “%(value)s”.", **p)
        case "one_deck":
            return _("One deck is enough for %(limit)s players at most.", **p)
    return None


def _saving(problem: Problem) -> str | None:
    p = problem.params
    match problem.code, problem.cause:
        case "stale", "clash":
            return _("Someone else saved this entry while you were entering it. Which is right?")
        case "stale", "taken_back":
            return _("Someone took this entry back meanwhile. Is yours right?")
        case "stale", "round_moved":
            return _(
                "The sheet has changed, and this is now round %(number)s. Is your entry still right?",
                **p,
            )
        case "stale", "round_gone":
            return _("That round is no longer on the sheet, so nothing was saved.")
        case "stale", "setup":
            return _("Someone else changed the names or rules meanwhile. Save again to use yours.")
        case "stale", "undo":
            return _("The sheet has changed since, so nothing was undone.")
        case "stale", "deleted":
            return _("This match is deleted. Bring it back to change it.")
        case "stale", "form":
            return _("This page had expired, so nothing was changed. Try again, with cookies allowed.")
        case "limit", "new_matches":
            return _("%(limit)s matches were started in the last minute. Wait a moment and try again.", **p)
        case "limit", "changes":
            return _("This match has reached %(limit)s changes. Export it and import the file to go on.", **p)
        case "storage", "full":
            return _("Not saved: the disk is full. Free some space on the host computer and try again.")
        case "storage", "locked":
            return _("Not saved: another program has locked the database. Try again in a moment.")
        case "storage", "failed":
            return _(
                "Not saved: the database cannot be used (%(reason)s). Check the disk, then try again.", **p
            )
    return None


def lineup_text(teams: int, players: int) -> str:
    return _("%(teams)s teams of %(players)s", teams=teams, players=players)
