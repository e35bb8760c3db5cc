"""Reading a log back into typed events. Reading runs no rules, so it needs no agents."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import attrs
import msgspec

from ..decoding import decode_record
from ..encounter import LOG_FORMAT
from ..errors import InputError
from ..events import ANY_EVENT, Decided, EncounterEnded, EncounterStarted, Event
from ..file_errors import file_errors
from ..option_kinds import RequestKind
from ..options import Option

MAX_LINE_BYTES = 16_000_000  # The first line, which holds the scenario, can be long.


@attrs.frozen
class LogLine:
    number: int  # From 1, as an editor counts.
    seq: int
    round: int
    event: Event


@attrs.frozen
class Log:
    """A fight's log, as read from `path`."""

    path: Path
    header: EncounterStarted
    lines: list[LogLine]
    cut_at: int | None  # The number of a last line that stops short.
    sealed: Sequence[
        Decided
    ] = ()  # People's answers that still wait for others of the same moment.

    @property
    def events(self) -> list[Event]:
        return [line.event for line in self.lines]

    @property
    def ending(self) -> EncounterEnded | None:
        last = self.lines[-1].event
        return last if isinstance(last, EncounterEnded) else None

    @property
    def is_finished(self) -> bool:
        return self.ending is not None and self.ending.reason != "interrupted"


class _Sealed(msgspec.Struct):
    actor: str
    kind: RequestKind
    choice: Option
    notes: tuple[str, ...] = ()


class _LinePosition(msgspec.Struct):
    event: str
    seq: int
    round: int


class _FirstLine(msgspec.Struct):
    event: str
    format: int


_decode_position = msgspec.json.Decoder(_LinePosition).decode
_decode_sealed = msgspec.json.Decoder(_Sealed, dec_hook=decode_record).decode
_decode_event = msgspec.json.Decoder(ANY_EVENT, dec_hook=decode_record).decode


def read_log(path: str | Path) -> Log:
    """The log at `path`, even if its last line is cut short. InputError if it is not a log."""
    path = Path(path)
    return _log_of(path, _numbered_lines(path))


def decode_log(data: bytes, path: Path) -> Log:
    """Read a log that is in memory. Its `path` is only a name for it."""
    return _log_of(path, enumerate(data.splitlines(), 1))


def _log_of(path: Path, texts: Iterable[tuple[int, bytes]]) -> Log:
    lines: list[LogLine] = []
    sealed: list[Decided] = []
    cut_at = None
    for number, text in texts:
        if cut_at:
            raise InputError(f"{path}, line {cut_at}: not valid JSON, though more lines follow it")
        if not lines:
            _check_format(path, text)
        try:
            position = _decode_position(text)
            if position.event == "sealed":
                answer = _decode_sealed(text)
                sealed.append(Decided(answer.actor, answer.kind, answer.choice, answer.notes))
            else:
                lines.append(LogLine(number, position.seq, position.round, _decode_event(text)))
        except msgspec.ValidationError as error:
            raise InputError(f"{path}, line {number}: not a sixgun event: {error}") from None
        except (ValueError, RecursionError):
            cut_at = number
    if not lines or not isinstance(header := lines[0].event, EncounterStarted):
        raise InputError(f"{path}: the log is empty")
    for line in lines[1:]:
        if isinstance(line.event, EncounterStarted):
            raise InputError(f"{path}, line {line.number}: a second fight starts; a log holds one")
    return Log(path, header, lines, cut_at, sealed)


def _numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with file_errors(path), path.open("rb") as file:
        for number, text in enumerate(iter(partial(file.readline, MAX_LINE_BYTES + 1), b""), 1):
            if len(text) > MAX_LINE_BYTES:
                raise InputError(f"{path}, line {number}: longer than the limit of 16 MB")
            if text := text.removeprefix(BOM_UTF8).strip():
                yield number, text


def _check_format(path: Path, first_line: bytes) -> None:
    try:
        label = msgspec.json.decode(first_line, type=_FirstLine)
    except (ValueError, RecursionError):
        label = None
    if label is None or label.event != "encounter_started":
        raise InputError(
            f"{path}: not a sixgun log, which is JSON Lines in UTF-8 "
            "and begins with a whole `encounter_started` line"
        )
    if not 1 <= label.format <= LOG_FORMAT:
        raise InputError(
            f"{path}: this log is in format {label.format}, and this sixgun reads formats "
            f"up to {LOG_FORMAT}; upgrade sixgun to open it"
        )
