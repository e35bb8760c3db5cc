"""A prompt under text that scrolls, with history, completion, and arrow keys for a menu."""

import sys
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import TextIO

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from sixgun.agents.human.keyboard import MAX_LINE
from sixgun.agents.human.suspending import suspendable
from sixgun.engine.errors import Stopped

from .line_editing import PhraseCompleter, output_to, running, usual_keys


class InlinePrompt:
    def __init__(self, out: TextIO) -> None:
        self._chosen: int | None = 0
        self._count = 1
        self._phrases: Sequence[str] = ()
        self._session: PromptSession[str] = PromptSession(
            completer=PhraseCompleter(lambda: self._phrases),
            complete_style=CompleteStyle.COLUMN,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            enable_history_search=True,
            key_bindings=self._keys(),
            input=create_input(sys.stdin),
            output=output_to(out),
        )

    def _keys(self) -> KeyBindings:
        keys = usual_keys()
        is_empty = Condition(lambda: not self._session.default_buffer.text)

        @keys.add("enter", filter=is_empty & Condition(lambda: self._chosen is None))
        def wait_for_a_choice(event: KeyPressEvent) -> None:
            event.app.output.bell()

        @keys.add("up", filter=is_empty)
        def up(event: KeyPressEvent) -> None:
            self._chosen = ((self._chosen or 0) - 1) % self._count

        @keys.add("down", filter=is_empty)
        def down(event: KeyPressEvent) -> None:
            self._chosen = 0 if self._chosen is None else (self._chosen + 1) % self._count

        return keys

    def ask(self, cue: str) -> str:
        return self.pick(lambda chosen: cue, 0, 1, ())[0]

    def pick(
        self,
        menu: Callable[[int | None], str],
        chosen: int | None,
        count: int,
        phrases: Sequence[str],
    ) -> tuple[str, int | None]:
        """The line that is typed, and which of `count` entries the arrow keys had reached.

        `menu` draws them and the cue, with styles if it likes. `phrases` are for completion.
        """
        self._chosen, self._count, self._phrases = chosen, count, phrases
        self._session.message = lambda: ANSI(menu(self._chosen))
        self._session.default_buffer.reset()
        lines: SimpleQueue[str | None] = SimpleQueue()
        with suspendable(lambda: running(self._session.app, lines.put)):
            line = lines.get()
        if line is None:
            raise Stopped
        return line.strip()[:MAX_LINE], self._chosen
