"""Which files are a bot's own.

A bot with a folder to itself owns the folder. In a folder that it shares, with rivals or with
whatever its user keeps there, a confined bot owns only its one file. Any other can read the rest
anyway, and also owns what its code imports or names.
"""

import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import attrs

from .mentions import import_path, imported_paths, matched_paths, quoted_paths
from .source import Source, is_installed

MAX_FILES = 10_000
MAX_BYTES = 500_000_000
RESULTS_FILE = "results.sqlite"  # A folder that holds one is a tournament's, and never a bot's.

_JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts")
_SCRIPTS = (*_JAVASCRIPT, ".py", ".rb", ".lua", ".pl", ".php", ".sh")
_PROGRAMS = (*_SCRIPTS, ".jar", ".wasm")
_CODE_FOLDERS = ("src", "source", "lib", "bin", "app", "build", "dist", "target", "release")
_CLUTTER = ("thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini", "icon\r", "__pycache__")
_LOG_START = b'{"event":"encounter_started"'


@attrs.define
class OwnFiles:
    files: set[Path] = attrs.Factory(set)
    code: set[Path] = attrs.Factory(set)  # Its programs, and the modules that they import.
    too_big: set[Path] = attrs.Factory(set)  # What would take it past the limits.
    is_loose: bool = False  # Its code was given without the folder that it is in.


def own_files(source: Source, private: Collection[Path] = (), confined: bool = False) -> OwnFiles:
    """`private` is rivals' files and results."""
    private = set(private) - set(source.entries)
    if source.home is not None:
        return _FileSearch(source, private).only(source.home)
    guessed = _FileSearch(source, private).guess()
    if not confined:
        return guessed
    folders = own_folders(source, private)
    loose = [each for each in source.entries if not any(map(each.is_relative_to, folders))]
    given = _FileSearch(source, private).only([*folders, *loose])
    # A stored tournament knows a bot seated with --agent by the modules that it imports.
    return attrs.evolve(given, code=guessed.code & given.files)


def own_folders(source: Source, private: Collection[Path]) -> list[Path]:
    """The folders of its entries that hold nothing that is known to be somebody else's."""
    others = set(private) - set(source.entries)
    folders = []
    for folder in [each.parent for each in source.entries if is_program(each)]:
        while _is_part_of_a_project(folder) and is_own_folder(folder.parent, source.cwd, others):
            folder = folder.parent
        folders.append(folder)
    return [each for each in dict.fromkeys(folders) if is_own_folder(each, source.cwd, others)]


def is_own_folder(folder: Path, cwd: Path, others: Collection[Path]) -> bool:
    """Whether an agent whose file is in this folder has it to itself. `others` are not its own."""
    home = Path.home().resolve()
    shared = (cwd, home, Path(tempfile.gettempdir()).resolve(), *others)
    if any(each.is_relative_to(folder) for each in shared):
        return False
    # ~/Downloads is no bot's, unless it is entered from the home folder like any subfolder.
    is_personal = folder.parent == home and cwd != home
    return not (is_personal or is_installed(folder / "any.py", cwd))


def _is_part_of_a_project(folder: Path) -> bool:
    return folder.name in _CODE_FOLDERS or os.path.exists(folder / "__init__.py")


def is_clutter(path: Path) -> bool:
    """Hidden, or left there by a file manager, an office program or Python."""
    return path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER


def is_program(path: Path) -> bool:
    return os.path.isfile(path) and (path.suffix.lower() in _PROGRAMS or os.access(path, os.X_OK))


class _FileSearch:
    def __init__(self, source: Source, private: set[Path]) -> None:
        self._source, self._private = source, private
        self._own_folders: list[Path] = []
        self._found, self._bytes = OwnFiles(), 0
        self._seen: set[Path] = set()

    def only(self, paths: Collection[Path]) -> OwnFiles:
        """These files and folders, whatever the code in them says."""
        for path in paths:
            self._found.code.update(filter(is_program, self._add_files(path)))
        self._found.is_loose = any(map(is_program, paths)) or not any(map(os.path.isdir, paths))
        return self._found

    def guess(self) -> OwnFiles:
        self._own_folders = own_folders(self._source, self._private)
        for entry in self._source.entries:
            self._add(entry, entry.parent, is_code=is_program(entry) or os.path.isdir(entry))
        for folder in self._own_folders:
            self._add_files(folder)
        return self._found

    def _add(self, path: Path, folder: Path, is_code: bool) -> None:
        """Add a file or a folder, and all that the scripts in it name."""
        if path in self._seen:
            return
        self._seen.add(path)
        files = self._add_files(path)
        if is_code:
            self._found.code.update(filter(is_program, files))
        if is_installed(path, self._source.cwd) or path.name == "node_modules":
            return
        for script in [each for each in files if each.suffix.lower() in _SCRIPTS]:
            for module in imported_paths(script, import_path(script, folder, self._source.cwd)):
                self._add_named(module, folder, is_code=True)
            self._add_quoted(script, folder)
            if script.suffix.lower() in _JAVASCRIPT:
                self._add_node_modules(script)

    def _add_quoted(self, script: Path, folder: Path) -> None:
        folders = (script.parent, folder, self._source.cwd)
        for named in (*quoted_paths(script, folders), *matched_paths(script, folders)):
            self._add_named(named, folder, is_code=False)

    def _add_node_modules(self, script: Path) -> None:
        """Node.js looks for these in every folder above a script."""
        for folder in script.parents:
            if folder == script.parent or folder.is_relative_to(self._source.cwd):
                for path in (folder / "package.json", folder / "node_modules"):
                    if os.path.exists(path):
                        self._add(path, folder, is_code=False)

    def _add_named(self, path: Path, folder: Path, is_code: bool) -> None:
        places = [*self._own_folders, folder, self._source.cwd, *([path.parent] if is_code else [])]
        place = next((each for each in places if each in path.parents), None)
        if place is None:
            return
        steps = [path, *(each for each in path.parents if place in each.parents)]
        if path.resolve() != path or any(map(self._is_private, steps)):
            return
        is_hidden = any(step.name.startswith(".") for step in steps)
        if not (is_hidden and os.path.isdir(path)):
            self._add(path, folder, is_code)

    def _is_private(self, path: Path) -> bool:
        is_results = path.name.startswith(RESULTS_FILE) or os.path.exists(path / RESULTS_FILE)
        return is_results or path in self._private or _is_a_log(path)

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
        if is_clutter(path) or self._is_private(path):
            return False
        if path.is_symlink() and not path.resolve().is_relative_to(top):
            return False
        return not os.path.exists(path / "pyvenv.cfg")


def _is_a_log(path: Path) -> bool:
    if path.suffix == ".jsonl" and os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(_LOG_START)) == _LOG_START
    return False
