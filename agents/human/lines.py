"""The table as plain lines, for a pipe, a file or a terminal that can do no more."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TextIO

from rich.text import Text

from sixgun.engine import Portrait
from sixgun.engine.events import Event
from sixgun.engine.narration import Passage
from sixgun.engine.unix import terminal
from sixgun.engine.words import printable

from .keyboard import the_keyboard
from .prompt import Prompt
from .roster import in_a_line, in_order
from .story import last_scene


class Lines:
    groups_options = False

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._listed = False

    @contextmanager
    def opened(self) -> Iterator[None]:
        yield

    def write(self, line: str = "", end: str = "\n") -> None:
        print(printable(line), end=end, file=self._out, flush=True)

    def tell(self, passage: Passage, event: Event | None = None) -> None:
        if passage.tone in ("heading", "result"):
            self.write()
        self.write(str(passage))

    def start_over(self, story: Sequence[Passage]) -> None:
        for passage in last_scene(story):
            self.tell(passage)

    async def lead_up_to(self, prompt: Prompt) -> None:
        self._listed = False
        self.write()
        if prompt.view.turn and not prompt.private:
            for combatant in in_order(prompt.view):
                if combatant.standing:
                    self.write(f"  {in_a_line(prompt.view, combatant)}")

    async def read(self, prompt: Prompt) -> str:
        if not self._listed:
            self._listed = True
            self.write(prompt.question)
            for number, entry in enumerate(prompt.entries, 1):
                terms = "; ".join(filter(None, (entry.gist, entry.detail)))
                self.write(f"{number:>4}. {entry.label}" + (f": {terms}" if terms else ""))
            if prompt.deadline:
                self.write(f"You have {prompt.deadline:g} s.")
        if prompt.remark:
            self.write(prompt.remark)
        return await self.ask(f"[Enter: {prompt.enter}; or hint, help] > ", secret=prompt.secret)

    async def ask(self, cue: str, *, secret: bool = False) -> str:
        """Read a line, and leave the output as a terminal's echo would have."""
        keyboard, line = the_keyboard(), None
        with ExitStack() as stack:
            if secret and keyboard.is_terminal and terminal.can_be_set():
                stack.enter_context(terminal.unechoed())
            self.write(cue, end="")
            try:
                line = await keyboard.line()
            finally:
                if line is None or secret:
                    self.write()
                elif not (keyboard.is_terminal and self._out.isatty()):
                    self.write(line)
        return line

    async def show(self, page: Sequence[Text]) -> None:
        for paragraph in page:
            self.write(paragraph.plain)

    def put_away(self, in_time: bool) -> None:
        if not in_time and the_keyboard().is_terminal and terminal.can_be_set():
            terminal.drop_half_typed()
            the_keyboard().forget()

    async def conclude(self, combatants: Sequence[Portrait], may_undo: bool) -> str:
        return ""
