"""Playing a turn's options out in forks, until the judge says how the fight then stands."""

from collections.abc import Callable, Sequence
from random import Random

from sixgun.engine import Game, Option, Request
from sixgun.engine.rules.actions import EXTRAS

from ..expert import expert
from ..judge.network import opinions
from .shared_dice import SharedDice, tape_from

ROUNDS_AHEAD = 1  # Whole ones, after this one.
REPLIES = 5  # The expert himself answers for about this many turns, until dice are rolled.

Line = list[list[Option]]


class Playouts:
    """They go by the request's view alone. `policy` plays every seat once dice have been rolled."""

    def __init__(self, request: Request, rng: Random, policy: Callable[[Request], Option]) -> None:
        self._policy = policy
        self._request, self._view, self._tape = request, request.view, tape_from(rng)
        self._seats = {each.name: seat for seat, each in enumerate(self._view.everybody, 1)}
        self._lines: dict[Option, Line] = {}
        self.decisions = 0

    def scores(self, candidates: Sequence[Option], runs: range) -> list[list[float]]:
        """For each candidate and run, the side's chance of winning, with a draw as a half.

        A run brings the same luck whichever the candidate.
        """
        games = [self._play(candidate, run) for candidate in candidates for run in runs]
        verdicts = iter(opinions([(game.pending[0].view, ()) for game in games if game.pending]))
        side = self._view.me.side
        scores = [
            next(verdicts).score_of(side) if it.pending else _result(it, side) for it in games
        ]
        return [scores[start : start + len(runs)] for start in range(0, len(scores), len(runs))]

    def _play(self, candidate: Option, run: int) -> Game:
        if candidate not in self._lines:
            self._lines[candidate] = self._work_out_line(candidate)
        game, dice = self._fork(run)
        first, *replies = self._lines[candidate]
        game.answer(first if _fits(first, game.pending) else self._beginning(candidate, game))
        for choices in replies:
            if not _fits(choices, game.pending):  # This run guessed otherwise at a secret.
                break
            game.answer(choices)
        replayed = game.decisions  # Nobody chose these afresh, so they are not counted.
        last_round, takes_turns = self._view.round + ROUNDS_AHEAD, not self._view.interrupts
        while (pending := game.pending) and game.round <= last_round:
            if takes_turns and pending[0].kind == "turn":
                dice.seek(self._seats[pending[0].actor])
            game.answer([self._policy(request) for request in pending])
        self.decisions += game.decisions - replayed
        return game

    def _fork(self, run: int) -> tuple[Game, SharedDice]:
        dice = SharedDice(self._tape, run)
        game = self._request.fork(dice)
        dice.follow(game)
        return game, dice

    def _beginning(self, candidate: Option, game: Game) -> list[Option]:
        me = self._request.actor
        return [candidate if each.actor == me else expert(each) for each in game.pending]

    def _work_out_line(self, candidate: Option) -> Line:
        """The candidate, and the answers that follow it before luck has any say."""
        game, dice = self._fork(0)
        undrawn, line, turns = dice.drawn, [], 0
        choices = self._beginning(candidate, game)
        while True:
            line.append(choices)
            game.answer(choices)
            turns += sum(choice.kind not in EXTRAS for choice in choices)
            if not game.pending or dice.drawn != undrawn or turns > REPLIES:
                self.decisions += game.decisions
                return line
            choices = [expert(request) for request in game.pending]


def _fits(choices: list[Option], pending: list[Request]) -> bool:
    if len(choices) != len(pending):
        return False
    return all(choices[index] in request.options for index, request in enumerate(pending))


def _result(game: Game, side: str) -> float:
    return 0.5 if game.winner is None else float(game.winner == side)
