"""Events through structlog: to a log, or to a caller's logger. Its global state is left alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import structlog
from structlog.typing import EventDict, Processor

from ..encounter import Listener
from ..errors import InputError
from ..events import EncounterStarted, Event, RoundStarted
from .encoding import TIMESTAMPED, LineEncoder, now
from .files import open_log, unwritable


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
        if isinstance(event, TIMESTAMPED):
            fields["timestamp"] = msgspec.to_builtins(now())
        return {**fields, "seq": next(self._seq), **self._bound, "seat": fields.get("actor")}


def events_to(logger: object) -> Listener:
    """A listener that gives one fight's events to a structlog logger, at the level `info`."""
    listener: Listener = structlog.BoundLogger(logger, [_BindFight()], context={}).info
    return listener


def _render_fields(logger: object, level: str, entry: EventDict) -> bytes:
    if not isinstance(entry, dict):
        raise InputError("a processor must return the line's dict; sixgun itself renders the log")
    return msgspec.json.encode(entry, enc_hook=repr) + b"\n"


class _ThroughProcessors(structlog.BoundLoggerBase):
    def __init__(self, processors: Sequence[Processor]) -> None:
        super().__init__(None, [_BindFight(), *processors, _render_fields], context={})

    def line(self, event: Any) -> bytes:
        try:
            (line,), _ = self._process_event("info", event, {})
        except structlog.DropEvent:
            return b""
        rendered: bytes = line
        return rendered


class LogWriter:
    """A listener that writes each event as one line, after any `processors` have had its fields."""

    def __init__(self, file: BinaryIO, processors: Sequence[Processor] = ()) -> None:
        self._file = file
        self._line = (_ThroughProcessors(processors) if processors else LineEncoder()).line

    def __call__(self, event: Event) -> None:
        line = self._line(event)
        try:
            self._file.write(line)
        except OSError as error:
            raise unwritable(self._file.name, error) from None

    def flush(self) -> None:
        try:
            self._file.flush()
        except OSError as error:
            raise unwritable(self._file.name, error) from None


@contextmanager
def log_to(path: Path, processors: Sequence[Processor] = ()) -> Iterator[LogWriter]:
    """Write a log here. Raises `Occupied` if the log that is there must be kept."""
    with open_log(path) as file:
        yield LogWriter(file, processors)
