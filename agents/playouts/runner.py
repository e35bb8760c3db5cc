"""The playout runner: one start, one line-up, and any number of runs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import cast, final

from sixgun.engine import Event, Game, Option, Request, Scenario, View
from sixgun.engine.agent import Lineup, PolicyAgent
from sixgun.engine.branching import BranchPoint
from sixgun.engine.events import RoundStarted
from sixgun.engine.game import forks_of, game_from_scenario
from sixgun.engine.player import Place, Policy
from sixgun.engine.rules.dice import Streams

from .lineups import cost_of
from .shared_dice import Luck, SharedDice
from .threads import BEFORE_EACH_RUN

WholeTurn = tuple[Option, ...]  # A turn's extras and its action, or just the first few of them.
WholeTurns = Mapping[tuple[int, str], WholeTurn]  # By round and combatant.
Start = View | Scenario | BranchPoint

NO_PLANS: WholeTurns = {}
_ROUNDS_RECALLED = 5  # Of the story, by enemies who go by what has happened.
_USUAL_CROWD = 8  # Among so many people, a decision takes twice as long as it would among none.
_COST_OF_RETRACING = 0.3


@final
class Playout:
    """One run, as far as it has been played."""

    def __init__(self, game: Game, luck: Luck) -> None:
        self.game, self.luck = game, luck
        self.turns: dict[tuple[int, str], WholeTurn] = {}  # Those that were chosen before any roll.
        self.work = 0.0  # A measure of the time that it took, which is the same on every machine.

    def score_of(self, side: str) -> float:
        """Once it is over: 1 for a win, and a half for a draw."""
        return 0.5 if self.game.winner is None else float(self.game.winner == side)


def _never(playout: Playout) -> bool:
    return False


@final
class Playouts:
    """From a view they know only what its seat does, which includes the `story` so far."""

    def __init__(
        self, start: Start, lineup: Lineup, seed: int = 0, story: Sequence[Event] = ()
    ) -> None:
        self.lineup, self._dice = lineup, SharedDice(seed)
        self._begin: Callable[[Streams], Game]
        if isinstance(start, View):
            is_recalled = not all(isinstance(it, PolicyAgent) for it in lineup.values())
            self.story = _recent(story) if is_recalled else ()
            self._begin = forks_of(start, self.story)
        elif isinstance(start, Scenario):
            self.story, self._begin = (), partial(game_from_scenario, start)
        else:
            self.story, self._begin = (), start.game
        self._crowding = (_USUAL_CROWD + len(lineup)) / (2 * _USUAL_CROWD)
        self._costs = {seat: cost_of(agent) * self._crowding for seat, agent in lineup.items()}
        # The answer that follows these, whatever the luck.
        self._settled: dict[WholeTurn, Option] = {}
        self.work = 0.0
        self.decisions = 0

    @property
    def work_a_round(self) -> float:
        return sum(self._costs.values())

    def play(
        self, run: int, plans: WholeTurns = NO_PLANS, until: Callable[[Playout], bool] = _never
    ) -> Playout:
        """Play to the end, or `until` it says to stop. A plan is followed while it is legal."""
        BEFORE_EACH_RUN.get()()
        luck = Luck(self._dice, run)
        game = self._begin(luck.stream)
        playout, seats = Playout(game, luck), _Seats(self.lineup, luck, self._settled)
        playout.work = len(self.lineup) / 2 + game.decisions * _COST_OF_RETRACING
        left = {key: list(plan) for key, plan in plans.items()}
        while game.pending and not until(playout):
            choices = []
            for request in game.pending:
                key = (game.round, request.actor)
                choice = _planned(request, left.get(key)) or seats.settled_answer(request)
                if choice is None:
                    choice = seats.answer(request)
                    playout.work += self._costs[request.actor]
                    self.decisions += 1
                if not luck.has_rolled:
                    seats.so_far += (choice,)
                    playout.turns[key] = (*playout.turns.get(key, ()), choice)
                choices.append(choice)
            game.play_on(choices)
        self.work += playout.work
        return playout


def _planned(request: Request, plan: list[Option] | None) -> Option | None:
    if plan and plan[0] in request.options:
        return plan.pop(0)
    if plan and request.kind == "turn":
        plan.clear()
    return None


@final
class _Seats:
    """The agents of one run. Until luck has a say, a built-in is asked only once for all runs."""

    def __init__(self, lineup: Lineup, luck: Luck, settled: dict[WholeTurn, Option]) -> None:
        self._lineup, self._luck, self._settled = lineup, luck, settled
        self._policies: dict[str, Policy] = {}
        self.so_far: WholeTurn = ()

    def settled_answer(self, request: Request) -> Option | None:
        return None if self._luck.may_sway(request.actor) else self._settled.get(self.so_far)

    def answer(self, request: Request) -> Option:
        seat, agent = request.actor, self._lineup[request.actor]
        if seat not in self._policies:
            place = Place(seat, "", self._luck.stream, None)
            self._policies[seat] = cast(Policy, agent.sit(place).decide)
        choice = self._policies[seat](request)
        if isinstance(agent, PolicyAgent) and not self._luck.may_sway(seat):
            self._settled[self.so_far] = choice
        return choice


def _recent(story: Sequence[Event]) -> Sequence[Event]:
    starts = [place for place, event in enumerate(story) if isinstance(event, RoundStarted)]
    return story[starts[-_ROUNDS_RECALLED] :] if len(starts) > _ROUNDS_RECALLED else story
