"""A snapshot: the copy of a bot's one file or one folder that a tournament or a cluster plays.

Each file is kept at its whole path under one root, so paths between them hold.
"""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import attrs

from sixgun.engine import InputError
from sixgun.engine.errors import SystemFailure

from .own_files import OwnFiles, own_files
from .source import Source

GIVE_IT_A_FOLDER = (
    "A loose file is given no other. If it needs more, give it a folder of its own, "
    "with those files in it."
)
# As Python, Node.js, Ruby, Perl, Java, Lua and the system itself put it.
_MISSING_FILE = re.compile(
    "no such file|permission denied|no module named|cannot find|cannot load such|can't locate"
    "|not ?found|does not exist|(?:cannot|can't|unable to) open",
    re.IGNORECASE,
)
_LEAST_FREE_BYTES = 64_000_000


@attrs.frozen
class Snapshot:
    source: Source
    root: Path
    own: OwnFiles
    confined: bool
    private: frozenset[Path]  # What a confined bot must not reach.
    is_remote: bool = False  # The real files are on another machine.

    def copy_of(self, path: Path) -> Path:
        return under(self.root, path)

    def digest_of(self, path: Path) -> str:
        with self.copy_of(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def needs_a_folder(self, errors: Iterable[str]) -> bool:
        return self.own.is_loose and any(map(_MISSING_FILE.search, errors))


def under(root: Path, path: Path) -> Path:
    return root.joinpath(*path.parts[1:])


@contextmanager
def temporary_root() -> Iterator[Path]:
    """An empty folder for a snapshot. Scratch folders are made beside it, and go with it."""
    with copying():
        folder = Path(tempfile.mkdtemp(prefix="sixgun-")).resolve()
    try:
        yield folder / "files"
    finally:
        remove(folder)


def remove(folder: Path) -> None:
    with suppress(OSError, RecursionError):  # What a bot has made can't stop the run.
        for parent, folders, _ in os.walk(folder):
            for each in [Path(parent, name) for name in folders]:
                if not each.is_symlink() and not os.access(each, os.R_OK | os.W_OK | os.X_OK):
                    each.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def copying() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.args[0][0][-1] if isinstance(error, shutil.Error) else error.strerror
        raise SystemFailure(f"can't copy a bot's files to the temporary folder: {reason}") from None


def check_room() -> None:
    """A bot that crashes while the temporary folder is full may well have crashed for that."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise SystemFailure(
            f"a bot crashed while the temporary folder, {folder}, was all but full; "
            "make room there, or set TMPDIR"
        )


@contextmanager
def take_snapshot(
    source: Source, private: Collection[Path] = (), confined: bool = False
) -> Iterator[Snapshot]:
    with temporary_root() as root:
        for entry in source.entries:
            if not os.access(entry, os.R_OK):
                raise InputError(f"{entry}: it can't be read")
        own = own_files(source, private)
        with copying():
            under(root, source.cwd).mkdir(parents=True)
            for file in own.files:
                under(root, file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, under(root, file))
        yield Snapshot(source, root, own, confined, frozenset(private))
