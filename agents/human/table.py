"""The table: where one or more people sit at one keyboard, and are asked the fight's questions."""

from collections.abc import Sequence

import attrs
import trio

from sixgun.engine import Option, Request
from sixgun.engine.agent import Player
from sixgun.engine.errors import Stopped
from sixgun.engine.narration import Passage
from sixgun.engine.phrases import describe
from sixgun.engine.words import fold, shown

from . import menus, pages
from .hot_seat import HotSeat
from .keyboard import the_keyboard
from .leaving import QUIT, UNDO, Quit, Undo
from .prices import label_of
from .prompt import Display, Prompt
from .questions import question_for
from .rulebook import rules_on
from .small import ANSWERED_FOR_HIM, why_small
from .typed import meant_by


class Table:
    def __init__(self, display: Display, *, ask_all: bool = False) -> None:
        self.display = display
        self.ask_all = ask_all
        self.may_undo = False  # Whoever runs the fight says when there is something to go back to.
        self.insist = False  # Ask the next question, however small.
        self.story: list[Passage] = []
        self._hot_seat = HotSeat()
        self._seats: set[str] = set()

    def seat(self, name: str, side: str) -> Player:
        self._seats.add(name)
        self._hot_seat.sides.add(side)
        return Player(self._decide, watched=False, voice=the_keyboard(), get_ready=self.get_ready)

    async def get_ready(self, request: Request) -> None:
        if self._excuse(request) is None:
            try:
                await self.display.lead_up_to(self._first_prompt(request))
            except OSError:  # Nobody can see the table any more.
                raise Stopped from None

    async def _decide(self, request: Request) -> Option:
        if excuse := self._excuse(request):
            request.note(ANSWERED_FOR_HIM)
            whom = request.actor if len(self._seats) > 1 else "you"
            self.display.tell(Passage(f"(Answered for {whom}: {excuse}.)", tone="aside"))
            return request.default
        self.insist = False
        try:
            choice = await _Exchange(self, request, self._first_prompt(request)).choice()
        except trio.Cancelled:
            self.display.put_away(in_time=False)
            raise
        except OSError:
            raise Stopped from None
        self.display.put_away(in_time=True)
        self._hot_seat.chose(request, choice)
        return choice

    def _excuse(self, request: Request) -> str | None:
        return None if self.ask_all or self.insist else why_small(request)

    def _first_prompt(self, request: Request) -> Prompt:
        grouping = self.display.groups_options
        entries = menus.grouped(request) if grouping else menus.flat(request, request.options)
        addressee = f"{request.actor}: " if len(self._seats) > 1 else ""
        return Prompt(
            view=request.view,
            question=addressee + question_for(request),
            entries=entries,
            enter=label_of(request, request.default),
            deadline=request.deadline,
            secret=self._hot_seat.is_secret(request),
            private=self._hot_seat.is_private(request, len(entries) < len(request.options)),
        )


@attrs.define
class _Exchange:
    """The lines that it takes to answer one request."""

    table: Table
    request: Request
    top: Prompt
    narrowed: Sequence[Option] = ()  # The options of the group that he has opened.
    hinted: Option | None = None

    async def choice(self) -> Option:
        remark = ""
        while True:
            line = await self.table.display.read(attrs.evolve(self._prompt(), remark=remark))
            outcome = await self._command(line)
            if outcome is None:
                outcome = self._answer(line)
            if isinstance(outcome, Option):
                return outcome
            remark = outcome

    def _prompt(self) -> Prompt:
        if not self.narrowed:
            return self.top
        entries = menus.flat(self.request, self.narrowed)
        return attrs.evolve(self.top, question="Which?", entries=entries, enter="go back")

    async def _command(self, line: str) -> Option | str | None:
        """Carry out one of the table's own commands. Gives what to say next; None if it is none."""
        table, view = self.table, self.request.view
        match fold(line).split("_"):
            case [word] if word in QUIT:
                raise Quit
            case [word] if word in UNDO:
                if table.may_undo:
                    raise Undo
                return "There is nothing to undo."
            case ["hint"]:
                return self._hint()
            case ["ok"]:
                return self.hinted or "`ok` takes a hint, and you have not asked for one."
            case ["ask"] | ["ask", "all" | "less"]:
                table.ask_all = "all" in fold(line) or (
                    "less" not in fold(line) and not table.ask_all
                )
                if table.ask_all:
                    return "You will be asked every question. `ask less` turns that off."
                return "Small questions will be answered for you. `ask all` turns that off."
            case ["help" | "h" | "?"]:
                await table.display.show(pages.help_page(view))
            case ["look" | "l", *who]:
                await table.display.show(pages.look(view, " ".join(who)))
            case ["rules" | "rule" | "help", *topic]:
                await table.display.show(rules_on(self.request, " ".join(topic)))
            case ["story"]:
                await table.display.show(pages.retold(table.story))
            case _:
                return None
        return ""

    def _hint(self) -> str:
        from ..tactician import advise  # Most questions are answered without it.

        self.hinted, reason = advise(self.request)
        return f"Hint: {label_of(self.request, self.hinted)}: {reason.rstrip('.')}. `ok` takes it."

    def _answer(self, line: str) -> Option | str:
        entries = self._prompt().entries
        if not line or (self.narrowed and fold(line) == "back"):
            if not self.narrowed:
                return self.request.default
            self.narrowed = ()
            return ""
        if number := line.removesuffix(".") if line.removesuffix(".").isdecimal() else "":
            if not 1 <= int(number) <= len(entries):
                return f"Choose a number from 1 to {len(entries)}."
            return self._narrow(entries[int(number) - 1].options)
        meant = meant_by(self.request, line)
        if not meant and self.narrowed:
            meant = meant_by(self.request, f"{self.narrowed[0].kind} {line}")
        if not meant:
            example = describe(self.request.options[0]).partition(" (")[0]
            return (
                f"You can't {shown(line)} now. Type a number, words such as `{example}`, or `help`."
            )
        return self._narrow(meant)

    def _narrow(self, options: Sequence[Option]) -> Option | str:
        if len(options) == 1:
            return options[0]
        if self.table.display.groups_options:
            self.narrowed = options
            return ""
        numbers = [f"{self.request.options.index(each) + 1} {describe(each)}" for each in options]
        return f"Which? {'; '.join(numbers)}."
