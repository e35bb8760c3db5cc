"""Writing events through structlog, a whole flushed line at a time."""

import re
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import structlog

from ..errors import InputError
from ..events import EncounterEnded, EncounterStarted, Event, RoundStarted
from ..words import fold

_LOG_START = b'{"event":"encounter_started"'
_encode = msgspec.json.Encoder().encode


class LogWriter:
    """A listener that writes each event as one line. It never touches structlog's global state."""

    def __init__(self, file: BinaryIO) -> None:
        self._name = getattr(file, "name", "the log")
        self._seq = count()
        self._round = 0
        self._logger = structlog.wrap_logger(
            structlog.BytesLogger(file),
            processors=[self._stamp, _render],
            wrapper_class=structlog.make_filtering_bound_logger(0),
            context_class=dict,
        ).bind()

    def __call__(self, event: Event) -> None:
        if isinstance(event, RoundStarted):
            self._round = event.round
        try:
            self._logger.info(event)
        except OSError as error:
            raise InputError(f"{self._name}: can't write the log: {error.strerror}") from None

    def _stamp(self, logger: object, level: str, entry: MutableMapping[str, Any]) -> dict[str, Any]:
        event = entry["event"]
        line: dict[str, Any] = {"event": None, "seq": next(self._seq), "round": self._round}
        line.update(msgspec.to_builtins(event, enc_hook=dict))
        if isinstance(event, EncounterStarted | EncounterEnded):
            line["timestamp"] = datetime.now(UTC).isoformat(timespec="seconds")
        return line


def _render(logger: object, level: str, line: MutableMapping[str, Any]) -> bytes:
    return _encode(line)


@contextmanager
def log_to(path: Path) -> Iterator[LogWriter]:
    """Write a log here. It may replace an older log, but never any other file."""
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(len(_LOG_START)) not in (b"", _LOG_START):
                    raise InputError(f"{path}: it exists and is not a log; choose another name")
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("wb")
    except OSError as error:
        raise InputError(f"{path}: can't write the log: {error.strerror}") from None
    try:
        yield LogWriter(file)
    finally:
        with suppress(OSError):  # Every line was flushed, so a failure has been reported already.
            file.close()


def reserve_log(folder: Path, scenario_name: str, seed: int) -> Path:
    """Make an empty file with a fresh name for this fight's log."""
    slug = re.sub(r"\W+", "", fold(scenario_name)).replace("_", "-")[:40] or "fight"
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
