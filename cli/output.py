"""Standard output. Whatever is printed here is text, never terminal escapes."""

import io
import sys


def prepare_streams() -> None:
    """On a terminal that can't show a character, spell it out rather than fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str = "") -> None:
    from sixgun.engine.words import printable_lines  # Not before `--help` is ruled out.

    print(printable_lines(text))


def say_json(document: object) -> None:
    """Print one JSON document, in ASCII so that any terminal or pipe carries it unharmed."""
    import json

    import msgspec

    print(json.dumps(msgspec.to_builtins(document, enc_hook=dict), indent=2))
