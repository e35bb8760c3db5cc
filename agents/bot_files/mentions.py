"""The files that a script mentions, found by reading it and never by running it."""

import ast
import os
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

_MOST_SCRIPT_BYTES = 2_000_000
# The second group marks a file that is only written, as in open("diary.txt", "a").
_QUOTED = re.compile(r"""(?=["'`]([^"'`\n\0]{1,200})["'`](\s*,\s*["'][wax][bt]?["'])?)""")


def import_path(script: Path, folder: Path, cwd: Path) -> list[Path]:
    """A script that changes `sys.path` is taken to add a folder near its own."""
    if b"sys.path" not in _text_of(script):
        return [folder]
    nearby = [folder, *folder.parents[:2], cwd]
    return [*nearby, *(each for each in quoted_paths(script, nearby) if each.is_dir())]


def _text_of(script: Path) -> bytes:
    with suppress(OSError), script.open("rb") as file:
        return file.read(_MOST_SCRIPT_BYTES)
    return b""


def imported_paths(script: Path, folders: Iterable[Path]) -> Iterator[Path]:
    """Nothing, if it isn't sound Python. Saying what is wrong with it is for whoever runs it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(_text_of(script))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    tops = dict.fromkeys(module.partition(".")[0] for module in modules if module)
    for top, folder in product(tops, dict.fromkeys(folders)):
        yield from folder.glob(f"{top}.*so")
        if os.path.isfile(folder / f"{top}.py"):
            yield folder / f"{top}.py"
        elif top != "sixgun" and os.path.isdir(folder / top):
            yield folder / top


def _quoted_texts(script: Path) -> list[str]:
    found = _QUOTED.findall(_text_of(script).decode(errors="surrogateescape"))
    return list(dict.fromkeys(text for text, is_output in found if not is_output))


def matched_paths(script: Path, folders: Collection[Path]) -> Iterator[Path]:
    """What a pattern such as "*.weights" or f"net{n}.json" matches."""
    for text in _quoted_texts(script):
        pattern = re.sub(r"\{[^{}]*\}|%[sd]", "*", text)
        if re.fullmatch(r"[\w-]*\*[\w-]*\.\w+", pattern):
            for folder in dict.fromkeys(folders):
                yield from folder.glob(pattern)


def quoted_paths(script: Path, folders: Collection[Path]) -> Iterator[Path]:
    for text in _quoted_texts(script):
        spellings = [text, text.lstrip("/")]  # The second is for HERE + "/data".
        spellings += [text + script.suffix]  # As in require("./aim").
        if text.startswith(".") and "/" not in text:  # As in with_suffix(".json").
            spellings.append(script.stem + text)
        if "/" in text:  # As in f"data/{n}.txt".
            spellings.append(re.split(r"/[^/]*[{$%*]|/$", text)[0].lstrip("/"))
        for folder in dict.fromkeys(folders):
            paths = (os.path.normpath(os.path.join(folder, each)) for each in set(spellings))
            yield from map(Path, filter(os.path.exists, paths))
