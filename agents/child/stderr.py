"""What becomes of a program's standard error when nobody has asked for it."""

import sys
from codecs import getincrementaldecoder
from threading import Lock

from sixgun.engine.words import printable

MAX_RELAYED_BYTES = 256_000


def as_text(text: str) -> str:
    """A program's lines, with whatever would steer a terminal spelled out."""
    lines = text.replace("\r\n", "\n").replace("\t", "    ").split("\n")
    return "\n".join([printable(line) for line in lines])


class Relay:
    """Passes one agent's standard error on to ours, up to a limit."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._room = MAX_RELAYED_BYTES
        self._decode = getincrementaldecoder("utf-8")("backslashreplace").decode
        self._lock = Lock()

    def __call__(self, data: bytes) -> None:
        with self._lock:
            if self._room < 0:
                return
            text = self._decode(data[: self._room])
            self._room -= len(data)
            if self._room < 0:
                text += (
                    f"\nsixgun: {self._name} has written {MAX_RELAYED_BYTES // 1000} kB "
                    "to standard error, and the rest is not shown\n"
                )
            print(as_text(text), end="", file=sys.stderr, flush=True)
