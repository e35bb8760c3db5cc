"""Standard error, where whatever is printed is text, and never terminal escapes."""

import sys

from sixgun.engine.words import printable_lines


def warn(text: str) -> None:
    print(printable_lines(text), file=sys.stderr)
