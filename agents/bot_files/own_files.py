"""Which files are a bot's own.

A bot with a folder to itself owns the folder. In a folder that it shares, with rivals or with
whatever its user keeps there, it owns what its code imports or names.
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
    borrowed: set[Path] = attrs.Factory(set)  # What it names in a folder that is not its own.
    withheld: set[Path] = attrs.Factory(set)  # What it names, and is not given.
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

    def is_its_own(folder: Path) -> bool:
        # ~/Downloads is no bot's, unless it is entered from the home folder like any subfolder.
        is_personal = folder.parent == home != source.cwd
        return not (folder in shared or is_personal or is_installed(folder / "any.py", source.cwd))

    folders = []
    for folder in [each.parent for each in source.entries if is_program(each)]:
        while _is_part_of_a_project(folder) and is_its_own(folder.parent):
            folder = folder.parent
        folders.append(folder)
    return list(filter(is_its_own, dict.fromkeys(folders)))


def _is_part_of_a_project(folder: Path) -> bool:
    return folder.name in _CODE_FOLDERS or os.path.exists(folder / "__init__.py")


def is_clutter(path: Path) -> bool:
    """Hidden, or left there by a file manager, an office program or Python."""
    return path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER


def is_program(path: Path) -> bool:
    return os.path.isfile(path) and (path.suffix.lower() in _PROGRAMS or os.access(path, os.X_OK))


class _FileSearch:
    def __init__(self, source: Source, private: set[Path], confined: bool) -> None:
        self._source, self._private, self._confined = source, private, confined
        self._own_folders = own_folders(source, private)
        self._found, self._bytes = OwnFiles(), 0
        self._seen: set[Path] = set()

    def run(self) -> OwnFiles:
        if self._source.home is not None:
            for path in self._source.home:
                self._found.code.update(filter(is_program, self._add_files(path)))
            return self._found
        for entry in self._source.entries:
            self._add(entry, entry.parent, is_code=is_program(entry) or os.path.isdir(entry))
        self._found.borrowed -= set(self._source.entries)
        for folder in self._own_folders:
            self._add_files(folder)
        self._found.withheld -= self._found.files
        return self._found

    def _add(self, path: Path, folder: Path, is_code: bool) -> None:
        """Add a file or a folder, and all that the scripts in it name."""
        if path in self._seen:
            return
        self._seen.add(path)
        files = self._add_files(path)
        if files and not self._is_in_its_own_folder(path):
            self._found.borrowed.add(path)
        if is_code:
            self._found.code.update(filter(is_program, files))
        if is_installed(path, self._source.cwd) or path.name == "node_modules":
            return
        for script in [each for each in files if each.suffix.lower() in _SCRIPTS]:
            for module in imported_paths(script, import_path(script, folder, self._source.cwd)):
                self._add_named(module, folder, is_code=True)
            if not (self._confined and folder == Path.home().resolve()):
                self._add_quoted(script, folder)
            if script.suffix.lower() in _JAVASCRIPT:
                self._add_node_modules(script)

    def _add_quoted(self, script: Path, folder: Path) -> None:
        folders = (script.parent, folder, self._source.cwd)
        for named in quoted_paths(script, folders):
            self._add_named(named, folder, is_code=False)
        for matched in matched_paths(script, folders):
            if not self._confined or self._is_in_its_own_folder(matched):
                self._add_named(matched, folder, is_code=False)
            else:  # A stranger's pattern could match anything that the organiser keeps there.
                self._found.withheld.add(matched)

    def _add_node_modules(self, script: Path) -> None:
        """Node.js looks for these in every folder above a script."""
        for folder in script.parents:
            if folder == script.parent or folder.is_relative_to(self._source.cwd):
                for path in (folder / "package.json", folder / "node_modules"):
                    if os.path.exists(path):
                        self._add(path, folder, is_code=False)

    def _is_in_its_own_folder(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._own_folders))

    def _add_named(self, path: Path, folder: Path, is_code: bool) -> None:
        places = [*self._own_folders, folder]
        if not self._confined:
            places += [self._source.cwd, *([path.parent] if is_code else [])]
        place = next((each for each in places if each in path.parents), None)
        if place is None:
            if is_code:
                self._found.withheld.add(path)
            return
        steps = [path, *(each for each in path.parents if place in each.parents)]
        is_hidden = any(step.name.startswith(".") for step in steps)
        is_not_for_a_stranger = is_hidden and not self._is_in_its_own_folder(path)
        if (
            path.resolve() != path
            or any(map(self._is_private, steps))
            or (self._confined and is_not_for_a_stranger)
        ):
            self._found.withheld.add(path)
        elif not (is_hidden and os.path.isdir(path)):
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
