"""Events through structlog: to a log, or to a caller's logger. Its global state is left alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import structlog
from structlog.typing import EventDict, Processor

from ..encounter import Listener
from ..errors import InputError
from ..events import EncounterEnded, EncounterStarted, RoundStarted
from .files import open_log, unwritable

_TIMESTAMPED = (EncounterStarted, EncounterEnded)
_encode = msgspec.json.Encoder().encode


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class _BindFight:
    """A processor that turns a fight's events into their fields, with the fight, round and seat."""

    def __init__(self) -> None:
        self._seq = count()
        self._bound: dict[str, object] = {"round": 0}

    def __call__(self, logger: object, level: str, entry: EventDict) -> EventDict:
        event = entry["event"]
        fields: dict[str, Any] = msgspec.to_builtins(event)
        if isinstance(event, EncounterStarted):
            self._bound.update(fight=event.scenario["name"], seed=event.seed)
        elif isinstance(event, RoundStarted):
            self._bound["round"] = event.round
        if isinstance(event, _TIMESTAMPED):
            fields["timestamp"] = msgspec.to_builtins(_now())
        return {**fields, "seq": next(self._seq), **self._bound, "seat": fields.get("actor")}


def events_to(logger: object) -> Listener:
    """A listener that gives one fight's events to a structlog logger, at the level `info`."""
    listener: Listener = structlog.BoundLogger(logger, [_BindFight()], context={}).info
    return listener


def _render_fields(logger: object, level: str, entry: EventDict) -> bytes:
    if not isinstance(entry, dict):
        raise InputError("a processor must return the line's dict; sixgun itself renders the log")
    return msgspec.json.encode(entry, enc_hook=repr) + b"\n"


class LogWriter(structlog.BoundLoggerBase):
    """A listener that writes each event as one line, after any `processors` have had its fields."""

    def __init__(self, file: BinaryIO, processors: Sequence[Processor] = ()) -> None:
        chain: list[Processor] = [self._render]
        if processors:
            chain = [_BindFight(), *processors, _render_fields]
        super().__init__(file, chain, context={})
        self._file = file
        self._seq = count()
        self._round = 0

    def __call__(self, event: Any) -> None:
        try:
            (line,), _ = self._process_event("info", event, {})
        except structlog.DropEvent:
            return
        try:
            self._file.write(line)
        except OSError as error:
            raise unwritable(self._file.name, error) from None

    def flush(self) -> None:
        try:
            self._file.flush()
        except OSError as error:
            raise unwritable(self._file.name, error) from None

    def _render(self, logger: object, level: str, entry: EventDict) -> bytes:
        """The event's own JSON object, with its place in the log added. It is the quick way."""
        event = entry["event"]
        if type(event) is RoundStarted:
            self._round = event.round
            place = b',"seq":%d' % next(self._seq)
        else:
            place = b',"seq":%d,"round":%d' % (next(self._seq), self._round)
        if type(event) in _TIMESTAMPED:
            place += b',"timestamp":' + _encode(_now())
        return b"%b%b}\n" % (_encode(event)[:-1], place)


@contextmanager
def log_to(path: Path, processors: Sequence[Processor] = ()) -> Iterator[LogWriter]:
    """Write a log here. Raises `Occupied` if the log that is there must be kept."""
    with open_log(path) as file:
        yield LogWriter(file, processors)
