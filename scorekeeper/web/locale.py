"""Each phone's language and paper size: its own choice, or else its browser's."""

from urllib.parse import urlencode

from flask import Flask, g, redirect, request, session
from werkzeug import Response

from ..words.language import LANGUAGES

_BY_PRIMARY_TAG = {code[:2]: code for code in LANGUAGES}
_LETTER_COUNTRIES = ("us", "ca", "mx", "cl", "co", "ph")


def init_app(app: Flask) -> None:
    app.before_request(_choose_language)
    app.add_template_global(language_link)


def language_link(code: str) -> str:
    return "?" + urlencode([*_other_arguments(), ("lang", code)])


def usual_paper() -> str:
    country = (request.accept_languages.best or "").lower().rpartition("-")[2]
    return "letter" if country in _LETTER_COUNTRIES and "-" in (request.accept_languages.best or "") else "a4"


def _other_arguments() -> list[tuple[str, str]]:
    return [(name, value) for name, value in request.args.items(multi=True) if name != "lang"]


def _choose_language() -> Response | None:
    if request.endpoint == "static":  # Reading the session would make caches vary by cookie.
        return None
    if request.method == "GET" and request.args.get("lang") in LANGUAGES:
        session["language"] = request.args["lang"]
        # Without the switch in it, the address can be passed to someone who reads another language.
        return redirect(f"{request.base_url}?{urlencode(_other_arguments())}".rstrip("?"))
    if session.get("language") in LANGUAGES:
        g.language = session["language"]
    else:
        wanted = (
            tag.lower().replace("_", "-").partition("-")[0]
            for tag, quality in request.accept_languages
            if quality
        )
        g.language = next((_BY_PRIMARY_TAG[tag] for tag in wanted if tag in _BY_PRIMARY_TAG), "en")
    return None
