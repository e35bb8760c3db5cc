"""A snapshot: a copy of a bot's own files, which it plays from while the real ones are edited.

Each file is kept at its whole path under one root, so paths between them hold. Unless the bot is
confined, everything else is reached through links, and what it writes is put back at the end.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import attrs

from sixgun.engine import InputError
from sixgun.engine.errors import SystemFailure

from ..console import warn
from .own_files import OwnFiles, own_files
from .source import Source

_CACHES = "__pycache__"
_LEAST_FREE_BYTES = 64_000_000

_Stamp = tuple[int, int]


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
        taken_at, own = time.time_ns(), own_files(source, private, confined)
        for entry in source.entries:
            if not os.access(entry, os.R_OK):
                raise InputError(f"{entry}: it can't be read")
        own.files = {file for file in own.files if os.access(file, os.R_OK)}
        own.code &= own.files
        with copying():
            stamps = _copy(own.files, root)
            under(root, source.cwd).mkdir(parents=True, exist_ok=True)
            if not confined:
                _link_the_rest(root)
        try:
            yield Snapshot(source, root, own, confined, frozenset(private))
        finally:
            if not confined:
                _write_back(root, stamps, taken_at)


def _copy(files: Collection[Path], root: Path) -> dict[Path, _Stamp | None]:
    for file in files:
        under(root, file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, under(root, file))
    return {file: _stamp(under(root, file)) for file in files}


def _folders(root: Path) -> Iterator[tuple[Path, Path, list[str]]]:
    """Each folder of the snapshot, the real one, and the names in it."""
    for parent, folders, files in os.walk(root):
        names = [*folders, *files]
        folders[:] = [name for name in folders if name != _CACHES]
        yield Path(parent), Path(os.sep, os.path.relpath(parent, root)), names


def _link_the_rest(root: Path) -> None:
    for folder, real, names in list(_folders(root)):
        with suppress(PermissionError):
            for name in set(os.listdir(real)) - {*names, _CACHES}:
                os.symlink(real / name, folder / name)


def _stamp(path: Path) -> _Stamp | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _write_back(root: Path, stamps: dict[Path, _Stamp | None], taken_at: int) -> None:
    """Put what the bot wrote beside its code where it meant to, but never over a newer file."""
    for folder, real_folder, names in _folders(root):
        for name in names:
            copy, real = folder / name, real_folder / name
            if copy.is_symlink() or not copy.is_file() or _stamp(copy) == stamps.get(real):
                continue
            now = _stamp(real)
            is_edited = now and (now != stamps[real] if real in stamps else now[0] > taken_at)
            try:
                real_folder.mkdir(parents=True, exist_ok=True)
                if is_edited:
                    real = _beside(real)
                shutil.copy2(copy, real)
            except OSError as error:
                warn(f"sixgun: {real}: what the bot wrote can't be kept: {error.strerror}")


def _beside(path: Path) -> Path:
    descriptor, name = tempfile.mkstemp(path.suffix, f"{path.stem}.from-bot-", path.parent)
    os.close(descriptor)
    warn(f"sixgun: {path} was written by somebody else meanwhile, so the bot's is {name}")
    return Path(name)
