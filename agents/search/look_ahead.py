"""A quick comparison of turns: short playouts, which the outcome network scores.

It ranks turns well. Its scores are not chances of winning, which come from `who_wins`.
"""

from collections.abc import Sequence

from sixgun.engine import Event, Request
from sixgun.engine.agent import Lineup

from ..playouts.chances import chances_in, score_from
from ..playouts.lineups import all_as
from ..playouts.runner import Playout, Playouts, WholeTurn, WholeTurns

ROUNDS_AHEAD = 1  # Whole ones, after this one.
REPLIES = 6  # The turns that the expert chooses, unless dice are rolled first.


class LookAhead:
    """It goes by the view alone. The expert plays until dice are rolled, and then the gunslinger.

    Those whose play is `known` keep to it throughout.
    """

    def __init__(
        self, request: Request, seed: int, known: Lineup | None = None, story: Sequence[Event] = ()
    ) -> None:
        view = self._view = request.view
        seats = [each.name for each in view.everybody]
        self._first, self._then = (
            Playouts(view, {**all_as(agent, seats), **(known or {})}, seed, story)
            for agent in ("expert", "gunslinger")
        )
        self._my_turn = (view.round, request.actor)
        self._lines: dict[WholeTurn, WholeTurns] = {}

    @property
    def decisions(self) -> int:
        return self._first.decisions + self._then.decisions

    @property
    def work(self) -> float:
        return self._first.work + self._then.work

    def scores(self, plans: Sequence[WholeTurn], runs: range) -> list[list[float]]:
        """For each plan and run, how well the side then stands, from 0 to 1."""
        lines, side = [self._line(plan) for plan in plans], self._view.me.side
        games = [self._then.play(run, it, self._is_far_enough).game for run in runs for it in lines]
        scores = [score_from(chances, side) for chances in chances_in(games)]
        return [scores[place :: len(plans)] for place in range(len(plans))]

    def completed(self, plan: WholeTurn) -> WholeTurn:
        """The plan, with the rest of the turn as the expert would play it."""
        return self._line(plan)[self._my_turn]

    def _line(self, plan: WholeTurn) -> WholeTurns:
        if plan not in self._lines:
            self._lines[plan] = self._first.play(0, {self._my_turn: plan}, _has_had_replies).turns
        return self._lines[plan]

    def _is_far_enough(self, playout: Playout) -> bool:
        return playout.game.round > self._view.round + ROUNDS_AHEAD


def _has_had_replies(playout: Playout) -> bool:
    return playout.luck.has_rolled or len(playout.turns) > REPLIES
