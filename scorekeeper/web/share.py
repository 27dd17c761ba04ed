"""Inviting the other phones."""

from urllib.parse import urlsplit

import segno
from flask import current_app, render_template, request, url_for
from markupsafe import Markup

from ..hosting.network import is_local, origin, reachable_host
from .context import match_blueprint, phone, row, state

bp = match_blueprint("share")
blueprints = [bp]


@bp.get("/share")
def invite() -> str:
    address, reachable = _address()
    return render_template(
        "share.html",
        setup=state().setup,
        phone=phone(),
        link=address + url_for("sheet.show"),
        watch_link=address + url_for("watch.show", watch_token=row().watch_token),
        reachable=reachable,
        qr_code=_qr_code,
    )


def _address() -> tuple[str, bool]:
    """The address in use, unless it is one like localhost that would lead a phone to itself."""
    if not is_local(urlsplit(request.host_url).hostname or "localhost"):
        return request.host_url.rstrip("/"), True
    if host := reachable_host(current_app.config["LISTENING_ON"]):
        return origin(host, urlsplit(request.host_url).port or 80), True
    return request.host_url.rstrip("/"), False


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr"))
