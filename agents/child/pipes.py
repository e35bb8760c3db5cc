"""A running program, as lines in and lines out.

Whatever the program does or fails to do, it can't block us, and what is kept for it stays small.
"""

import os
from collections import deque
from contextlib import suppress
from math import inf

from sixgun.engine.deadline import Deadline

from ..process.process import CHUNK_BYTES, Process
from ..process.waiting import Wait, Waiting

MAX_LINE_BYTES = 1_000_000
MAX_UNSENT_BYTES = 4_000_000


class LineTooLong(Exception):
    """The rest of the line will be skipped."""


class Pipes:
    def __init__(self, process: Process) -> None:
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        os.set_blocking(self._input, False)
        os.set_blocking(self._output, False)
        self._unsent = b""
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._expired: Deadline | None = None
        self.skipping = False  # It is part of the way through a line that is too long.

    @property
    def backed_up(self) -> bool:
        """Whether it has left so much unread that there is no room for more."""
        return bool(self._unsent)

    def send(self, line: bytes = b"") -> bool:
        """Write what fits now. The rest goes while `receive` waits.

        A program that is megabytes behind could never answer in time, and is spared the line:
        then this gives False.
        """
        is_taken = len(self._unsent) < MAX_UNSENT_BYTES
        if is_taken:
            self._unsent += line
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""  # What it has to say, or its silence, will show what is wrong.
        return is_taken

    def receive(self, deadline: Deadline | None) -> Waiting[bytes]:
        """The next line that isn't blank. Raises `EOFError`, `LineTooLong` or `TimeoutError`."""
        while not self._lines:
            if deadline and deadline is self._expired:
                raise TimeoutError
            seconds = deadline.seconds_left if deadline else inf
            if seconds > 0:
                yield Wait(seconds, self._output, self._input if self._unsent else None)
            else:  # One last look, since it is not late if we were slow to read.
                self._expired = deadline
            if self._unsent:
                self.send()
            with suppress(BlockingIOError):
                self._read()
        return self._lines.popleft()

    def forget_lines(self) -> None:
        self._lines.clear()

    def _read(self) -> None:
        chunk = os.read(self._output, CHUNK_BYTES)
        if not chunk:
            if self.skipping or not self._partial:
                raise EOFError
            chunk = b"\n"  # Its last line may lack one.
        if self.skipping:
            _, newline, chunk = chunk.partition(b"\n")
            self.skipping = not newline
        *lines, self._partial = (self._partial + chunk).split(b"\n")
        if len(lines[0] if lines else self._partial) > MAX_LINE_BYTES:
            if not lines:
                self._partial, self.skipping = b"", True
            raise LineTooLong
        self._lines.extend(filter(bytes.strip, lines))
