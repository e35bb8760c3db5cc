"""The terminal as rows to paint, and a line to type in.

prompt_toolkit runs it, on asyncio, in a thread of its own. Frames go to that thread, and keys come
back through a queue, so a wait that trio cancels loses nothing.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from enum import Enum
from functools import cache
from typing import TextIO

import attrs
import trio
from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import DummyClipboard
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.history import History, InMemoryHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    VSplit,
    Window,
)
from prompt_toolkit.layout.processors import (
    ConditionalProcessor,
    Processor,
    Transformation,
    TransformationInput,
)
from rich.color import ColorSystem
from rich.text import Text

from sixgun.agents.human import terminal
from sixgun.agents.human.keyboard import MAX_LINE
from sixgun.agents.human.suspending import suspendable
from sixgun.engine.errors import Stopped
from sixgun.engine.words import printable

from .layout import console, fitted
from .line_editing import PhraseCompleter, in_its_thread, output_to, running, usual_keys

_DRAWINGS = "┌┐└┘─│═║╔╗╚╝□■▒█…→↑↓◆"
_IN_ASCII = str.maketrans(_DRAWINGS, "++++-|=|++++ox##~>^v$")
_ESCAPE_SECONDS = 0.05  # How long an Esc waits to see if it begins another key.
_MOST_COMPLETIONS = 8


class Key(Enum):
    """Those that mean something on an empty line, and any other."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    ESCAPE = "escape"
    SPACE = "space"
    OTHER = "any other"


@attrs.frozen(kw_only=True)
class _Frame:
    body: str = ""  # These three have the escapes of their styles.
    cue: str = ""
    clock: str = ""
    echo: bool = False  # Otherwise the line is not shown, remembered, recalled or completed.
    remembers: bool = False
    phrases: Sequence[str] = ()


@cache
def _history() -> History:
    """One for all of a trail's fights."""
    return InMemoryHistory()


class _Hidden(Processor):
    def apply_transformation(self, line: TransformationInput) -> Transformation:
        return Transformation([], lambda _: 0, lambda _: 0)


