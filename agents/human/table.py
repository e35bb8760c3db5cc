"""The table: where one or more people sit at one keyboard, and are asked the fight's questions."""

from collections.abc import Callable, Sequence

import attrs
import trio

from sixgun.engine import Option, Portrait, Request
from sixgun.engine.errors import Stopped
from sixgun.engine.events import EncounterStarted, Event
from sixgun.engine.narration import Passage
from sixgun.engine.player import Player
from sixgun.engine.words import spaced

from ..presentation.answers_ahead import AnswersAhead
from ..presentation.audience import Audience, Telling, last_scene
from ..presentation.forecast import FULL_EFFORT
from ..presentation.intents import in_a_sentence
from ..presentation.look_back import LookBack
from ..presentation.menus import alone
from ..presentation.posse import Posse
from ..presentation.small_questions import ANSWERED_FOR_HIM, why_small
from ..text.typed import example
from .hot_seat import HotSeat
from .keyboard import the_keyboard
from .last_prompt import linger
from .phrasebook import look_up_phrases, option_phrases
from .posse_commands import PosseCommands
from .prompt import Display, Entry, Prompt, entries_for
from .prompt_loop import Prepared, PromptLoop

_PIPED_EFFORT = 0  # The least runs. A script should not wait long for what it may never read.


