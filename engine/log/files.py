"""Opening a file for a log. All that it may replace is the log of a bots' fight that is over."""

import os
import shutil
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

from ..errors import InputError
from ..events import Fault
from ..file_errors import file_errors
from .lock import try_lock
from .names import reserve_beside
from .reader import Log, read_log

_LOG_START = b'{"event":"encounter_started"'
_HEAD_BYTES = 1024


class Occupied(InputError):
    """The file holds a log that must be kept."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return f"{self.path} {self.reason}; choose another name for the log"


def unwritable(path: object, error: OSError) -> InputError:
    return InputError(f"{path}: can't write the log: {error.strerror}")


@contextmanager
def writing(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(path, error) from None


@contextmanager
def open_log(path: Path) -> Iterator[BinaryIO]:
    """An empty file, locked for the block. Raises `Occupied` if the log there must be kept."""
    with _closed_after(path) as file:
        with writing(path):
            if is_regular(file):  # A pipe or a device has nothing to lose, and may be shared.
                if not _lock(file, path):
                    raise Occupied(path, "is being written by another fight")
                if os.fstat(file.fileno()).st_size:
                    _check_replaceable(path)
                    file.truncate(0)
        yield file


@contextmanager
def reopen_log(path: Path) -> Iterator[BinaryIO]:
    """A log that is to be added to, locked for the block."""
    with file_errors(path):
        if not S_ISREG(path.stat().st_mode):
            raise InputError(f"{path}: not a file, so a fight can't be carried on in it")
    with _closed_after(path) as file:
        if not _lock(file, path):
            raise InputError(f"{path} is being written by another match; close that one first")
        yield file


def replace_log(path: Path, old: BinaryIO, content: bytes) -> BinaryIO:
    """Put a new file in the place of a locked log, in one step. The lock passes to the new one."""
    path = path.resolve()
    part = path.with_name(f".{path.name}.part")
    part.unlink(missing_ok=True)  # The lock is ours, so a writer that was killed left it.
    with ExitStack() as on_failure:
        on_failure.callback(part.unlink, missing_ok=True)
        new = on_failure.enter_context(part.open("xb"))
        shutil.copymode(path, part)
        new.write(content)
        new.flush()
        os.fsync(new.fileno())
        try_lock(new.fileno())
        if sys.platform == "win32":  # It has no locks, and renames no file that is open.
            old.close()
            new.close()
            return part.replace(path).open("ab")
        part.replace(path)
        on_failure.pop_all()
    old.close()
    return new


def is_regular(file: BinaryIO) -> bool:
    return S_ISREG(os.fstat(file.fileno()).st_mode)


def _lock(file: BinaryIO, path: Path) -> bool:
    """A file that was replaced since it was opened has no lock, but its writer is still at work."""
    return try_lock(file.fileno()) and os.path.samestat(os.fstat(file.fileno()), path.stat())


@contextmanager
def _closed_after(path: Path) -> Iterator[BinaryIO]:
    with writing(path):
        file = _open_to_append(path)
    try:
        yield file
    finally:
        with suppress(OSError):  # It was flushed, so any failure has been reported.
            file.close()


def _open_to_append(path: Path) -> BinaryIO:
    try:
        return path.open("ab")
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("ab")


def save_log(path: Path, content: bytes) -> Path:
    """Write a whole log here or, if the log here must be kept, beside it. Says where it went."""
    try:
        with open_log(path) as file, writing(path):
            _write_all_or_nothing(file, content)
    except Occupied:
        with writing(path):
            return save_log(reserve_beside(path, "new"), content)
    return path


def _write_all_or_nothing(file: BinaryIO, content: bytes) -> None:
    """Half a log would be kept from then on as an unfinished fight."""
    with open(file.fileno(), "ab", buffering=0, closefd=False) as unbuffered:
        try:
            while content:
                content = content[unbuffered.write(content) :]
        except BaseException:
            unbuffered.truncate(0)
            raise


def _check_replaceable(path: Path) -> None:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    try:
        log = read_log(path)
    except InputError:
        if head.removeprefix(BOM_UTF8).lstrip().startswith(_LOG_START):
            raise Occupied(path, "holds a log that this sixgun can't read") from None
        raise InputError(f"{path}: it exists and is not a log; choose another name") from None
    if "human" in log.header.agents.values():
        raise Occupied(path, "holds a saved game")
    if not (log.is_finished or _ended_at_a_strict_fault(log)):
        raise Occupied(path, "holds an unfinished fight")


def _ended_at_a_strict_fault(log: Log) -> bool:
    """Such a fight is over too: its author mends the bot and runs the same command again."""
    return log.ending is not None and isinstance(log.lines[-2].event, Fault)
