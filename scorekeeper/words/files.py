"""Why a file cannot be read as a match."""

from ..rules.problems import Problem
from .language import _, one_of


def file_problem_text(problem: Problem) -> str:
    where = problem.params.get("where")
    return f"{where}: {_cause(problem)}" if where else _cause(problem)


def _cause(problem: Problem) -> str:
    p = dict(problem.params)
    p["piece"], p["choices"] = str(p.get("piece", ""))[:50], one_of(p.get("choices", ()))
    match problem.cause:
        case "none":
            return _("Choose a match file first.")
        case "too_big":
            return _("That is over 1 MB, far more than any match needs.")
        case "empty":
            return _("The file is empty.")
        case "encoding":
            return _("The file is not UTF-8 or UTF-16 text. Save it as UTF-8 and try again.")
        case "not_json":
            return _("The file is not valid JSON: see line %(line)s, column %(column)s.", **p)
        case "too_deep":
            return _("The file nests more than %(limit)s levels deep, which no match does.", **p)
        case "not_match":
            return _("This is not a Scorekeeper match file.")
        case "newer_format":
            return _("The file has format %(piece)s, from a newer Scorekeeper. Upgrade to open it.", **p)
        case "missing_key":
            return _("“%(piece)s” is missing.", **p)
        case "repeated_key":
            return _("“%(piece)s” is given twice.", **p)
        case "unknown_key" | "unknown_name":
            return _("“%(piece)s” is not known here. Use %(choices)s.", **p)
        case "entry_shape":
            return _("An entry holds exactly one of these: %(choices)s.", **p)
        case "not_object":
            return _("Expected fields in curly brackets.")
        case "not_list":
            return _("Expected a list in square brackets.")
        case "not_text":
            return _("Expected text in quotes.")
        case "not_number":
            return _("Expected a whole number of up to nine digits.")
        case "ambiguous_number":
            return _("%(piece)s may or may not mean thousands. Write it without the point.", **p)
        case "not_flag":
            return _("Expected true or false.")
        case "not_date":
            return _("Expected a date like 2026-12-24.")
        case "too_many":
            return _("The limit here is %(limit)s items.", **p)
        case "too_long":
            return _("The limit here is %(limit)s characters.", **p)
    raise ValueError(problem.cause)
