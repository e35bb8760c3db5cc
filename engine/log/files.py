"""Opening a file for a log. All that it may replace is the log of a bots' fight that is over."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

from ..errors import InputError
from ..events import Fault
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
    with writing(path):
        file = _open_to_append(path)
    try:
        with writing(path):
            # A pipe or a device has nothing to lose, and may be shared.
            if S_ISREG(os.fstat(file.fileno()).st_mode):
                if not try_lock(file.fileno()):
                    raise Occupied(path, "is being written by another fight")
                if os.fstat(file.fileno()).st_size:
                    _check_replaceable(path)
                    file.truncate(0)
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
