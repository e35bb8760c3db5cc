"""The terminal as rows to paint, and a line to type in."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

from rich.color import ColorSystem
from rich.text import Text

from sixgun.agents.human import terminal
from sixgun.agents.human.keyboard import MAX_LINE
from sixgun.agents.human.layout import console, fitted
from sixgun.engine.errors import Stopped
from sixgun.engine.words import printable

SMALLEST = (60, 20)  # Columns and rows.

# A screen of our own leaves nothing in the scrollback, and rows never wrap.
_TAKE, _RELEASE = "\x1b[?1049h\x1b[?7l\x1b[2J", "\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l"
_DRAWINGS = "┌┐└┘─│├┤□■▒█…→"
_IN_ASCII = str.maketrans(_DRAWINGS, "++++-|++ox##~>")
_SPECIAL_KEY = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")
_END_OF_INPUT, _KILL_LINE, _KILL_WORD, _REDRAW, _ERASE = "\x04", "\x15", "\x17", "\x0c", "\x7f\b"


def is_usable(out: TextIO) -> bool:
    if not (out.isatty() and terminal.can_be_set()):
        return False
    columns, rows = terminal.size_of(out)
    return os.environ.get("TERM") != "dumb" and columns >= SMALLEST[0] and rows >= SMALLEST[1]


class Canvas:
    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._coloured = not os.environ.get("NO_COLOR")
        self._plain_ascii = "?" in self._encodable(_DRAWINGS)
        self._held = ExitStack()
        self._painted: list[str] = []
        self._painted_size = (0, 0)
        self.typed = ""

    @property
    def size(self) -> tuple[int, int]:
        return terminal.size_of(self._out)

    @contextmanager
    def taken(self) -> Iterator[None]:
        with terminal.handing_back(self._held.close, self._take), self._held:
            self._take()
            yield

    def _take(self) -> None:
        self._held.enter_context(terminal.unechoed(key_by_key=True))
        self._held.callback(self._release)
        self._send(_TAKE)
        self.invalidate()

    def _release(self) -> None:
        with suppress(OSError):
            self._send(_RELEASE)

    def _send(self, codes: str) -> None:
        self._out.write(codes)
        self._out.flush()

    def invalidate(self) -> None:
        """Paint every row next time: a bot may have printed over some."""
        self._painted = []

    @property
    def needs_paint(self) -> bool:
        return not self._painted or self._painted_size != self.size

    def paint(self, rows: Sequence[Text], cursor: int) -> None:
        """Send the rows that have changed, and leave the cursor at this column of the last."""
        if self.needs_paint:
            self._painted, self._painted_size = [], self.size
        width, height = self._painted_size
        fresh = [self.rendered(fitted(row, width)) for row in rows[-height:]]
        codes = [
            f"\x1b[{index + 1};1H\x1b[2K{row}"
            for index, row in enumerate(fresh)
            if self._painted[index : index + 1] != [row]
        ]
        self._painted = fresh
        self._send(f"\x1b[?25l{''.join(codes)}\x1b[{len(fresh)};{cursor + 1}H\x1b[?25h")

    def rendered(self, row: Text) -> str:
        """The only escapes in it are those of our own styles."""
        pieces = []
        for text, style, _ in (Text() + row).render(console()):
            text = printable(text)
            text = self._encodable(text.translate(_IN_ASCII) if self._plain_ascii else text)
            if style:
                style = style if self._coloured else style.without_color
                text = style.render(text, color_system=ColorSystem.STANDARD)
            pieces.append(text)
        return "".join(pieces).rstrip(" ")

    def _encodable(self, text: str) -> str:
        return text.encode(self._out.encoding, "replace").decode(self._out.encoding)

    def take_keys(self, keys: str) -> str | None:
        """Edit the line with these keys, which end at any Enter. Gives the line if it is whole."""
        for key in _SPECIAL_KEY.sub("", keys):
            if key == "\n":
                line, self.typed = self.typed.strip(), ""
                return line
            if key == _END_OF_INPUT and not self.typed:
                raise Stopped
            if key in _ERASE:
                self.typed = self.typed[:-1]
            elif key == _KILL_LINE:
                self.typed = ""
            elif key == _KILL_WORD:
                self.typed = re.sub(r"\S*\s*$", "", self.typed, count=1)
            elif key == _REDRAW:
                self.invalidate()
            elif key.isprintable():
                self.typed = (self.typed + key).lstrip()[:MAX_LINE]
        return None
