"""What a tactics rule costs: its logs' fights are played afresh, with the rule and without it."""

from collections import defaultdict
from collections.abc import Sequence

import attrs

from sixgun.agents.playouts.runner import Playouts
from sixgun.agents.playouts.shared_dice import BLOCK
from sixgun.agents.tactics import TacticsAgent
from sixgun.engine import Scenario
from sixgun.engine.agent import Agent

from .decisions import LoggedFight
from .pricing import mean_and_error

PRECISION = 0.01  # The standard error at which a rule's trial stops.
_LEAST_PAIRS = 2 * BLOCK


@attrs.frozen
class _Setup:
    """One log's fight, and the seats in it that a tactics file plays for one side."""

    scenario: Scenario
    lineup: dict[str, Agent]
    team: list[str]
    side: str
    seed: int

    def playouts(self, without: str | None = None) -> Playouts:
        agent = self.lineup[self.team[0]]
        assert isinstance(agent, TacticsAgent)
        mended = dict.fromkeys(self.team, agent.without(without) if without else agent)
        return Playouts(self.scenario, self.lineup | mended, self.seed)


class RuleTrials:
    def __init__(self) -> None:
        self._setups: dict[str, list[_Setup]] = defaultdict(list)  # By agent.

    def add(self, fight: LoggedFight, team: list[str]) -> None:
        agent, side = fight.lineup[team[0]], fight.sides[team[0]]
        if agent.tactics:
            setup = _Setup(fight.points.scenario, fight.lineup, team, side, fight.log.header.seed)
            self._setups[agent.name].append(setup)

    def gains(
        self, rules: Sequence[tuple[str, str]], effort: float
    ) -> dict[tuple[str, str], tuple[float, float]]:
        """By agent and rule, the gain from dropping it, and the standard error of that."""
        gains = {}
        for agent, setups in self._setups.items():
            names = [rule for owner, rule in rules if owner == agent]
            for name, gaps in _gaps(setups, names, effort / len(self._setups)).items():
                gains[agent, name] = mean_and_error(gaps)
        return gains


def _gaps(setups: list[_Setup], rules: list[str], effort: float) -> dict[str, list[float]]:
    """Every log gets as many pairs of fights, and each pair meets the same luck."""
    gaps: dict[str, list[float]] = {rule: [] for rule in rules}
    pairs, first_run = max(_LEAST_PAIRS // len(setups), 1), 0
    while rules and (effort > 0 or not first_run):
        for number, setup in enumerate(setups):
            # Logs may share a seed, so each has runs of its own.
            start = (first_run * len(setups) + number) * pairs
            runs, usual = range(start, start + pairs), setup.playouts()
            scores = [usual.play(run).score_of(setup.side) for run in runs]
            effort -= usual.work
            for rule in rules:
                mended = setup.playouts(without=rule)
                for run, score in zip(runs, scores, strict=True):
                    gaps[rule].append(mended.play(run).score_of(setup.side) - score)
                effort -= mended.work
        first_run += 1
        rules = [rule for rule in rules if mean_and_error(gaps[rule])[1] > PRECISION]
    return gaps
