"""The table: where one or more people sit at one keyboard, and are asked the fight's questions."""

from collections.abc import Callable, Collection, Mapping, Sequence

import trio

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.errors import Stopped
from sixgun.engine.event_fold import EventFold
from sixgun.engine.events import EncounterStarted, Event
from sixgun.engine.game import with_view
from sixgun.engine.narration import Passage
from sixgun.engine.narration.ambush import Ambush
from sixgun.engine.player import Player
from sixgun.engine.records import asdict, replace

from . import menus
from .answers_ahead import AnswersAhead
from .forecast import FULL_EFFORT, Forecaster, Foreknowledge
from .hot_seat import HotSeat
from .keyboard import the_keyboard
from .last_prompt import Review, linger
from .option_labels import label_of
from .phrasebook import look_up_phrases, option_phrases
from .posse import Posse
from .posse_commands import PosseCommands
from .prompt import Display, Prompt
from .prompt_loop import PromptLoop, Question
from .questions import question_for
from .risk_words import risks_of
from .small_questions import why_small
from .typed import example

# The notes that the log keeps with decisions that were not put to the player.
ANSWERED_FOR_HIM = "a small question, answered for the player"
AS_HE_SAID = "as the player had already said"
_PIPED_EFFORT = 0  # The least runs. A script should not wait long for what it may never read.