class Table:
    def __init__(self, display: Display, *, ask_all: bool = False, introduction: str = "") -> None:
        self.display = display
        self.ask_all = ask_all
        self.audience = Audience()
        # Whoever runs the fight says whether it can go back, and whether seats can change hands.
        self.why_no_undo: Callable[[], str] = lambda: "There is nothing to undo."
        self.posse: Posse | None = None
        self.insist = False  # Ask the next question, however small.
        self._shows_dice = not display.is_screen  # A screen has few rows for the story.
        self._introduction = [Passage(introduction, tone="aside")] if introduction else []
        self._hot_seat = HotSeat()
        self._seats: set[str] = set()
        self._ahead: dict[str, AnswersAhead] = {}  # Of each seat.
        self._prepared: Prepared | None = None  # For the latest request.
        self._tips_given: set[str] = set()
        self._auto_answers: list[Passage] = []

    def seat(self, name: str, side: str) -> Player:
        self._seats.add(name)
        self._ahead.setdefault(name, AnswersAhead())
        self._hot_seat.sides.add(side)
        return Player(
            self._decide,
            waits=True,
            trusted=True,
            resource=the_keyboard(),
            get_ready=self.get_ready,
        )

    def clear(self) -> None:
        """Empty the seats, for a fight that is about to be staged again."""
        self._seats.clear()
        self._auto_answers.clear()

    def forget_answers_ahead(self) -> None:
        self._ahead = {seat: ahead.undone() for seat, ahead in self._ahead.items()}

    def follow(self, event: Event) -> None:
        """Take the fight's next event, and show what the audience may know of it."""
        if telling := self.audience.follow(event):
            self.tell(telling)

    def tell(self, telling: Telling) -> None:
        """Show what the audience has just heard."""
        is_the_header = isinstance(telling.event, EncounterStarted)  # Nobody is on the street yet.
        street = None if is_the_header else self.audience.street()
        self.display.tell(self._as_wanted(telling.passages), telling.event, street)
        if is_the_header:
            self.display.tell(self._introduction)
        if telling.passages:  # What was answered for the player is told after what came of it.
            self._tell_auto_answers()

    def recall(self) -> None:
        """Remind him of the story that was not told aloud."""
        self.display.start_over(self._as_wanted(self.audience.story), self.audience.street())

    def show_dice(self, is_wanted: bool) -> None:
        self._shows_dice = is_wanted
        self.display.retell(self._as_wanted(last_scene(self.audience.story)))

    def _as_wanted(self, passages: Sequence[Passage]) -> Sequence[Passage]:
        return passages if self._shows_dice else [attrs.evolve(it, dice="") for it in passages]

    def _tell_auto_answers(self) -> None:
        if self._shows_dice:
            self.display.tell(list(dict.fromkeys(self._auto_answers)))
        self._auto_answers.clear()

    async def get_ready(self, request: Request) -> None:
        if self._ahead[request.actor].answer(request) or self._why_not_ask(request):
            return
        self._prepared = await self._prepare(request)
        prompt = self._prepared.prompt
        try:
            self._tell_auto_answers()
            await self.display.before_question(prompt)
        except OSError:  # Nobody can see the table any more.
            raise Stopped from None
        if not prompt.private:
            self.audience.look_from(request.view)

    async def _decide(self, request: Request) -> Option:
        ahead = self._ahead[request.actor]
        if said := ahead.give(request):
            return said
        if reason := self._why_not_ask(request):
            request.note(ANSWERED_FOR_HIM)
            whom = request.actor if len(self._seats) > 1 else "you"
            self._auto_answers.append(Passage(f"(Answered for {whom}: {reason}.)", tone="aside"))
            return request.default
        return await self._ask(request, ahead)

    async def _ask(self, request: Request, ahead: AnswersAhead) -> Option:
        self.insist = False
        assert self._prepared, "the arbiter calls `get_ready` first"
        try:
            choice = await PromptLoop(self, self._prepared, ahead).choice()
        except trio.Cancelled:
            self.display.after_question(in_time=False)
            raise
        except OSError:
            raise Stopped from None
        self.display.after_question(in_time=True)
        self._hot_seat.chose(request, choice)
        return choice

    async def conclude(
        self, combatants: Sequence[Portrait], review: Callable[[], LookBack]
    ) -> None:
        """Tell the end, and review the fight. It is not too late for the player to go back."""
        if not (street := self.audience.last_street(combatants)):
            return
        self.display.tell([], street=street)
        await self.display.before_waiting("Looking back over the fight...")
        reviewed = await trio.to_thread.run_sync(review, abandon_on_cancel=True)
        self.audience.story += reviewed.passages
        self.display.tell(reviewed.passages)
        if self.display.is_attended:
            await linger(self.display, street, self.audience, reviewed, not self.why_no_undo())

    def _why_not_ask(self, request: Request) -> str | None:
        return None if self.ask_all or self.insist else why_small(request)

    async def _prepare(self, request: Request) -> Prepared:
        effort = FULL_EFFORT if self.display.is_attended else _PIPED_EFFORT
        briefing = self.audience.briefing(request, self.posse.lineup if self.posse else {}, effort)
        shown, menu = briefing.shown, await briefing.forecast_async()
        groups = menu.groups if self.display.is_screen else list(map(alone, menu.choices))
        entries = entries_for([group for group in groups if group.leads], menu)
        if more := entries_for([group for group in groups if not group.leads], menu):
            verbs = dict.fromkeys(spaced(entry.options[0].kind) for entry in more)
            entries.append(Entry((), "more...", detail=", ".join(verbs), command="more"))
        default = alone(menu.choices[request.options.index(request.default)])
        usual = menu.usual if self.display.is_attended else default
        on_enter = entries_for([usual], menu)[0] if usual else None
        phrases = [*option_phrases(shown), *look_up_phrases(shown.view)]
        if self.posse:
            phrases += PosseCommands(self.posse, shown.view, {}).phrases()
        addressee = f"{request.actor}: " if len(self._seats) > 1 else ""
        prompt = Prompt(
            view=shown.view,
            question=f"{addressee}{menu.question} {in_a_sentence(shown.view, menu.likely)}".strip(),
            entries=entries,
            enter=on_enter.label if on_enter else "",
            remark=self._tip(shown),
            phrases=phrases,
            deadline=request.deadline,
            secret=self._hot_seat.is_secret(request),
            private=self._hot_seat.is_private(request, len(entries) < len(request.options)),
        )
        return Prepared(briefing, menu, prompt, on_enter, more)

    def _tip(self, request: Request) -> str:
        """The first tip that suits this question, of those that he has yet to see."""
        is_a_turn, ahead = request.kind == "turn", self._ahead[request.actor]
        tips = {
            "first": f"You are {request.actor}. Type a number, or `hint` for advice, or `help`."
        }
        is_uncommanded = self.posse and not self.posse.orders and len(self._seats) == 1
        if is_a_turn and is_uncommanded and any(ally.standing for ally in request.view.allies):
            tips["posse"] = (
                "`posse` gives your allies orders from round 1 on, or lets you play them."
            )
        if is_a_turn:
            tips["words"] = (
                f"Words work too, such as `{example(request)}`. `rules` explains a turn."
            )
        if request.kind == "call" and not self.display.is_screen:
            tips["call"] = "`call all` or `pass all` settles the close-ups that are left."
        if request.kind == "invoke" and not ahead.saves_fate:
            tips["fate"] = "`save fate`: pass, and be asked only for a free tag or a knockout."
        topic = next((each for each in tips if each not in self._tips_given), "")
        self._tips_given.add(topic)
        return tips.get(topic, "")
