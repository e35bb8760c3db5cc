"""What becomes of a program's standard error when nobody has asked for it."""

import sys
from codecs import getincrementaldecoder
from threading import Lock

from sixgun.engine.words import printable_lines

MAX_RELAYED_BYTES = 256_000


def as_text(text: str) -> str:
    """A program's lines, with whatever would steer a terminal spelled out."""
    return printable_lines(text.replace("\r\n", "\n").replace("\t", "    "))


class Relay:
    """Passes a process's standard error on to ours, as text, up to any limit in bytes."""

    def __init__(self, name: str = "", limit: int | None = None) -> None:
        self._name, self._limit, self._relayed = name, limit or sys.maxsize, 0
        self._decode = getincrementaldecoder("utf-8")("backslashreplace").decode
        self._lock = Lock()

    def __call__(self, data: bytes) -> None:
        with self._lock:
            if self._relayed > self._limit:
                return
            text = self._decode(data[: self._limit - self._relayed])
            self._relayed += len(data)
            if self._relayed > self._limit:
                text += (
                    f"\nsixgun: {self._name} has written {self._limit // 1000} kB "
                    "to standard error, and the rest is not shown\n"
                )
            print(as_text(text), end="", file=sys.stderr, flush=True)
