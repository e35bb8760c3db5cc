"""Which files are a bot's own.

A bot with a folder to itself owns the folder. In a folder that it shares, with rivals or with
whatever its user keeps there, it owns what its code imports or names.
"""

import ast
import os
import re
import tempfile
import warnings
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import attrs

from .source import Source, is_installed

MAX_FILES = 10_000
MAX_BYTES = 500_000_000
RESULTS_FILE = "results.sqlite"  # A folder that holds one is a tournament's, and never a bot's.

_JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts")
_SCRIPTS = (*_JAVASCRIPT, ".py", ".rb", ".lua", ".pl", ".php", ".sh")
_PROGRAMS = (*_SCRIPTS, ".jar", ".wasm")
_MOST_SCRIPT_BYTES = 2_000_000
# The second group marks a file that is only written, as in open("diary.txt", "a").
_QUOTED = re.compile(r"""(?=["'`]([^"'`\n\0]{1,200})["'`](\s*,\s*["'][wax][bt]?["'])?)""")


@attrs.define
class OwnFiles:
    files: set[Path] = attrs.Factory(set)
    code: set[Path] = attrs.Factory(set)  # Its programs, and the modules that they import.
    borrowed: set[Path] = attrs.Factory(set)  # What it names in a folder that is not its own.
    withheld: set[Path] = attrs.Factory(set)  # What it names that is private.
    too_big: set[Path] = attrs.Factory(set)  # What would take it past the limits.


def own_files(source: Source, private: Collection[Path] = (), confined: bool = False) -> OwnFiles:
    """`private` is rivals' files and results. A confined bot has nothing outside its folder."""
    return _FileSearch(source, set(private) - set(source.entries), confined).run()


def own_folders(source: Source, private: Collection[Path]) -> list[Path]:
    """The folders of its entries that hold nothing that is known to be somebody else's."""
    home = Path.home().resolve()
    others = {source.cwd, home, Path(tempfile.gettempdir()).resolve(), *private}
    others -= set(source.entries)
    shared = others.union(*(path.parents for path in others))
    programs = [each for each in source.entries if is_program(each)]
    return [
        folder
        for folder in dict.fromkeys(each.parent for each in programs)
        # ~/Downloads is no bot's, unless it is entered from the home folder like any subfolder.
        if folder not in shared and (folder.parent != home or source.cwd == home)
        if not is_installed(folder / "any.py", source.cwd)
    ]


def is_program(path: Path) -> bool:
    return os.path.isfile(path) and (path.suffix.lower() in _PROGRAMS or os.access(path, os.X_OK))


class _FileSearch:
    def __init__(self, source: Source, private: set[Path], confined: bool) -> None:
        self._source, self._private, self._confined = source, private, confined
        self._own_folders = own_folders(source, private)
        self._found, self._bytes = OwnFiles(), 0
        self._seen: set[Path] = set()

    def run(self) -> OwnFiles:
        for entry in self._source.entries:
            self._add(entry, entry.parent, is_code=is_program(entry) or os.path.isdir(entry))
        self._found.borrowed -= set(self._source.entries)
        for folder in self._own_folders:
            self._add_files(folder)
        return self._found

    def _add(self, path: Path, folder: Path, is_code: bool) -> None:
        """Add a file or a folder, and all that the scripts in it name."""
        if path in self._seen:
            return
        self._seen.add(path)
        files = self._add_files(path)
        if files and not any(map(path.is_relative_to, self._own_folders)):
            self._found.borrowed.add(path)
        if is_code:
            self._found.code.update(filter(is_program, files))
        if is_installed(path, self._source.cwd) or path.name == "node_modules":
            return
        for script in [each for each in files if each.suffix.lower() in _SCRIPTS]:
            for module in _imports(script, folder):
                self._add_named(module, folder, is_code=True)
            if not (self._confined and folder == Path.home().resolve()):
                for named in _quoted_paths(script, (script.parent, folder, self._source.cwd)):
                    self._add_named(named, folder, is_code=False)

    def _add_named(self, path: Path, folder: Path, is_code: bool) -> None:
        places = [folder] if self._confined else [folder, self._source.cwd]
        inside = [path.relative_to(place) for place in places if place in path.parents]
        is_hidden = not inside or any(part.startswith(".") for part in inside[0].parts)
        if is_hidden or path.resolve() != path:
            return
        if any(map(self._is_private, (path, *path.parents[: len(inside[0].parts) - 1]))):
            self._found.withheld.add(path)
        else:
            self._add(path, folder, is_code)

    def _is_private(self, path: Path) -> bool:
        is_results = path.name.startswith(RESULTS_FILE) or os.path.exists(path / RESULTS_FILE)
        return is_results or path in self._private

    def _add_files(self, top: Path) -> list[Path]:
        """All or, if they would pass the limits, none."""
        files, size = [], self._bytes
        for file in self._walk(top):
            if file not in self._found.files:
                size += file.stat().st_size
            files.append(file)
            if size > MAX_BYTES or len(files) > MAX_FILES:
                self._found.too_big.add(top)
                return []
        self._found.files.update(files)
        self._bytes = size
        return files

    def _walk(self, top: Path) -> Iterator[Path]:
        if os.path.isfile(top):
            yield top
        for parent, folders, names in os.walk(top):
            folders[:] = [name for name in folders if self._belongs(Path(parent, name), top)]
            files = (Path(parent, name) for name in names)
            yield from (each for each in files if os.path.isfile(each) and self._belongs(each, top))

    def _belongs(self, path: Path, top: Path) -> bool:
        if path.name.startswith(".") or path.name == "__pycache__" or self._is_private(path):
            return False
        if path.is_symlink() and not path.resolve().is_relative_to(top):
            return False
        return not os.path.exists(path / "pyvenv.cfg")


def _text_of(script: Path) -> bytes:
    with suppress(OSError), script.open("rb") as file:
        return file.read(_MOST_SCRIPT_BYTES)
    return b""


def _imports(script: Path, folder: Path) -> Iterator[Path]:
    """Nothing, if it isn't sound Python. Saying what is wrong with it is for whoever runs it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(_text_of(script))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    for top in dict.fromkeys(module.partition(".")[0] for module in modules if module):
        yield from folder.glob(f"{top}.*so")
        if os.path.isfile(folder / f"{top}.py"):
            yield folder / f"{top}.py"
        elif top != "sixgun" and os.path.isdir(folder / top):
            yield folder / top


def _quoted_paths(script: Path, folders: Collection[Path]) -> Iterator[Path]:
    found = _QUOTED.findall(_text_of(script).decode(errors="surrogateescape"))
    texts = [text for text, is_output in found if not is_output]
    if script.suffix.lower() in _JAVASCRIPT:
        texts += ["package.json", "node_modules"]
    for text in dict.fromkeys(texts):
        spellings = [text, text.lstrip("/")]  # The second is for HERE + "/data".
        spellings += [text + script.suffix]  # As in require("./aim").
        if text.startswith(".") and "/" not in text:  # As in with_suffix(".json").
            spellings.append(script.stem + text)
        if "/" in text:  # As in f"data/{n}.txt".
            spellings.append(re.split(r"/[^/]*[{$%*]|/$", text)[0].lstrip("/"))
        for folder in dict.fromkeys(folders):
            paths = (os.path.normpath(os.path.join(folder, each)) for each in set(spellings))
            yield from map(Path, filter(os.path.exists, paths))
