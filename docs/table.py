"""Make table.svg: a real game of High Noon, played by its hints on an 80x24 pseudo-terminal.

From the project's root: `PYTHONPATH=tests python docs/table.py`
"""

import os
import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

from support.terminal import Terminal

WIDTH, HEIGHT, MARGIN = 9, 19, 16  # Of a cell, and around them all.
PAPER = "#1c1814"
INKS = {
    "default": "#e8dfd0",
    "red": "#f2776b",
    "green": "#9bcf7a",
    "brown": "#eebf5e",
    "blue": "#7fb0ee",
    "magenta": "#d9a0dc",
    "cyan": "#7cc7c4",
}
# Drawn and not lettered, so that they join up whatever font the reader has. From a cell's middle:
LEFT, RIGHT, UP, DOWN = "h-4.5h4.5", "h4.5h-4.5", "v-9.5v9.5", "v9.5v-9.5"
BOX = "m-3-3h6v7h-6z"
STROKES = {
    "─": LEFT + RIGHT,
    "│": UP + DOWN,
    "┌": RIGHT + DOWN,
    "┐": LEFT + DOWN,
    "└": UP + RIGHT,
    "┘": UP + LEFT,
    "═": f"m0-2{LEFT}{RIGHT}m0 4{LEFT}{RIGHT}",
    "▒": "m-3-3h1m2 0h1m2 0h1m-6 3h1m2 0h1m-5 3h1m2 0h1m2 0h1",
    "□": BOX,
    "■": BOX + "m1 0v7h1v-7h1v7h1v-7h1v7",
}


def a_tight_spot() -> str:
    """All that the terminal was sent, up to a turn with blood drawn and a gun on the player."""
    for seed in range(1, 20):
        with Terminal("play", "--seed", seed, "--no-pauses", "--log", os.devnull) as terminal:
            terminal.asks()
            while "leave the table" not in terminal.read_on().rows[-1]:
                wanted = ("round 2", "■", "going for you", "attack...", " fall", "more...")
                if all(each in terminal.text for each in wanted):
                    return terminal.raw
                terminal.say("hint").say("ok")
    raise SystemExit("no fight had such a turn")


def emulated(output: str) -> pyte.Screen:
    screen = pyte.Screen(80, 24)
    # The emulator keeps no record of faint text, so it is passed off as blinking.
    faint = re.compile(r"(\x1b\[(?:\d+;)*)2(?=(?:;\d+)*m)")
    pyte.Stream(screen).feed(faint.sub(r"\g<1>5", output))
    return screen


def drawn(screen: pyte.Screen, row: int) -> Iterator[str]:
    """Each run of cells that look alike, as one path or as phrases."""
    column, middle = 0, (row + 0.5) * HEIGHT
    cells = [screen.buffer[row][index] for index in range(screen.columns)]
    for look, run in groupby(cells, lambda cell: cell._replace(data=cell.data in STROKES)):
        text = "".join(cell.data for cell in run)
        ink, faint = INKS[look.fg], ' opacity=".6"' * look.blink
        if look.data:
            steps = enumerate(text, column)
            path = "".join(f"M{(at + 0.5) * WIDTH} {middle}{STROKES[each]}" for at, each in steps)
            yield f'<path d="{path}" stroke="{ink}"{faint}/>'
        else:
            style = ' font-weight="bold"' * look.bold + ' font-style="italic"' * look.italics
            for phrase in re.finditer(r"\S+( \S+)*", text):
                x, length = (column + phrase.start()) * WIDTH, len(phrase[0]) * WIDTH
                place = f'x="{x}" y="{middle + 5}" textLength="{length}"'
                yield f'<text {place} fill="{ink}"{style}{faint}>{escape(phrase[0])}</text>'
        column += len(text)


def picture(screen: pyte.Screen) -> str:
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        "<title>A turn of sixgun play: the map, the combatants, the story and a menu</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        f'<g transform="translate({MARGIN} {MARGIN})" fill="none" stroke-width="1.2" '
        'font-size="15" font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">',
        *(shape for row in range(screen.lines) for shape in drawn(screen, row)),
        "</g></svg>",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    svg = picture(emulated(a_tight_spot()))
    Path(__file__).with_suffix(".svg").write_text(svg, encoding="utf-8")
