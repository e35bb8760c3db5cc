"""Playing one candidate out, a few rounds ahead, and judging how the fight then stands."""

from typing import final

from sixgun.engine import Game, Option, Portrait, Request
from sixgun.engine.rules.actions import EXTRAS

from ..lots import Lots
from ..tactician import tactician
from ..tactician.assessment import Assessment
from ..tactician.harm_value import life_of
from .objective_lead import objective_lead
from .playout_policy import PlayoutPolicy
from .shared_dice import SharedDice

ROUNDS_AHEAD = 4
REPLIES = 5  # The tactician himself answers for about this many turns, until dice are rolled.
SHARPNESS = 2.5  # With 2.5, a lead of 40% of all the strength left is as good as a win.
MARGIN = 0.4  # How much of a win's value lies in how much of the side is left.
FATE_STRESS = 1.5  # What a fate point adds to a man's life, in stress.

Line = list[list[Option]]


@final
class Playouts:
    def __init__(self, request: Request) -> None:
        self.request, self.view = request, request.view
        self.dice, self.policy = SharedDice(request.rng), PlayoutPolicy(self.view)
        self.decisions = 0
        self._takes_turns = not self.view.interrupts
        self._seats = {each.name: seat for seat, each in enumerate(self.view.everybody, 1)}
        self._lines: dict[Option, Line] = {}
        assessment = Assessment(self.view, Lots(request), self.policy.rankings.firepower)
        standing = [each for each in self.view.everybody if each.standing]
        self._fire = {each.name: assessment.fire(each) for each in standing}
        self._scale = max(self._strengths(self.view.everybody))

    def play(self, candidate: Option, run: int) -> float:
        """From -1, a rout, to 1. A run brings the same luck whichever the candidate."""
        if candidate not in self._lines:
            self._lines[candidate] = self._work_out_line(candidate)
        game = self._fork(run)
        for choices in self._lines[candidate]:
            if not _fits(choices, game.pending):  # This run guessed otherwise at a secret.
                break
            game.answer(choices)
        replayed = game.decisions  # Nobody chose these afresh, so they are not counted.
        choose, last_round = self.policy.choose, self.view.round + ROUNDS_AHEAD
        while (pending := game.pending) and game.round <= last_round:
            if self._takes_turns and pending[0].kind == "turn":
                self.dice.seek(self._seats[pending[0].actor])
            game.answer([choose(request) for request in pending])
        self.decisions += game.decisions - replayed
        return self._judge(game)

    def _fork(self, run: int) -> Game:
        self.dice.begin(run)
        game = self.request.fork(self.dice)
        self.dice.follow(game)
        return game

    def _work_out_line(self, candidate: Option) -> Line:
        """The candidate, and the answers that follow it before luck has any say."""
        game, me = self._fork(0), self.request.actor
        undrawn, line, turns = self.dice.drawn, [], 0
        choices = [candidate if each.actor == me else tactician(each) for each in game.pending]
        while True:
            line.append(choices)
            game.answer(choices)
            turns += sum([choice.kind not in EXTRAS for choice in choices])
            if not game.pending or self.dice.drawn != undrawn or turns > REPLIES:
                self.decisions += game.decisions
                return line
            choices = [tactician(request) for request in game.pending]

    def _judge(self, game: Game) -> float:
        ours, theirs = self._strengths(game.combatants())
        margin = (ours - theirs) / self._scale
        if game.pending:
            lead = (ours - theirs) / (ours + theirs or 1.0) * SHARPNESS
            by_arms = MARGIN * margin + (1 - MARGIN) * max(min(lead, 1.0), -1.0)
            if not self.view.objectives:
                return by_arms
            by_objectives = objective_lead(game.pending[0].view, self.view.me.side)
            return by_objectives + (1 - abs(by_objectives)) * by_arms
        if game.winner is None:
            return 0.0
        won = 1.0 if game.winner == self.view.me.side else -1.0
        if self.view.objectives:  # What it cost matters little, or he would dawdle over a win.
            return won
        return MARGIN * won * max(won * margin, 0.0) + (1 - MARGIN) * won

    def _strengths(self, combatants: tuple[Portrait, ...]) -> tuple[float, float]:
        """Ours and theirs, by Lanchester's square law: the root of total fire times total life."""
        view, side = self.view, self.view.me.side
        fire, life = [0.0, 0.0], [0.0, 0.0]
        for who in combatants:
            if who.status == "standing" and not who.is_waiting:
                theirs = who.side != side
                fire[theirs] += self._fire[who.name]
                life[theirs] += life_of(view, who).span
                if view.uses_stress:
                    life[theirs] += FATE_STRESS * who.fate_points
        return (fire[0] * life[0]) ** 0.5, (fire[1] * life[1]) ** 0.5


def _fits(choices: list[Option], pending: list[Request]) -> bool:
    if len(choices) != len(pending):
        return False
    return all(choices[index] in request.options for index, request in enumerate(pending))
