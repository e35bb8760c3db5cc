"""Tables and bars in plain text, which read the same on a terminal, in a pipe and in a file."""

import sys
from collections.abc import Sequence

from sixgun.arena.statistics.intervals import Interval
from sixgun.engine.words import printable

from .output import say

_EIGHTHS = " ▏▎▍▌▋▊▉"


def _has_blocks() -> bool:
    return sys.stdout.encoding.lower().startswith("utf")


def bar(share: float, width: int = 24) -> str:
    """Anything above nothing shows."""
    eighths = max(round(share * width * 8), share > 0)
    if _has_blocks():
        return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip().ljust(width)
    return ("#" * -(-eighths // 8)).ljust(width)


def whisker(value: float, interval: Interval, scale: Interval, width: int = 16) -> str:
    """A value and its interval, on a scale that runs the whole width."""

    def column(number: float) -> int:
        return round((number - scale[0]) / ((scale[1] - scale[0]) or 1) * (width - 1))

    line, dot = "─●" if _has_blocks() else "-o"
    cells = [" "] * width
    for index in range(column(interval[0]), column(interval[1]) + 1):
        cells[index] = line
    cells[column(value)] = dot
    return "".join(cells)


def say_table(rows: Sequence[Sequence[object]], aligned: str) -> None:
    """`aligned` has < or > for each column."""
    cells = [[_as_shown(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = []
        for cell, width, side in zip(row, widths, aligned, strict=True):
            gap = " " * (width - _width(cell))
            padded.append(cell + gap if side == "<" else gap + cell)
        say(("  " + "  ".join(padded)).rstrip())


def _as_shown(text: str) -> str:
    encoding = sys.stdout.encoding
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
