"""Joins a script with its modules, and a stylesheet with its parts, so that the app needs no build step.

Scripts keep to named imports and exports at the start of a line, with no circles. They name nothing at their
top level after a global, and nest no template strings, which the minifier cannot follow.
"""

import posixpath
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from urllib.parse import quote

from rcssmin import cssmin
from rjsmin import jsmin

Read = Callable[[str], str]

_IMPORT = re.compile(r'^import (?:(?:\* as (\w+)|(\{[^}]*\})) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_UNJOINED = re.compile(r"^(?:import|export(?! \{\};))\b.*", re.MULTILINE)
_DECLARED = re.compile(r"^(?:const|let|class|function|async function) ([\w$]+|[{[][^=]*)", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'@import "([^"]+)";')
_DRAWING = re.compile(r"url\(([\w./-]+\.svg)\)")


@dataclass(frozen=True)
class _Module:
    code: str  # without its imports, and without the word `export`
    imports: list[tuple[str, str]]  # another module, and what is taken from it, as the left side of a `const`
    exports: list[str]


def join_script(name: str, read: Read) -> str:
    """Each module runs once, after those that it imports."""
    modules: dict[str, _Module] = {}
    _collect(name, read, modules, ())
    if _can_share_a_scope(modules.values()):
        return str(jsmin("\n".join(module.code for module in modules.values())))
    variables = {module: f"${position}" for position, module in enumerate(modules)}
    joined = ""
    for path, module in modules.items():
        taken = "".join(f"const {names}={variables[other]};" for other, names in module.imports if names)
        joined += (
            f"const {variables[path]}=(()=>{{{taken}{module.code}\nreturn{{{','.join(module.exports)}}}}})();"
        )
    return str(jsmin(joined))


def _collect(name: str, read: Read, modules: dict[str, _Module], importers: tuple[str, ...]) -> None:
    if name in importers:
        raise ValueError(f"{name} imports itself, through {importers[-1]}")
    source = read(name)
    imports = [
        (_beside(name, path), whole or re.sub(r"\s+as\s+", ":", named))
        for whole, named, path in _IMPORT.findall(source)
    ]
    code = _EXPORT.sub(r"\1", _IMPORT.sub("", source))
    if line := _UNJOINED.search(code):
        raise ValueError(f"{name} cannot be joined: {line[0]}")
    for other, _ in imports:
        if other not in modules:
            _collect(other, read, modules, (*importers, name))
    modules[name] = _Module(code, imports, [exported for _, exported in _EXPORT.findall(source)])


def _can_share_a_scope(modules: Collection[_Module]) -> bool:
    """That saves a twentieth of the weight. No name may be declared twice, or imported under another."""
    taken = [names for module in modules for _, names in module.imports if names]
    declared = [
        name
        for module in modules
        for names in _DECLARED.findall(module.code)
        for name in re.findall(r"[\w$]+", names)
    ]
    return len(set(declared)) == len(declared) and all(
        names[0] == "{" and ":" not in names for names in taken
    )


def join_styles(name: str, read: Read) -> str:
    def drawing(found: re.Match[str]) -> str:
        svg = quote(read(_beside(name, found[1])).strip(), safe=" =/:")
        return f'url("data:image/svg+xml,{svg}")'

    styles = _DRAWING.sub(drawing, cssmin(read(name)).replace('@import"', '@import "'))
    return _STYLE_IMPORT.sub(lambda found: join_styles(_beside(name, found[1]), read), styles)


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
