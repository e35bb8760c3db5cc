"""The pages' modules and style sheets, joined for a page that must open from disk.

A browser loads no module from a `file:` address, so each becomes a function in one plain script.
That takes only `import { names } from "./path.js"`, and exports that are named.
"""

import posixpath
import re
from functools import cache
from importlib import import_module
from pathlib import Path

WEB_FOLDER = Path(import_module("sixgun.web").__path__[0])

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:function|const|class) (\w+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"\bexport\{([^}]*)\};")  # A minified library ends with one.
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_COMMENT = re.compile(r"^ *(?:/\*\* @.*\*/|//.*)\n", re.MULTILINE)


@cache
def one_script(entry: str) -> str:
    modules: dict[str, str] = {}
    _add_module(entry, modules)
    return '(() => {\n"use strict";\nconst modules = {};\n' + "".join(modules.values()) + "})();"


@cache
def one_style_sheet(name: str) -> str:
    return _STYLE_IMPORT.sub(lambda it: one_style_sheet(_beside(name, it[1])), _text_of(name))


def _add_module(name: str, modules: dict[str, str]) -> None:
    """Add it after those that it imports."""

    def imported(statement: re.Match[str]) -> str:
        other = _beside(name, statement[2])
        if other not in modules:
            _add_module(other, modules)
        return f'const {{{statement[1]}}} = modules["{other}"];'

    text = _IMPORT.sub(imported, _COMMENT.sub("", _text_of(name)))
    exports = _EXPORT.findall(text)
    for names in _EXPORT_LIST.findall(text):
        exports += [f"{public}: {own}" for own, public in re.findall(r"([\w$]+) as (\w+)", names)]
    body = _EXPORT_LIST.sub("", _EXPORT.sub("", text))
    modules[name] = (
        f'modules["{name}"] = (() => {{\n{body}\nreturn {{{", ".join(exports)}}};\n}})();\n'
    )


def _text_of(name: str) -> str:
    return (WEB_FOLDER / name).read_text(encoding="utf-8")


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
