"""Inviting the other phones."""

from urllib.parse import urlsplit

import segno
from flask import current_app, render_template, request, url_for
from markupsafe import Markup

from ..hosting.network import is_local, origin, reachable_hosts
from .context import match_blueprint, row
from .introducing import introductions

bp = match_blueprint("share")
blueprints = [bp]


@bp.get("/share")
def invite() -> str:
    address, reachable, other_hosts = _address()
    return render_template(
        "share.html",
        introductions=introductions(),
        link=address + url_for("sheet.show"),
        watch_link=address + url_for("watch.show", watch_token=row().watch_token),
        reachable=reachable,
        other_hosts=other_hosts,
        qr_code=_qr_code,
    )


def _address() -> tuple[str, bool, list[str]]:
    """Where the links lead, whether a phone can get there, and this computer's other addresses."""
    in_use = urlsplit(request.host_url)
    host = in_use.hostname or "localhost"
    own = reachable_hosts(current_app.config["LISTENING_ON"])
    # A name or a proxy's address works as it is, and its visitors need not learn the computer's own.
    if not own or not (is_local(host) or host in own):
        return request.host_url.rstrip("/"), not is_local(host), []
    # One like localhost would lead a phone to itself.
    chosen = next(each for each in (request.args.get("address", ""), host, own[0]) if each in own)
    address = request.host_url.rstrip("/") if chosen == host else origin(chosen, in_use.port or 80)
    return address, True, [each for each in own if each != chosen]


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr"))
