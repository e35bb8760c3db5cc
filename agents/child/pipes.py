"""A running program, as lines in and lines out.

Nothing here belongs to an event loop, so one process can serve many. Whatever the program does or
fails to do, it can't hold up the loop, and what is kept for it stays small.
"""

import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import perf_counter

import trio

from sixgun.engine.unix.ward import Ward

from .stderr import as_text

MAX_LINE_BYTES = 1_000_000
MAX_UNSENT_BYTES = 4_000_000
_CHUNK_BYTES = 65_536
_TAIL_BYTES = 2000
_POLL_SECONDS = 0.002
_QUICK_SECONDS = 0.001
_LAST_WORDS_SECONDS = 3.0  # Longer than the warden takes, unless a pipe has got away from it.


class LineTooLong(Exception):
    """The rest of the line will be skipped."""


class Pipes:
    def __init__(
        self, argv: Sequence[str], cwd: Path, on_stderr: Callable[[bytes], object]
    ) -> None:
        self._ward = Ward(argv, cwd)
        self._input, self._output = self._ward.stdin.fileno(), self._ward.stdout.fileno()
        self._unsent = b""
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._tail = b""
        self._just_sent = self._quick = False
        self.skipping = False  # It is part of the way through a line that is too long.
        self.dismissed = False
        self.ending: str | None = None
        self._on_stderr = on_stderr
        # A thread, since a program may write there between fights, when no loop is running.
        self._listener = Thread(target=self._listen, name="bot stderr", daemon=True)
        self._listener.start()

    @property
    def backed_up(self) -> bool:
        """Whether it has left so much unread that there is no room for more."""
        return bool(self._unsent)

    @property
    def tail(self) -> str:
        """The last that it wrote to standard error."""
        return as_text(self._tail.decode(errors="backslashreplace")).strip()

    def send(self, line: bytes = b"") -> None:
        """Write what fits now. The rest goes while `receive` waits.

        A program that is megabytes behind could never answer in time, and is spared the line.
        """
        self._just_sent = True
        if len(self._unsent) < MAX_UNSENT_BYTES:
            self._unsent += line
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""  # What it has to say, or its silence, will show what is wrong.

    async def receive(self) -> bytes:
        """The next line that isn't blank. Raises `EOFError` or `LineTooLong`."""
        while not self._lines:
            # A quick bot answers in less time than a trip round the event loop takes.
            expect_haste, self._just_sent = self._just_sent and self._quick, False
            if self._unsent:
                await self._send_until_readable()
            elif not (expect_haste and self._ward.speaks_at_once()):
                started = perf_counter()
                await trio.lowlevel.wait_readable(self._output)
                self._quick = perf_counter() - started < _QUICK_SECONDS
            self._read()
        return self._lines.popleft()

    def forget_lines(self) -> None:
        self._lines.clear()

    async def _send_until_readable(self) -> None:
        async def keep_sending() -> None:
            while self._unsent:
                await trio.lowlevel.wait_writable(self._input)
                self.send()

        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(keep_sending)
                await trio.lowlevel.wait_readable(self._output)
                nursery.cancel_scope.cancel()
        except BaseExceptionGroup as group:
            raise group.exceptions[0] from None

    def _read(self) -> None:
        chunk = os.read(self._output, _CHUNK_BYTES)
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

    def _listen(self) -> None:
        with self._ward.stderr as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                self._tail = (self._tail + chunk)[-_TAIL_BYTES:]
                with suppress(OSError, ValueError):  # If ours is full or closed, still drain its.
                    self._on_stderr(chunk)
        self.ending = self._ward.wait()

    def dismiss(self, patiently: bool) -> None:
        self.dismissed = True
        self._ward.dismiss(patiently)

    async def gone(self) -> None:
        """After `dismiss`, wait for it to end."""
        with trio.move_on_after(_LAST_WORDS_SECONDS):
            while self.ending is None:
                await trio.sleep(_POLL_SECONDS)
        self._ward.stdout.close()

    def join(self) -> None:
        """Like `gone`, outside an event loop."""
        self._listener.join(_LAST_WORDS_SECONDS)
        self._ward.stdout.close()
