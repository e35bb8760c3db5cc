"""A prompt under text that scrolls, with history, completion, and arrow keys for a menu."""

import sys
from collections.abc import Callable, Sequence
from typing import TextIO

import attrs
from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from sixgun.agents.human.keyboard import MAX_LINE
from sixgun.engine.errors import Stopped

from .line_editing import PhraseCompleter, output_to


@attrs.define
class Pick:
    """Where the arrow keys have got to, among so many entries."""

    index: int = 0
    count: int = 1
    phrases: Sequence[str] = ()  # For completion.


class InlinePrompt:
    def __init__(self, out: TextIO) -> None:
        self._pick = Pick()
        self._session: PromptSession[str] = PromptSession(
            completer=PhraseCompleter(lambda: self._pick.phrases),
            complete_style=CompleteStyle.COLUMN,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            enable_history_search=True,
            enable_suspend=True,
            key_bindings=self._keys(),
            input=create_input(sys.stdin),
            output=output_to(out),
        )

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_empty = Condition(lambda: not self._session.default_buffer.text)

        @keys.add("up", filter=is_empty)
        def up(event: KeyPressEvent) -> None:
            self._pick.index = (self._pick.index - 1) % self._pick.count

        @keys.add("down", filter=is_empty)
        def down(event: KeyPressEvent) -> None:
            self._pick.index = (self._pick.index + 1) % self._pick.count

        return keys

    def ask(self, message: Callable[[], str], pick: Pick | None = None) -> str:
        """The `message` may have styles, and is drawn afresh after every key."""
        self._pick = pick or Pick()
        try:
            return self._session.prompt(lambda: ANSI(message())).strip()[:MAX_LINE]
        except EOFError:
            raise Stopped from None
