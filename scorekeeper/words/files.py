"""Why a file cannot be read as a match, by cause."""

from .language import N_

UNREADABLE = {
    "none": N_("Choose a match file first."),
    "too_big": N_("That is over 1 MB, far more than any match needs."),
    "empty": N_("The file is empty."),
    "encoding": N_("The file is not UTF-8 or UTF-16 text. Save it as UTF-8 and try again."),
    "not_json": N_("The file is not valid JSON: see line %(line)s, column %(column)s."),
    "too_deep": N_("The file nests more than %(limit)s levels deep, which no match does."),
    "not_match": N_("This is not a Scorekeeper match file."),
    "newer_format": N_("The file has format %(piece)s, from a newer Scorekeeper. Upgrade to open it."),
    "missing_key": N_("“%(piece)s” is missing."),
    "repeated_key": N_("“%(piece)s” is given twice."),
    "unknown_key": N_("“%(piece)s” is not known here. Use %(choices)s."),
    "unknown_name": N_("“%(piece)s” is not known here. Use %(choices)s."),
    "entry_shape": N_("An entry holds exactly one of these: %(choices)s."),
    "not_object": N_("Expected fields in curly brackets."),
    "not_list": N_("Expected a list in square brackets."),
    "not_text": N_("Expected text in quotes."),
    "not_number": N_("Expected a whole number of up to nine digits."),
    "ambiguous_number": N_("%(piece)s may or may not mean thousands. Write it without the point."),
    "not_flag": N_("Expected true or false."),
    "not_date": N_("Expected a date like 2026-12-24."),
    "too_many": N_("The limit here is %(limit)s items."),
    "too_long": N_("The limit here is %(limit)s characters."),
    "needs_format_2": N_("“%(piece)s” needs format 2. Change the format at the top of the file."),
}
