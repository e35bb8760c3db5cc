"""Who will win from here? Every chance of winning that sixgun shows comes from `who_wins`."""

from collections.abc import Sequence
from math import fsum, hypot, sqrt

import attrs

from sixgun.engine import Event, Game, Scenario, View
from sixgun.engine.agent import Lineup

from .lineups import all_as, assumed_for, names_in
from .runner import NO_PLANS, Playout, Playouts, Start, WholeTurns
from .shared_dice import BLOCK

EFFORT = 90_000  # In the units of `Playout.work`.
PRECISION = 0.02  # The standard error at which it stops.
MOST_ERROR = 0.06  # A figure that is vaguer than this is not shown.
_LEAST_RUNS = 3 * BLOCK  # A playout that uses more than its share of the effort is cut off.
# The network's standard errors. It learned from experts as rounds start, which is where playouts
# are cut off. For any other agents, or at any other moment, it is only a guess.
_CUT_OFF_ERROR, _GUESS_ERROR = 0.06, 0.3


@attrs.frozen
class Estimate:
    """Each side's chance to `win`, from 0 to 1. What is left over is the chance of a draw.

    `error` is the standard error of the vaguest of them. They come from so many `playouts`, in
    which each combatant is played by the agent that `assumes` names for him.
    """

    win: dict[str, float]
    error: float
    playouts: int
    assumes: dict[str, str]
    work: float = attrs.field(default=0.0, repr=False, eq=False)

    @property
    def is_reliable(self) -> bool:
        return self.error <= MOST_ERROR


def who_wins(
    start: Start,
    agents: Lineup | None = None,
    *,
    effort: float = EFFORT,
    precision: float = PRECISION,
    plans: WholeTurns = NO_PLANS,
    story: Sequence[Event] = (),
) -> Estimate:
    """Play a view or a scenario out until the error is down to `precision`, or `effort` is spent.

    `agents` is what `line_up` gives; by default everybody is `expert`. A unit of effort is about
    one decision of `gunslinger`'s. The same question always gets the same answer. If the effort
    won't play a round of each run, the answer is the network's guess, which is never reliable.
    """
    sides = sides_of(start)
    lineup = assumed_for(agents) if agents else all_as("expert", sides)
    playouts = Playouts(start, lineup, story=story)
    are_experts = all(agent.name == "expert" for agent in lineup.values())
    tally = _Tally(list(dict.fromkeys(sides.values())), are_experts)
    share = effort / _LEAST_RUNS
    if playouts.work_a_round > share:
        tally.add([playouts.play(0, plans, until=lambda playout: True).game])
        return Estimate(tally.means(), _GUESS_ERROR, 0, names_in(lineup), playouts.work)
    while playouts.work < effort and not (tally.is_within(precision) or tally.is_hopeless):
        runs = range(tally.runs, tally.runs + BLOCK)
        tally.add([playouts.play(run, plans, _CutOff(share)).game for run in runs])
    return Estimate(tally.means(), tally.error, tally.runs, names_in(lineup), playouts.work)


def sides_of(start: Start) -> dict[str, str]:
    """By combatant."""
    if isinstance(start, View):
        return {who.name: who.side for who in start.everybody}
    scenario = start if isinstance(start, Scenario) else start.scenario
    return {sheet.name: sheet.side for sheet in scenario.combatants}


def chances_in(games: Sequence[Game]) -> list[dict[str, float]]:
    """The result of each that is over, and the network's guess for each that is not."""
    views = [game.pending[0].view for game in games if game.pending]
    guesses = iter(_guessed(views) if views else ())
    return [
        next(guesses) if game.pending else {game.winner: 1.0} if game.winner else {}
        for game in games
    ]


def _guessed(views: Sequence[View]) -> list[dict[str, float]]:
    from ..judge.outcomes import guessed_chances  # NumPy is slow to import.

    return guessed_chances(views)


def score_from(chances: dict[str, float], side: str) -> float:
    """Its chance of winning, plus half the chance of a draw."""
    return chances.get(side, 0.0) + (1 - fsum(chances.values())) / 2


class _CutOff:
    """It stops a playout that has had its share, as the next round starts."""

    def __init__(self, share: float) -> None:
        self._share, self._round = share, 0

    def __call__(self, playout: Playout) -> bool:
        if playout.work <= self._share:
            self._round = playout.game.round
        return playout.game.round > self._round


class _Tally:
    def __init__(self, sides: list[str], are_experts: bool) -> None:
        self._chances: dict[str, list[float]] = {side: [] for side in sides}
        self._error_of_a_cut = _CUT_OFF_ERROR if are_experts else _GUESS_ERROR
        self.runs = self._cut = 0

    def add(self, games: list[Game]) -> None:
        self.runs += len(games)
        self._cut += sum(bool(game.pending) for game in games)
        for chances in chances_in(games):
            for side, so_far in self._chances.items():
                so_far.append(chances.get(side, 0.0))

    def means(self) -> dict[str, float]:
        return {side: round(fsum(it) / self.runs, 4) for side, it in self._chances.items()}

    @property
    def _noise(self) -> float:
        """A made-up win and loss are counted too, or a few runs that agree would pass for proof."""
        worst = 0.0
        for chances in self._chances.values():
            mean = fsum(chances) / self.runs
            worst = max(worst, fsum((it - mean) ** 2 for it in chances))
        return sqrt(worst + 1) / self.runs

    def is_within(self, precision: float) -> bool:
        return self.runs >= _LEAST_RUNS and self._noise <= precision

    @property
    def _cut_error(self) -> float:
        return self._error_of_a_cut * self._cut / max(self.runs, 1)

    @property
    def is_hopeless(self) -> bool:
        """So many runs are cut off that more would not make it reliable."""
        return self._cut_error > 3 * MOST_ERROR

    @property
    def error(self) -> float:
        return round(hypot(self._noise, self._cut_error), 4)
