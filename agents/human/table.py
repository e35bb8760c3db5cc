"""The table: where one or more people sit at one keyboard, and are asked the fight's questions."""

from collections.abc import Sequence

import trio

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.agent import Player
from sixgun.engine.errors import Stopped
from sixgun.engine.events import Event
from sixgun.engine.narration import Passage
from sixgun.engine.words import fold

from . import menus, pages, tableau
from .commands import UNDO, Undo
from .exchange import Exchange
from .hot_seat import HotSeat
from .keyboard import the_keyboard
from .option_labels import label_of
from .prompt import Display, Prompt
from .questions import question_for
from .small_questions import why_small
from .standing_orders import StandingOrders
from .typed import example

# The notes that the log keeps with decisions that were not put to the player.
ANSWERED_FOR_HIM = "a small question, answered for the player"
AS_HE_SAID = "as the player had already said"
UNASKED = frozenset({ANSWERED_FOR_HIM, AS_HE_SAID})


class Table:
    def __init__(self, display: Display, *, ask_all: bool = False) -> None:
        self.display = display
        self.ask_all = ask_all
        self.may_undo = False  # Whoever runs the fight says when there is something to go back to.
        self.insist = False  # Ask the next question, however small.
        self.story: list[Passage] = []
        self._street: View | None = None  # As everybody at the keyboard may know it.
        self._hot_seat = HotSeat()
        self._orders: dict[str, StandingOrders] = {}  # Of each seat.
        self._kinds_met: set[str] = set()
        self._excuses: list[Passage] = []

    def seat(self, name: str, side: str) -> Player:
        self._orders[name] = StandingOrders()
        self._hot_seat.sides.add(side)
        return Player(self._decide, trusted=True, resource=the_keyboard(), get_ready=self.get_ready)

    def clear(self, street: View | None) -> None:
        """Go back to before the fight's first event."""
        self.story, self.may_undo, self._street = [], False, street
        self._excuses.clear()

    def follow(self, event: Event, passages: Sequence[Passage], *, aloud: bool = True) -> None:
        """Add an event that everybody here may know, and its telling, to the street and story."""
        self._street = self._street and tableau.after(self._street, event)
        self.story += passages
        if aloud:
            self.display.tell(passages, event, self._street)
            if passages:  # What was answered for the player is told after what came of it.
                self._make_excuses()

    def recall(self) -> None:
        """Remind him of the story that was not told aloud."""
        self.display.start_over(self.story, self._street)

    def _make_excuses(self) -> None:
        self.display.tell(list(dict.fromkeys(self._excuses)))
        self._excuses.clear()

    async def get_ready(self, request: Request) -> None:
        if self._orders[request.actor].answer(request) or self._excuse(request):
            return
        prompt = self._first_prompt(request)
        try:
            self._make_excuses()
            await self.display.lead_up_to(prompt)
        except OSError:  # Nobody can see the table any more.
            raise Stopped from None
        if not prompt.private:
            self._street = request.view

    async def _decide(self, request: Request) -> Option:
        orders = self._orders[request.actor]
        ordered = orders.answer(request)
        orders.played(ordered)
        if ordered:
            request.note(AS_HE_SAID)
            return ordered
        if excuse := self._excuse(request):
            request.note(ANSWERED_FOR_HIM)
            whom = request.actor if len(self._orders) > 1 else "you"
            self._excuses.append(Passage(f"(Answered for {whom}: {excuse}.)", tone="aside"))
            return request.default
        return await self._ask(request, orders)

    async def _ask(self, request: Request, orders: StandingOrders) -> Option:
        self.insist = False
        prompt = self._first_prompt(request)
        try:
            choice = await Exchange(self, request, prompt, self._on_enter(request), orders).choice()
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
        if self._street:
            self.display.tell([], street=tableau.closing_view(self._street, combatants))
        while (word := fold(await self.display.conclude(self.may_undo))) == "story":
            await self.display.show(pages.retold(self.story))
        if word in UNDO and self.may_undo:
            raise Undo

    def _tip(self, request: Request) -> str:
        if not self._kinds_met:
            return f"You are {request.actor}. Type a number, or `hint` for advice, or `help`."
        if request.kind == "turn" and "turn" not in self._kinds_met:
            return f"Words work too, such as `{example(request)}`. `rules` explains a turn."
        if request.kind == "call":
            return "`call all` or `pass all` settles the close-ups that are left."
        if request.kind == "invoke" and not self._orders[request.actor].saves_fate:
            return "`save fate`: pass, and be asked only for a free tag or a knockout."
        return ""

    def _excuse(self, request: Request) -> str | None:
        return None if self.ask_all or self.insist else why_small(request)

    def _on_enter(self, request: Request) -> Option:
        return menus.sensible(request) if self.display.is_screen else request.default

    def _first_prompt(self, request: Request) -> Prompt:
        on_screen = self.display.is_screen
        entries = menus.grouped(request) if on_screen else menus.flat(request, request.options)
        addressee = f"{request.actor}: " if len(self._orders) > 1 else ""
        has_groups = len(entries) < len(request.options)
        return Prompt(
            view=request.view,
            question=addressee + question_for(request),
            entries=entries,
            enter=label_of(request, self._on_enter(request)),
            remark=self._tip(request),
            deadline=request.deadline,
            secret=self._hot_seat.is_secret(request),
            private=self._hot_seat.is_private(request, has_groups),
        )