class Table:
    def __init__(self, display: Display, *, ask_all: bool = False) -> None:
        self.display = display
        self.ask_all = ask_all
        self.may_undo = False  # Whoever runs the fight says when there is something to go back to,
        self.posse: Posse | None = None  # and whether its seats can change hands.
        self.insist = False  # Ask the next question, however small.
        self.story: list[Passage] = []
        self.habits: Mapping[str, str] = {}
        self._backdrop: View | None = None  # The street but for its people, whom the fold keeps.
        self._fold: EventFold | None = None  # As everybody at the keyboard may know them.
        self._heard: list[Event] = []
        self._ambush = Ambush(())
        self._hot_seat = HotSeat()
        self._seats: set[str] = set()
        self._ahead: dict[str, AnswersAhead] = {}  # Of each seat.
        self._question: Question | None = None  # The latest.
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

    def clear(self, backdrop: View | None, sides: Collection[str]) -> None:
        """Go back to before the fight's first event, with people of these sides at the keyboard."""
        self.story, self.may_undo, self._seats = [], False, set()
        self._backdrop, self._fold, self._heard = backdrop, None, []
        self._ambush = Ambush(sides)
        self._hot_seat.sides.update(sides)
        self._auto_answers.clear()

    def forget_answers_ahead(self) -> None:
        self._ahead.clear()

    def as_shown(self, request: Request) -> Request:
        return with_view(request, self._ambush.veiled(request.view))

    def follow(self, event: Event, passages: Sequence[Passage], *, aloud: bool = True) -> None:
        """Add an event that everybody here may know, and its telling, to the street and story."""
        street = None  # At the header, nobody is on it yet.
        self._ambush.follow(event)
        self._heard.append(event)
        if isinstance(event, EncounterStarted):
            self._fold = EventFold(event, self._hot_seat.sides)
            sheets = event.scenario["combatants"]
            self.habits = {sheet["name"]: sheet["habit"] for sheet in sheets if "habit" in sheet}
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
        street = replace(
            street,
            round=self._fold.round,
            order=self._fold.order,
            declared=self._fold.declared,
            **asdict(self._fold.scene),
        )
        return self._ambush.veiled(street)

    def _tell_auto_answers(self) -> None:
        self.display.tell(list(dict.fromkeys(self._auto_answers)))
        self._auto_answers.clear()

    async def get_ready(self, request: Request) -> None:
        if self._ahead[request.actor].answer(request) or self._why_not_ask(request):
            return
        self._question = self._prepare(request)
        prompt = self._question.prompt
        try:
            self._tell_auto_answers()
            await self.display.before_question(prompt)
        except OSError:  # Nobody can see the table any more.
            raise Stopped from None
        if self._fold and not prompt.private:  # A view shows a little that no event tells.
            self._backdrop = replace(request.view, turn=None)
            self._fold.correct(request.view.everybody)

    async def _decide(self, request: Request) -> Option:
        ahead = self._ahead[request.actor]
        said = ahead.answer(request)
        ahead.played(said)
        if said:
            request.note(AS_HE_SAID)
            return said
        if reason := self._why_not_ask(request):
            request.note(ANSWERED_FOR_HIM)
            whom = request.actor if len(self._seats) > 1 else "you"
            self._auto_answers.append(Passage(f"(Answered for {whom}: {reason}.)", tone="aside"))
            return request.default
        return await self._ask(request, ahead)

    async def _ask(self, request: Request, ahead: AnswersAhead) -> Option:
        self.insist = False
        assert self._question, "the arbiter calls `get_ready` first"
        try:
            choice = await PromptLoop(self, self._question, ahead).choice()
        except trio.Cancelled:
            self.display.after_question(in_time=False)
            raise
        except OSError:
            raise Stopped from None
        self.display.after_question(in_time=True)
        self._hot_seat.chose(request, choice)
        return choice

    async def conclude(self, combatants: Sequence[Portrait], review: Callable[[], Review]) -> None:
        """Tell the end, and review the fight. It is not too late for the player to go back."""
        if not (street := self._street()):
            return
        street = _peopled(street, {each.name: each for each in combatants})
        street = replace(street, order=(), declared=())
        self.display.tell([], street=street)
        await self.display.before_waiting("Looking back over the fight...")
        reviewed = review()
        self.story += reviewed.passages
        self.display.tell(reviewed.passages)
        if self.display.is_attended:
            await linger(self.display, street, self, reviewed, self.may_undo)

    def _why_not_ask(self, request: Request) -> str | None:
        return None if self.ask_all or self.insist else why_small(request)

    def _prepare(self, request: Request) -> Question:
        shown, known = self.as_shown(request), self._foreknowledge(request)
        effort = FULL_EFFORT if self.display.is_attended else _PIPED_EFFORT
        forecaster = Forecaster(request, known, effort) if request.kind == "turn" else None
        risks = risks_of(forecaster.of_options()) if forecaster else {}
        if self.display.is_screen:
            entries = menus.grouped(shown, risks)
        else:
            entries = menus.flat(shown, request.options, risks)
        on_enter = menus.on_enter(shown) if self.display.is_attended else request.default
        phrases = [*option_phrases(shown), *look_up_phrases(shown.view)]
        if self.posse:
            phrases += PosseCommands(self.posse, shown.view, {}).phrases()
        addressee = f"{request.actor}: " if len(self._seats) > 1 else ""
        prompt = Prompt(
            view=shown.view,
            question=addressee + question_for(shown),
            entries=entries,
            enter=label_of(shown, on_enter) if on_enter else "",
            remark=self._tip(shown),
            phrases=phrases,
            deadline=request.deadline,
            secret=self._hot_seat.is_secret(request),
            private=self._hot_seat.is_private(request, len(entries) < len(request.options)),
        )
        return Question(request, shown, prompt, on_enter, known, forecaster, risks)

    def _foreknowledge(self, request: Request) -> Foreknowledge:
        lineup = self.posse.lineup if self.posse else {}
        return Foreknowledge(lineup, self._heard, self._ambush.lurking_in(request.view))

    def _tip(self, request: Request) -> str:
        """The first that suits this question, of those that he has yet to see."""
        is_a_turn, ahead = request.kind == "turn", self._ahead[request.actor]
        tips = {
            "first": f"You are {request.actor}. Type a number, or `hint` for advice, or `help`."
        }
        is_uncommanded = self.posse and not self.posse.orders and len(self._seats) == 1
        if is_a_turn and is_uncommanded and any(ally.standing for ally in request.view.allies):
            tips["posse"] = "`posse` lets you give your allies orders, or play them yourself."
        if is_a_turn:
            tips["words"] = (
                f"Words work too, such as `{example(request)}`. `rules` explains a turn."
            )
        if request.kind == "call":
            tips["call"] = "`call all` or `pass all` settles the close-ups that are left."
        if request.kind == "invoke" and not ahead.saves_fate:
            tips["fate"] = "`save fate`: pass, and be asked only for a free tag or a knockout."
        topic = next((each for each in tips if each not in self._tips_given), "")
        self._tips_given.add(topic)
        return tips.get(topic, "")


def _peopled(view: View, portraits: Mapping[str, Portrait]) -> View:
    allies = tuple(portraits[each.name] for each in view.allies)
    enemies = tuple(portraits[each.name] for each in view.enemies)
    return replace(view, me=portraits[view.me.name], allies=allies, enemies=enemies)
