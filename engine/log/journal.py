"""The log of a fight that can be put down, picked up and taken back.

Each change either adds to the end of the file or replaces the whole file in one step. So a kill at
any moment leaves all that was recorded before it.
"""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ..events import Decided, Event
from ..file_errors import file_errors
from .encoding import TIMESTAMPED, LineEncoder
from .files import is_regular, replace_log, writing
from .names import reserve_beside


class Journal:
    def __init__(self, file: BinaryIO) -> None:
        """`file` is from `open_log` or `reopen_log`."""
        self.path = Path(file.name).absolute()
        self.name = Path(file.name)  # As the user gave it.
        self.has_failed = False  # Then nothing more is written, since the file's end is unknown.
        self._file = file
        self._can_rewrite = is_regular(file)
        self._encoder = LineEncoder()
        self._events_written = 0
        self._body = bytearray()  # The lines of those events.
        self._tail = b""  # What the file holds after them: sealed answers, or an earlier run.
        if self._can_rewrite:
            with file_errors(self.name):
                self._tail = self.path.read_bytes()

    def record(self, events: Sequence[Event], sealed: Sequence[Decided] = ()) -> None:
        """Make the file hold all of the fight's events, then the answers that wait for others."""
        lines = b"".join([self._line(event) for event in events[self._events_written :]])
        self._write(lines, self._sealed_lines(sealed))
        self._events_written = len(events)

    def record_pause(self, ending: Event, sealed: Sequence[Decided]) -> None:
        """End the log as that of an interrupted fight. Nothing may be recorded after this."""
        self._write(b"", self._sealed_lines(sealed) + self._encoder.line(ending))

    def start_over(self) -> None:
        """Have the next `record` begin from the fight's first event."""
        self._tail = bytes(self._body) + self._tail if self._can_rewrite else b""
        self._encoder, self._events_written, self._body = LineEncoder(), 0, bytearray()

    def keep_undone(self) -> None:
        """Copy the log as it stands to a name such as `game.undone-1.jsonl`."""
        if self._can_rewrite:
            with file_errors(f"{self.name}: can't keep the undone log"):
                shutil.copy(self.path, reserve_beside(self.path, "undone"))

    def close(self) -> None:
        with suppress(OSError):  # It was flushed, so any failure has been reported.
            self._file.close()

    def _write(self, lines: bytes, tail: bytes) -> None:
        if self.has_failed:
            return
        self.has_failed = True
        with writing(self.name):
            if (wanted := lines + tail).startswith(self._tail):
                self._file.write(wanted[len(self._tail) :])
                self._file.flush()
            else:
                self._file = replace_log(self.path, self._file, bytes(self._body) + wanted)
        self.has_failed = False
        self._body += lines
        self._tail = tail

    def _sealed_lines(self, sealed: Sequence[Decided]) -> bytes:
        """A pipe gets none, since they could not be taken back."""
        return b"".join(map(self._encoder.sealed_line, sealed)) if self._can_rewrite else b""

    def _line(self, event: Event) -> bytes:
        """A line that the file has already keeps its timestamp."""
        line = self._encoder.line(event)
        if not isinstance(event, TIMESTAMPED):
            return line
        start = self._tail.find(line.rpartition(b'"timestamp"')[0])
        old = self._tail[start : start + len(line)] if start >= 0 else b""
        return old if old.endswith(b'"}\n') else line
