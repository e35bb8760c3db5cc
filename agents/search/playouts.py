"""Playing a turn's options out in forks, until the judge says how the fight then stands."""

from collections.abc import Sequence
from random import Random

import attrs

from sixgun.engine import Game, Option, Request
from sixgun.engine.player import Policy
from sixgun.engine.rules.actions import EXTRAS

from ..judge.network import opinions
from ..plans import NO_HABITS, Habits, Plan
from .shared_dice import SharedDice, tape_from

ROUNDS_AHEAD = 1  # Whole ones, after this one.
REPLIES = 5  # The first policy answers for about this many turns, until dice are rolled.


@attrs.define
class _Line:
    """A plan, and the answers that follow it before luck has any say."""

    answers: list[list[Option]] = attrs.Factory(list)
    own_turn: list[Option] = attrs.Factory(list)


class Playouts:
    """They go by the view alone. `first` plays until dice are rolled, and `then` after that."""

    def __init__(
        self, request: Request, rng: Random, first: Policy, then: Policy, habits: Habits = NO_HABITS
    ) -> None:
        self._first, self._then, self._habits = first, then, habits
        self._known: dict[str, Policy] = {}
        self._request, self._view, self._tape = request, request.view, tape_from(rng)
        self._seats = {each.name: seat for seat, each in enumerate(self._view.everybody, 1)}
        self._lines: dict[Plan, _Line] = {}
        self.decisions = 0

    def scores(self, plans: Sequence[Plan], runs: range) -> list[list[float]]:
        """For each plan and run, the side's chance of winning, with a draw as a half.

        A run brings the same luck whichever the plan.
        """
        games = [self._play(plan, run) for plan in plans for run in runs]
        verdicts = iter(opinions([(game.pending[0].view, ()) for game in games if game.pending]))
        side = self._view.me.side
        scores = [
            next(verdicts).score_of(side) if it.pending else _result(it, side) for it in games
        ]
        return [scores[start : start + len(runs)] for start in range(0, len(scores), len(runs))]

    def completed(self, plan: Plan) -> Plan:
        """With the rest of the turn as the first policy would play it."""
        return tuple(self._line(plan).own_turn)

    def _play(self, plan: Plan, run: int) -> Game:
        first, *replies = self._line(plan).answers
        game, dice = self._fork(run)
        game.answer(first if _fits(first, game.pending) else self._beginning(plan, game))
        for choices in replies:
            if not _fits(choices, game.pending):  # This run guessed otherwise at a secret.
                break
            game.answer(choices)
        replayed = game.decisions  # Nobody chose these afresh, so they are not counted.
        last_round, takes_turns = self._view.round + ROUNDS_AHEAD, not self._view.interrupts
        while (pending := game.pending) and game.round <= last_round:
            if takes_turns and pending[0].kind == "turn":
                dice.seek(self._seats[pending[0].actor])
            game.answer([self._known.get(it.actor, self._then)(it) for it in pending])
        self.decisions += game.decisions - replayed
        return game

    def _fork(self, run: int) -> tuple[Game, SharedDice]:
        dice = SharedDice(self._tape, run)
        game = self._request.fork(dice)
        dice.follow(game)
        self._known = {name: policy() for name, policy in self._habits.items()}
        return game, dice

    def _beginning(self, plan: Plan, game: Game) -> list[Option]:
        me = self._request.actor
        return [plan[0] if each.actor == me else self._reply(each) for each in game.pending]

    def _reply(self, request: Request) -> Option:
        return self._known.get(request.actor, self._first)(request)

    def _line(self, plan: Plan) -> _Line:
        if plan in self._lines:
            return self._lines[plan]
        line = self._lines[plan] = _Line()
        game, dice = self._fork(0)
        undrawn, turns = dice.drawn, 0
        while game.pending and dice.drawn == undrawn and turns <= REPLIES:
            choices = [self._answer(request, plan, line.own_turn) for request in game.pending]
            line.answers.append(choices)
            game.answer(choices)
            turns += sum(choice.kind not in EXTRAS for choice in choices)
        self.decisions += game.decisions
        return line

    def _answer(self, request: Request, plan: Plan, so_far: list[Option]) -> Option:
        is_my_turn = request.actor == self._request.actor and request.kind == "turn"
        if not is_my_turn or (so_far and so_far[-1].kind not in EXTRAS):
            return self._reply(request)
        is_planned = len(so_far) < len(plan) and plan[len(so_far)] in request.options
        so_far.append(plan[len(so_far)] if is_planned else self._first(request))
        return so_far[-1]


def _fits(choices: list[Option], pending: list[Request]) -> bool:
    if len(choices) != len(pending):
        return False
    return all(choices[index] in request.options for index, request in enumerate(pending))


def _result(game: Game, side: str) -> float:
    return 0.5 if game.winner is None else float(game.winner == side)
