"""Which files are a bot's own: its folder if it has one to itself, and otherwise its one file."""

import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import attrs

from .source import Source, is_installed

MAX_FILES = 10_000
MAX_BYTES = 500_000_000
RESULTS_FILE = "results.sqlite"  # A folder that holds one is a tournament's, and never a bot's.

_SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".py", ".rb", ".lua", ".pl", ".php", ".sh")
_PROGRAMS = (*_SCRIPTS, ".jar", ".wasm")
_CODE_FOLDERS = ("src", "source", "lib", "bin", "app", "build", "dist", "target", "release")
_CLUTTER = ("thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini", "icon\r", "__pycache__")
_LOG_START = b'{"event":"encounter_started"'


@attrs.frozen
class OwnFiles:
    files: set[Path]
    too_big: set[Path]  # What would take it past the limits, and so is left out.
    is_loose: bool  # Its code was given without the folder that it is in.


def own_files(source: Source, private: Collection[Path] = ()) -> OwnFiles:
    """`private` is rivals' files and results."""
    private = set(private) - set(source.entries)
    tops = source.home
    if tops is None:
        folders = own_folders(source, private)
        loose = [each for each in source.entries if not any(map(each.is_relative_to, folders))]
        tops = (*folders, *loose)
    files: set[Path] = set()
    too_big = set()
    for top in tops:
        more = files.union(islice(_walk(top, private), MAX_FILES + 1))
        if len(more) > MAX_FILES or sum(map(os.path.getsize, more)) > MAX_BYTES:
            too_big.add(top)
        else:
            files = more
    is_loose = any(map(is_program, tops)) or not any(map(os.path.isdir, tops))
    return OwnFiles({file for file in files if os.access(file, os.R_OK)}, too_big, is_loose)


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


def _walk(top: Path, private: Collection[Path]) -> Iterator[Path]:
    def belongs(path: Path) -> bool:
        is_results = path.name.startswith(RESULTS_FILE) or os.path.exists(path / RESULTS_FILE)
        if is_clutter(path) or is_results or path in private or _is_a_log(path):
            return False
        if path.is_symlink() and not path.resolve().is_relative_to(top):
            return False
        return not os.path.exists(path / "pyvenv.cfg")

    if os.path.isfile(top):
        yield top
    for parent, folders, names in os.walk(top):
        folders[:] = [name for name in folders if belongs(Path(parent, name))]
        files = (Path(parent, name) for name in names)
        yield from (each for each in files if os.path.isfile(each) and belongs(each))


def _is_a_log(path: Path) -> bool:
    if path.suffix == ".jsonl" and os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(_LOG_START)) == _LOG_START
    return False
