"""Plain lines of standard input, read by one daemon thread: from a terminal, a pipe or a file.

The thread reads only when somebody is waiting, and what it reads is kept until it is taken, so a
wait that is cancelled loses nothing.
"""

import codecs
import os
import select
import sys
import threading
from functools import cache
from queue import SimpleQueue

import trio

from sixgun.engine.errors import Stopped

from .terminal import STDIN, can_be_set, drop_half_typed

MAX_LINE = 500
_WAIT_SECONDS = 0.5  # How long a waiting thread may outlive a cancelled wait.


class Keyboard:
    def __init__(self) -> None:
        encoding = getattr(sys.__stdin__, "encoding", "utf-8")
        self._decode = codecs.getincrementaldecoder(encoding)(errors="replace").decode
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._wanted = threading.Semaphore(0)
        self._arrived = threading.Event()
        self._reading = False
        self._ended = False
        self._text = ""
        threading.Thread(target=self._read, name="keyboard", daemon=True).start()

    async def line(self) -> str:
        """The next line. At the end of input it raises `Stopped`."""
        while "\n" not in self._text and not self._ended:
            self._text = self._text[:MAX_LINE]
            await self._wait_for_input()
        if not self._text:
            raise Stopped
        line, _, self._text = self._text.partition("\n")
        return line[:MAX_LINE].replace("\ufeff", "").strip()

    def forget(self) -> None:
        """Drop what has been typed at the terminal and not yet taken."""
        drop_half_typed()
        self._collect()
        self._text = ""

    async def _wait_for_input(self) -> None:
        if not self._reading:
            self._reading = True
            self._arrived.clear()
            self._wanted.release()
        await trio.to_thread.run_sync(self._arrived.wait, _WAIT_SECONDS, abandon_on_cancel=True)
        self._collect()

    def _collect(self) -> None:
        if self._reading and self._arrived.is_set():
            chunk = self._chunks.get()
            self._reading, self._ended = False, not chunk
            self._text += self._decode(chunk, self._ended)

    def _read(self) -> None:
        while self._wanted.acquire():
            try:
                if can_be_set():  # A read that is waiting would stop a job in the background.
                    select.select([STDIN], [], [])
                chunk = os.read(STDIN, 4096)
            except OSError:  # It is closed, or the terminal has hung up.
                chunk = b""
            self._chunks.put(chunk)
            self._arrived.set()


@cache
def the_keyboard() -> Keyboard:
    """There is one standard input, however many people and fights share it."""
    return Keyboard()
