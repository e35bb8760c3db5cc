"""The table: where one or more people sit at one keyboard, and are asked the fight's questions."""

from collections.abc import Sequence

import attrs
import trio

from sixgun.engine import Option, Portrait, Request, Result
from sixgun.engine.agent import Player
from sixgun.engine.errors import Stopped
from sixgun.engine.events import Event
from sixgun.engine.narration import Passage
from sixgun.engine.phrases import describe
from sixgun.engine.words import fold, shown

from . import menus, pages
from .commands import HELP, LOOK, QUIT, RULES, UNDO, Quit, Undo
from .hot_seat import HotSeat
from .keyboard import the_keyboard
from .prices import label_of
from .prompt import Display, Prompt
from .questions import question_for
from .rulebook import rules_on
from .small import ANSWERED_FOR_HIM, why_small
from .typed import example, meant_by


class Table:
    def __init__(self, display: Display, *, ask_all: bool = False) -> None:
        self.display = display
        self.ask_all = ask_all
        self.may_undo = False  # Whoever runs the fight says when there is something to go back to.
        self.insist = False  # Ask the next question, however small.
        self.story: list[Passage] = []
        self._hot_seat = HotSeat()
        self._seats: set[str] = set()
        self._kinds_met: set[str] = set()
        self._excuses: list[Passage] = []

    def seat(self, name: str, side: str) -> Player:
        self._seats.add(name)
        self._hot_seat.sides.add(side)
        return Player(self._decide, watched=False, voice=the_keyboard(), get_ready=self.get_ready)

    def tell(self, passages: Sequence[Passage], event: Event | None = None) -> None:
        """Add to the story. What was answered for the player is told after what came of it."""
        if isinstance(event, Result) and event.winner and len(self._hot_seat.sides) == 1:
            verdict = "You win." if event.winner in self._hot_seat.sides else "You lose."
            passages = [*passages, Passage(verdict, tone="result")]
        self.story += passages
        for passage in passages:
            self.display.tell(passage, event)
        if passages:
            self._make_excuses()

    def _make_excuses(self) -> None:
        for excuse in dict.fromkeys(self._excuses):
            self.display.tell(excuse)
        self._excuses.clear()

    async def get_ready(self, request: Request) -> None:
        if self._excuse(request) is None:
            try:
                self._make_excuses()
                await self.display.lead_up_to(self._first_prompt(request))
            except OSError:  # Nobody can see the table any more.
                raise Stopped from None

    async def _decide(self, request: Request) -> Option:
        if excuse := self._excuse(request):
            request.note(ANSWERED_FOR_HIM)
            whom = request.actor if len(self._seats) > 1 else "you"
            self._excuses.append(Passage(f"(Answered for {whom}: {excuse}.)", tone="aside"))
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
        self._kinds_met.add(request.kind)
        self._hot_seat.chose(request, choice)
        return choice

    async def conclude(self, combatants: Sequence[Portrait]) -> None:
        """Tell the end. It is not too late for the player to `undo` it."""
        while (word := fold(await self.display.conclude(combatants, self.may_undo))) == "story":
            await self.display.show(pages.retold(self.story))
        if word in UNDO and self.may_undo:
            raise Undo

    def _tip(self, request: Request) -> str:
        if not self._kinds_met:
            return f"You are {request.actor}. Type a number, or `hint` for advice, or `help`."
        if request.kind == "turn" and "turn" not in self._kinds_met:
            return f"Words work too, such as `{example(request)}`. `rules` explains a turn."
        return ""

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
            remark=self._tip(request),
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
        remark = self.top.remark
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
            case ["ask"] | ["ask", "all"]:
                table.ask_all = True
                return "You will be asked every question. `ask less` turns that off."
            case ["ask", "less"]:
                table.ask_all = False
                return "Small questions will be answered for you. `ask all` turns that off."
            case [word] if word in HELP:
                await table.display.show(pages.help_page(view))
            case [word, *who] if word in LOOK:
                await table.display.show(pages.look(view, " ".join(who)))
            case [word, *topic] if word in RULES + HELP:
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
        if (number := line.removesuffix(".")).isdecimal():
            if not 1 <= int(number) <= len(entries):
                return f"Choose a number from 1 to {len(entries)}."
            return self._narrow(entries[int(number) - 1].options)
        meant = meant_by(self.request, line)
        if not meant and self.narrowed:
            meant = meant_by(self.request, f"{self.narrowed[0].kind} {line}")
        if not meant:
            advice = f"Type a number, words such as `{example(self.request)}`, or `help`."
            return f"{'That' if self.top.secret else shown(line)} is not a choice now. {advice}"
        return self._narrow(meant)

    def _narrow(self, options: Sequence[Option]) -> Option | str:
        if len(options) == 1:
            return options[0]
        if self.table.display.groups_options:
            self.narrowed = options
            return ""
        numbers = [f"{self.request.options.index(each) + 1} {describe(each)}" for each in options]
        return f"Which? {'; '.join(numbers)}."
