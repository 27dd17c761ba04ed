"""The phone's date and time. static/clock.js names its zone in a cookie; without it, the host's serves."""

import re
from datetime import date, datetime, tzinfo
from urllib.parse import unquote

from babel.dates import get_timezone
from flask import request

_ZONE_NAME = re.compile(r"[A-Za-z]+(/[\w+-]{1,30}){0,2}", re.ASCII)


def zone() -> tzinfo | None:
    name = unquote(request.cookies.get("zone", ""))
    try:
        return get_timezone(name) if _ZONE_NAME.fullmatch(name) else None
    except (LookupError, OSError, ValueError):
        return None


def today() -> date:
    return datetime.now(zone()).date()
