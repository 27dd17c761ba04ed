"""Joins a script with its modules, and a stylesheet with its parts, so that the app needs no build step.

Scripts keep to named imports and exports at the start of a line, with no circles.
They nest no template strings, which the minifier cannot follow.
"""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote

from rcssmin import cssmin
from rjsmin import jsmin

Read = Callable[[str], str]

_IMPORT = re.compile(r'^import (?:(?:\* as (\w+)|(\{[^}]*\})) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_UNJOINED = re.compile(r"^(?:import|export(?! \{\};))\b.*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'@import "([^"]+)";')
_DRAWING = re.compile(r"url\(([\w./-]+\.svg)\)")


def join_script(name: str, read: Read) -> str:
    """Each module runs once, after those that it imports, in a scope of its own."""
    modules: dict[str, str] = {}

    def variable(module: str) -> str:
        return f"${list(modules).index(module)}"

    def add(module: str, importers: tuple[str, ...]) -> None:
        if module in importers:
            raise ValueError(f"{module} imports itself, through {importers[-1]}")

        def link(found: re.Match[str]) -> str:
            other = _beside(module, found[3])
            if other not in modules:
                add(other, (*importers, module))
            names = found[1] or re.sub(r"\s+as\s+", ":", found[2] or "")
            return f"const {names}={variable(other)};" if names else ""

        source = _IMPORT.sub(link, read(module))
        exported = ",".join(found[2] for found in _EXPORT.finditer(source))
        source = _EXPORT.sub(r"\1", source)
        if line := _UNJOINED.search(source):
            raise ValueError(f"{module} cannot be joined: {line[0]}")
        modules[module] = f"(()=>{{{source}\nreturn{{{exported}}}}})()" if importers else source

    add(name, ())
    own = modules.pop(name)
    return str(jsmin("".join(f"const {variable(module)}={code};" for module, code in modules.items()) + own))


def join_styles(name: str, read: Read) -> str:
    def drawing(found: re.Match[str]) -> str:
        svg = quote(read(_beside(name, found[1])).strip(), safe=" =/:")
        return f'url("data:image/svg+xml,{svg}")'

    styles = _DRAWING.sub(drawing, cssmin(read(name)).replace('@import"', '@import "'))
    return _STYLE_IMPORT.sub(lambda found: join_styles(_beside(name, found[1]), read), styles)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
