"""Writing events through structlog, one to a line."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import structlog

from ..events import EncounterEnded, EncounterStarted, RoundStarted
from .files import open_log, unwritable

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
            raise unwritable(self._file.name, error) from None

    def flush(self) -> None:
        try:
            self._file.flush()
        except OSError as error:
            raise unwritable(self._file.name, error) from None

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


@contextmanager
def log_to(path: Path) -> Iterator[LogWriter]:
    """Write a log here. Raises `Occupied` if the log that is there must be kept."""
    with open_log(path) as file:
        yield LogWriter(file)
