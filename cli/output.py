"""Standard output and standard error. Whatever is printed here is text, never terminal escapes."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

_ours: list[TextIO] = []  # The real standard output, while bots' prints are being diverted.


def prepare_streams() -> None:
    """On a terminal that can't show a character, spell it out rather than fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def stdout() -> TextIO:
    return _ours[-1] if _ours else sys.stdout


@contextmanager
def bots_print_to_stderr() -> Iterator[None]:
    """Keep standard output for `say` and `say_json`, whatever a bot or its children print.

    It is never given back, since a bot's threads and exit handlers outlast the command.
    """
    sys.stdout.flush()
    encoding = sys.stdout.encoding
    with open(os.dup(1), "w", encoding=encoding, errors="backslashreplace") as real:
        _ours.append(real)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        try:
            yield
        finally:
            _ours.pop()


def say(text: str = "") -> None:
    print(_safe(text), file=stdout())


def warn(text: str) -> None:
    print(_safe(text), file=sys.stderr)


def say_json(document: object) -> None:
    """Print one JSON document, in ASCII so that any terminal or pipe carries it unharmed."""
    import json

    import msgspec

    print(json.dumps(msgspec.to_builtins(document, enc_hook=dict), indent=2), file=stdout())


def _safe(text: str) -> str:
    from sixgun.engine.words import printable

    return "\n".join(printable(line) for line in text.split("\n"))
