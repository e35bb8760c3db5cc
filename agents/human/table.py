"""The table: where one or more people sit at one keyboard, and are asked the fight's questions."""

from collections.abc import Collection, Mapping, Sequence

import trio

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.errors import Stopped
from sixgun.engine.event_fold import EventFold
from sixgun.engine.events import EncounterStarted, Event
from sixgun.engine.narration import Passage
from sixgun.engine.player import Player
from sixgun.engine.records import asdict, replace
from sixgun.engine.words import fold

from . import menus, pages
from .commands import UNDO, Undo
from .hot_seat import HotSeat
from .keyboard import the_keyboard
from .option_labels import label_of
from .prompt import Display, Prompt
from .prompt_loop import PromptLoop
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
        self._backdrop: View | None = None  # The street but for its people, whom the fold keeps.
        self._fold: EventFold | None = None  # As everybody at the keyboard may know them.
        self._hot_seat = HotSeat()
        self._orders: dict[str, StandingOrders] = {}  # Of each seat.
        self._kinds_met: set[str] = set()
        self._auto_answers: list[Passage] = []

    def seat(self, name: str, side: str) -> Player:
        self._orders[name] = StandingOrders()
        self._hot_seat.sides.add(side)
        return Player(
            self._decide,
            waits=True,
            trusted=True,
            resource=the_keyboard(),
            get_ready=self.get_ready,
        )

    def clear(self, backdrop: View | None, sides: Collection[str]) -> None:
        """Go back to before the fight's first event, with people of these sides at the keyboard."""
        self.story, self.may_undo = [], False
        self._backdrop, self._fold = backdrop, None
        self._hot_seat.sides.update(sides)
        self._auto_answers.clear()

    def follow(self, event: Event, passages: Sequence[Passage], *, aloud: bool = True) -> None:
        """Add an event that everybody here may know, and its telling, to the street and story."""
        street = None  # At the header, nobody is on it yet.
        if isinstance(event, EncounterStarted):
            self._fold = EventFold(event, self._hot_seat.sides)
        elif self._fold:
            self._fold.apply(event)
            street = self._street() if aloud else None
        self.story += passages
        if aloud:
            self.display.tell(passages, event, street)
            if passages:  # What was answered for the player is told after what came of it.
                self._tell_auto_answers()

    def recall(self) -> None:
        """Remind him of the story that was not told aloud."""
        self.display.start_over(self.story, self._street())

    def _street(self) -> View | None:
        if not (self._backdrop and self._fold):
            return None
        street = _peopled(self._backdrop, self._fold.portraits)
        return replace(
            street,
            round=self._fold.round,
            order=self._fold.order,
            declared=self._fold.declared,
            **asdict(self._fold.scene),
        )

    def _tell_auto_answers(self) -> None:
        self.display.tell(list(dict.fromkeys(self._auto_answers)))
        self._auto_answers.clear()

    async def get_ready(self, request: Request) -> None:
        if self._orders[request.actor].answer(request) or self._why_not_ask(request):
            return
        prompt = self._first_prompt(request)
        try:
            self._tell_auto_answers()
            await self.display.before_question(prompt)
        except OSError:  # Nobody can see the table any more.
            raise Stopped from None
        if self._fold and not prompt.private:  # A view shows a little that no event tells.
            self._backdrop = replace(request.view, turn=None)
            self._fold.correct(request.view.everybody)

    async def _decide(self, request: Request) -> Option:
        orders = self._orders[request.actor]
        ordered = orders.answer(request)
        orders.played(ordered)
        if ordered:
            request.note(AS_HE_SAID)
            return ordered
        if reason := self._why_not_ask(request):
            request.note(ANSWERED_FOR_HIM)
            whom = request.actor if len(self._orders) > 1 else "you"
            self._auto_answers.append(Passage(f"(Answered for {whom}: {reason}.)", tone="aside"))
            return request.default
        return await self._ask(request, orders)

    async def _ask(self, request: Request, orders: StandingOrders) -> Option:
        self.insist = False
        prompt = self._first_prompt(request)
        loop = PromptLoop(self, request, prompt, self._on_enter(request), orders)
        try:
            choice = await loop.choice()
        except trio.Cancelled:
            self.display.after_question(in_time=False)
            raise
        except OSError:
            raise Stopped from None
        self.display.after_question(in_time=True)
        self._kinds_met.add(request.kind)
        self._hot_seat.chose(request, choice)
        return choice

    async def conclude(self, combatants: Sequence[Portrait]) -> None:
        """Tell the end. It is not too late for the player to `undo` it."""
        if street := self._street():
            street = _peopled(street, {each.name: each for each in combatants})
            self.display.tell([], street=replace(street, order=(), declared=()))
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

    def _why_not_ask(self, request: Request) -> str | None:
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


def _peopled(view: View, portraits: Mapping[str, Portrait]) -> View:
    allies = tuple(portraits[each.name] for each in view.allies)
    enemies = tuple(portraits[each.name] for each in view.enemies)
    return replace(view, me=portraits[view.me.name], allies=allies, enemies=enemies)