class Canvas:
    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._coloured = not os.environ.get("NO_COLOR")
        self._plain_ascii = "?" in self._encodable(_DRAWINGS)
        self._frame = _Frame()
        self._painted_size = (0, 0)
        self._is_stale = False
        self._typed: deque[Key | str] = deque()
        self._arrived, self._closed = threading.Event(), threading.Event()
        self._line = Buffer(
            completer=PhraseCompleter(lambda: self._frame.phrases),
            history=_history(),
            enable_history_search=True,
            multiline=False,
            on_text_insert=lambda _: self._report(Key.OTHER),
        )
        self._app: Application[str] = Application(
            self._layout(),
            key_bindings=self._keys(),
            clipboard=DummyClipboard(),  # Or one player could paste what the other had erased.
            full_screen=True,
            erase_when_done=True,
            terminal_size_polling_interval=None,
            before_render=self._start_afresh_if_stale,
            input=create_input(sys.stdin),
            output=output_to(out),
        )
        self._app.ttimeoutlen = _ESCAPE_SECONDS

    def _layout(self) -> Layout:
        def text(part: Callable[[], str]) -> FormattedTextControl:
            return FormattedTextControl(lambda: ANSI(part()))

        hidden = ConditionalProcessor(_Hidden(), Condition(lambda: not self._frame.echo))
        line = Window(BufferControl(self._line, input_processors=[hidden]))
        cue = Window(text(lambda: self._frame.cue), dont_extend_width=True)
        clock = Window(text(lambda: self._frame.clock), dont_extend_width=True)
        rows = HSplit(
            [Window(text(lambda: self._frame.body)), VSplit([cue, line, clock], height=1)]
        )
        completions = Float(CompletionsMenu(_MOST_COMPLETIONS), xcursor=True, ycursor=True)
        return Layout(FloatContainer(rows, [completions]), focused_element=line)

    def _keys(self) -> KeyBindings:
        keys = usual_keys()
        is_empty = Condition(lambda: not self._line.text)
        is_hidden = Condition(lambda: not self._frame.echo)
        for key in set(Key) - {Key.OTHER}:
            keys.add(key.value, filter=is_empty, eager=True)(self._reporter(key))
        for name in ("up", "down", "c-p", "c-n", "c-up", "c-down", "pageup", "pagedown", "tab"):
            applies = is_hidden & ~is_empty if name in ("up", "down") else is_hidden
            keys.add(name, filter=applies)(self._reporter(Key.OTHER))

        @keys.add("enter")
        def enter(event: KeyPressEvent) -> None:
            line = self._line.text.strip()[:MAX_LINE]
            self._line.reset(append_to_history=self._frame.remembers and not line.isdecimal())
            # The cue goes at once, since the next question may take a moment to prepare.
            self._frame = _Frame(body=self._frame.body)
            if event.app.renderer.last_rendered_screen:  # Keys typed ahead come before any.
                event.app.render_counter += 1
                event.app.renderer.render(event.app, event.app.layout)
            self._report(line)

        @keys.add("escape", filter=has_completions, eager=True)
        def close_completions(event: KeyPressEvent) -> None:
            self._line.cancel_completion()

        @keys.add("c-d", filter=is_empty)
        def end_of_input(event: KeyPressEvent) -> None:
            self._close()

        @keys.add("c-l")
        def redraw(event: KeyPressEvent) -> None:
            self.invalidate()

        return keys

    def _reporter(self, key: Key) -> Callable[[KeyPressEvent], None]:
        return lambda event: self._report(key)

    def _report(self, typed: Key | str) -> None:
        self._typed.append(typed)
        self._arrived.set()

    def _close(self) -> None:
        self._closed.set()
        self._arrived.set()

    @property
    def size(self) -> tuple[int, int]:
        return terminal.size_of(self._out)

    def taken(self) -> AbstractContextManager[None]:
        return suspendable(lambda: running(self._app, lambda _: self._close()))

    def invalidate(self) -> None:
        """Paint every row next time: a bot may have printed over some."""
        self._is_stale = True

    def _start_afresh_if_stale(self, app: Application[str]) -> None:
        if self._is_stale and app.renderer.last_rendered_screen:
            self._is_stale = False
            app.output.cursor_goto(0, 0)
            app.renderer.reset(leave_alternate_screen=False)

    @property
    def is_resized(self) -> bool:
        return self._painted_size != self.size

    def paint(
        self,
        rows: Sequence[Text],
        cue: Text,
        clock: Text,
        *,
        echo: bool = False,
        remembers: bool = False,
        phrases: Sequence[str] = (),
    ) -> None:
        """The `cue` and the `clock` are at the two ends of the last row, with the line between."""
        if self.is_resized:
            self._painted_size, self._is_stale = self.size, True
        width = self._painted_size[0]
        frame = _Frame(
            body="\n".join(self.rendered(fitted(row, width)) for row in rows),
            cue=f"{self.rendered(cue)} ",
            clock=self.rendered(clock),
            echo=echo,
            remembers=remembers,
            phrases=phrases,
        )
        in_its_thread(self._app, lambda: self._show(frame))  # So that no picture is half of each.

    def _show(self, frame: _Frame) -> None:
        self._frame = frame
        self._app.invalidate()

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

    async def next_input(self, seconds: float) -> Key | str | None:
        """A key or a whole line; None if these seconds pass first. At the end, raises `Stopped`."""
        self._arrived.clear()
        if not (self._typed or self._closed.is_set()):
            await trio.to_thread.run_sync(self._arrived.wait, seconds, abandon_on_cancel=True)
        if self._typed:
            return self._typed.popleft()
        if self._closed.is_set():
            raise Stopped
        return None

    def forget_keys(self) -> None:
        """Drop all that has not yet been taken, but for lines with something in them."""
        pending = [self._typed.popleft() for _ in range(len(self._typed))]
        self._typed.extendleft(each for each in reversed(pending) if each and isinstance(each, str))

    def forget(self) -> None:
        """Drop what has been typed and not yet taken."""
        self._typed.clear()
        in_its_thread(self._app, self._line.reset)
