"""Writing events through structlog, one to a line."""

import re
import unicodedata
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import structlog

from ..errors import InputError
from ..events import EncounterEnded, EncounterStarted, RoundStarted
from ..words import fold

_LOG_START = b'{"event":"encounter_started"'
_BOOKENDS = (EncounterStarted, EncounterEnded)
_encode = msgspec.json.Encoder().encode


class LogWriter(structlog.BoundLoggerBase):
    """A listener that writes each event as one line. It never touches structlog's global state."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, processors=[self._render], context={})
        self._file = file
        self._seq = count()
        self._round = 0

    def __call__(self, event: Any) -> None:
        (line,), _ = self._process_event("info", event, {})
        try:
            self._file.write(line)
        except OSError as error:
            raise _unwritable(self._file.name, error) from None

    def flush(self) -> None:
        try:
            self._file.flush()
        except OSError as error:
            raise _unwritable(self._file.name, error) from None

    def _render(self, logger: object, level: str, entry: MutableMapping[str, Any]) -> bytes:
        """The event's own JSON object, with its place in the log added at the end."""
        event = entry["event"]
        if type(event) is RoundStarted:
            self._round = event.round
            place = b',"seq":%d' % next(self._seq)
        else:
            place = b',"seq":%d,"round":%d' % (next(self._seq), self._round)
        if type(event) in _BOOKENDS:
            place += b',"timestamp":' + _encode(datetime.now(UTC).replace(microsecond=0))
        return b"%b%b}\n" % (_encode(event)[:-1], place)


def _unwritable(path: object, error: OSError) -> InputError:
    return InputError(f"{path}: can't write the log: {error.strerror}")


@contextmanager
def log_to(path: Path) -> Iterator[LogWriter]:
    """Write a log here. It may replace an older log, but never any other file."""
    try:
        file = _open(path)
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        yield LogWriter(file)
    finally:
        with suppress(OSError):  # It was flushed, so any failure has been reported.
            file.close()


def _open(path: Path) -> BinaryIO:
    try:
        return path.open("xb")
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(len(_LOG_START)) not in (b"", _LOG_START):
                    message = f"{path}: it exists and is not a log; choose another name"
                    raise InputError(message) from None
    return path.open("wb")


def reserve_log(folder: Path, scenario_name: str, seed: int) -> Path:
    """Make an empty file with a fresh name for this fight's log."""
    letters = unicodedata.normalize("NFKD", fold(scenario_name))  # ASCII suits any file system.
    slug = re.sub(r"[^a-z0-9_]+", "", letters).replace("_", "-")[:40].strip("-") or "fight"
    folder.mkdir(parents=True, exist_ok=True)
    attempt = 1
    while True:
        path = folder / f"{slug}-{seed}{f'-{attempt}' if attempt > 1 else ''}.jsonl"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            attempt += 1
        else:
            return path
