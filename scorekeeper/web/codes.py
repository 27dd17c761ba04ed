"""Links as other phones can open them, and their QR codes."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from markupsafe import Markup

from ..hosting.network import is_local, origin, reachable_hosts


@dataclass(frozen=True)
class Code:
    link: str
    picture: Markup


@dataclass(frozen=True)
class Address:
    origin: str
    reachable: bool  # by a phone
    others: list[str]  # this computer's other addresses

    def code(self, path: str) -> Code:
        link = self.origin + path
        svg = segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr")
        return Code(link, Markup(svg))


def address() -> Address:
    in_use = urlsplit(request.host_url)
    host = in_use.hostname or "localhost"
    own = reachable_hosts(current_app.config["LISTENING_ON"])
    # A name or a proxy's address works as it is, and its visitors need not learn the computer's own.
    if not own or not (is_local(host) or host in own):
        return Address(request.host_url.rstrip("/"), not is_local(host), [])
    # One like localhost would lead a phone to itself.
    chosen = next(each for each in (request.args.get("address", ""), host, own[0]) if each in own)
    link = request.host_url.rstrip("/") if chosen == host else origin(chosen, in_use.port or 80)
    return Address(link, True, [each for each in own if each != chosen])
