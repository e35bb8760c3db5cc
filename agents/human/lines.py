"""The table as plain lines, for a pipe, a file or a terminal that can do no more."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import TextIO

from wcwidth import wrap

from sixgun.engine import View
from sixgun.engine.events import Event
from sixgun.engine.narration import Passage
from sixgun.engine.words import printable

from ..presentation.audience import last_scene
from ..presentation.board import board_of
from ..presentation.board_words import board_lines
from . import terminal
from .keyboard import the_keyboard
from .prompt import Page, Prompt
from .suspending import suspendable


class Lines:
    is_screen = False

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._listed = False
        self.is_attended = os.isatty(terminal.STDIN)
        self.orders: Mapping[str, str] = {}

    def opened(self) -> nullcontext[None]:
        return nullcontext()

    def write(self, line: str = "", end: str = "\n") -> None:
        print(printable(line), end=end, file=self._out, flush=True)

    def say(self, prose: str) -> None:
        """A terminal would break prose in mid-word, so there it is wrapped. An indent hangs."""
        rows = [prose]
        if self._out.isatty():
            indent = len(prose) - len(prose.lstrip(" "))
            hanging = " " * (indent + 2) if indent else ""
            width = max(terminal.size_of(self._out)[0], len(hanging) + 2)
            rows = wrap(printable(prose), width, subsequent_indent=hanging, break_on_hyphens=False)
        for row in rows or [""]:
            self.write(row)

    def tell(
        self, passages: Sequence[Passage], event: Event | None = None, street: View | None = None
    ) -> None:
        for passage in passages:
            if passage.tone in ("heading", "result"):
                self.write()
            self.say(str(passage))

    def start_over(self, story: Sequence[Passage], street: View | None) -> None:
        self.tell(last_scene(story))

    def retell(self, scene: Sequence[Passage]) -> None:
        self.tell(scene)

    async def before_question(self, prompt: Prompt) -> None:
        self._listed = False
        self.write()
        if prompt.view.turn and not prompt.private:
            for line in board_lines(board_of(prompt.view, self.orders)):
                self.say(f"  {line}")

    async def read(self, prompt: Prompt) -> str:
        if not self._listed:
            self._listed = True
            self.say(prompt.question)
            for number, entry in enumerate(prompt.entries, 1):
                facts = (entry.gist, entry.detail, entry.risk.in_full, entry.risk_to_allies)
                terms = "; ".join(filter(None, facts))
                self.say(f"{number:>4}. {entry.label}" + (f": {terms}" if terms else ""))
            if prompt.deadline:
                self.write(f"You have {prompt.deadline:g} s.")
        if prompt.remark:
            self.say(prompt.remark)
        lead = f"Enter: {prompt.enter}" if prompt.enter else "Enter a number or words"
        return await self.ask(f"[{lead}; or hint, help] > ", secret=prompt.secret)

    async def ask(self, cue: str, *, secret: bool = False) -> str:
        """Read a line, and leave the output as a terminal's echo would have."""
        line = None
        with suspendable(lambda: self._cued(cue, secret)):
            try:
                line = await the_keyboard().line()
            finally:
                if line is None or secret:
                    self.write()
                elif not (os.isatty(terminal.STDIN) and self._out.isatty()):
                    self.write(line)
        return line

    @contextmanager
    def _cued(self, cue: str, secret: bool) -> Iterator[None]:
        with terminal.unechoed() if secret and terminal.can_be_set() else nullcontext():
            self.write(cue, end="")
            yield

    async def show(self, page: Page) -> None:
        for paragraph in page:
            self.say(str(paragraph))

    def after_question(self, in_time: bool) -> None:
        if not in_time and terminal.can_be_set():
            the_keyboard().forget()

    async def before_waiting(self, reason: str) -> None:
        pass
