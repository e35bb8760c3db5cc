"""Habits: an agent's decisions, added up by the tactics rule that made them or by their kind."""

from collections import defaultdict
from collections.abc import Collection
from random import Random
from statistics import fmean

import attrs
import msgspec

from sixgun.agents.playouts.lineups import STAND_IN, all_as, cost_of
from sixgun.agents.playouts.runner import Playouts
from sixgun.engine.words import counted, spaced

from ..statistics.intervals import mean_error
from .decisions import LoggedFight, WholeDecision
from .fights import Mistake, as_mistake, can_be_played_out, points
from .pricing import Dispute
from .rule_trials import RuleTrials

LEAST_FIGHTS = 4  # With fewer, nothing can be said of how a kind of choice varies between fights.
_LEAST_PAIRS = 3  # Of playouts, for one kind of choice in one fight.
_USUAL_ROUNDS = 4  # Of a playout.
_UNSEEN_FIGHT = 0.3  # The cost of a made-up fight, which keeps a rare habit's error honest.
_FOR_AN_EXAMPLE = 3000  # In the units of a playout's work.


class Habit(msgspec.Struct, frozen=True):
    """What a tactics `rule`, or else one kind of choice, costs an agent in each of its `fights`.

    A rule's cost is how much more often the agent wins without it. A kind's is its share of how
    much more often the tactician would win in his place, if it `adds_up`. It doesn't where an enemy
    had a stand-in, since the fights would have gone otherwise. `example` is one instance, in `log`.
    """

    agent: str
    name: str
    rule: str | None
    times: int
    fights: int
    cost: float  # In points, all told.
    cost_a_fight: float
    error_a_fight: float  # Twice this, either way, is a 95% interval.
    adds_up: bool
    log: str
    example: Mistake

    @property
    def is_clear(self) -> bool:
        return self.cost_a_fight > 2 * self.error_a_fight

    def cost_in_words(self) -> str:
        share, unit = (1, "a fight") if self.adds_up else (self.fights / self.times, "each time")
        cost, margin = share * self.cost_a_fight, share * 2 * self.error_a_fight
        return f"{counted(self.times, 'time')}, {cost:.1f} ± {margin:.1f} points {unit}"


@attrs.frozen
class _Key:
    agent: str
    name: str
    rule: str | None = None


@attrs.define
class _Instances:
    fight: LoggedFight
    worst: WholeDecision
    times: int = 0
    suspicion: float = 0.0
    costs: list[float] = attrs.Factory(list)  # Of a kind, in each fight that had it.


class HabitCounter:
    """`effort`, in the units of a playout's work, is for each log."""

    def __init__(self, effort: float) -> None:
        self._effort, self._trials = effort, RuleTrials()
        self._instances: dict[_Key, _Instances] = {}
        self._fights: dict[str, int] = defaultdict(int)  # By agent. One on two sides has two.
        self._met_stand_ins: set[str] = set()  # Agents.
        self._logs = 0

    def add(self, fight: LoggedFight, seats: Collection[str]) -> None:
        if not can_be_played_out(fight):
            return
        self._logs += 1
        teams: dict[tuple[str, str], list[str]] = defaultdict(list)
        for seat, agent in fight.log.header.agents.items():
            if seat in seats:
                teams[agent, fight.sides[seat]].append(seat)
        real = fight.log.header.agents
        stand_ins = [seat for seat, it in fight.lineup.items() if it.name != real[seat]]
        for (agent, side), team in teams.items():
            self._fights[agent] += 1
            if any(fight.sides[seat] != side for seat in stand_ins):
                self._met_stand_ins.add(agent)
            self._trials.add(fight, team)
            self._add_team(fight, agent, team, self._effort / len(teams))

    def _add_team(self, fight: LoggedFight, agent: str, team: list[str], effort: float) -> None:
        decisions = fight.decisions_of(team)
        for decision in decisions:
            for rule in decision.rules:
                self._count(_Key(agent, f"rule {rule!r}", rule), fight, decision)
        own = [each for each in decisions if not (each.rules or each.is_the_tacticians)]
        kinds: dict[_Key, list[WholeDecision]] = defaultdict(list)
        for decision in own:
            key = _Key(agent, _kind_of(decision))
            self._count(key, fight, decision)
            kinds[key].append(decision)
        for key, alike in kinds.items():
            cost = _against_the_tactician(fight, team, alike, effort * len(alike) / len(own))
            self._instances[key].costs.append(cost)

    def _count(self, key: _Key, fight: LoggedFight, decision: WholeDecision) -> None:
        seen = self._instances.setdefault(key, _Instances(fight, decision))
        seen.times += 1
        seen.suspicion += max(decision.suspicion, 0)
        if _badness(decision) > _badness(seen.worst):
            seen.fight, seen.worst = fight, decision

    def habits(self, most: int | None = None) -> list[Habit]:
        """Those that clearly cost something come first, by cost. The rest follow, by suspicion."""
        rules = [(key.agent, key.rule) for key in self._instances if key.rule]
        gains = self._trials.gains(rules, self._effort * self._logs)
        measured: dict[_Key, tuple[float, float]] = {}
        for key, seen in self._instances.items():
            fights = self._fights[key.agent]
            if key.rule:
                measured[key] = gains[key.agent, key.rule]
            elif fights >= LEAST_FIGHTS:
                costs = seen.costs + [0.0] * (fights - len(seen.costs))
                measured[key] = fmean(costs), mean_error(costs, _UNSEEN_FIGHT)

        def rank(key: _Key) -> tuple[float, float]:
            cost, error = measured[key]
            return cost if points(cost) > 2 * points(error) else 0, self._instances[key].suspicion

        ranked = sorted(measured, key=rank, reverse=True)[:most]
        return [self._habit(key, *measured[key]) for key in ranked]

    def _habit(self, key: _Key, cost: float, error: float) -> Habit:
        seen, fights = self._instances[key], self._fights[key.agent]
        dispute = Dispute(seen.fight, seen.worst, seen.worst.tacticians_plan())
        return Habit(
            agent=key.agent,
            name=key.name,
            rule=key.rule,
            times=seen.times,
            fights=fights,
            cost=points(cost * fights),
            cost_a_fight=points(cost),
            error_a_fight=points(error),
            adds_up=bool(key.rule) or key.agent not in self._met_stand_ins,
            log=str(seen.fight.log.path),
            example=as_mistake(seen.worst, dispute.price_afresh(_FOR_AN_EXAMPLE)),
        )


def _badness(decision: WholeDecision) -> tuple[bool, float]:
    return not decision.is_the_tacticians, decision.suspicion


def _against_the_tactician(
    fight: LoggedFight, team: list[str], decisions: list[WholeDecision], effort: float
) -> float:
    """What they gave away, if after each the tactician were to play for the team.

    Over all of a team's decisions, these add up on average to his whole lead over it. If the effort
    won't stretch to them all, some that are drawn by lot stand for the rest.
    """
    lineup, side = {**fight.lineup, **all_as(STAND_IN, team)}, fight.sides[team[0]]
    seed, costs = fight.log.header.seed, list[float]()
    work_a_pair = 2 * _USUAL_ROUNDS * sum(map(cost_of, lineup.values()))
    pairs = max(int(effort / work_a_pair), _LEAST_PAIRS)
    sample = Random(seed + decisions[0].seq).sample(decisions, min(len(decisions), pairs))
    for decision in sample:
        playouts = Playouts(fight.points.before(decision.seq), lineup, seed + decision.seq)
        for run in range(pairs // len(sample)):
            chosen = playouts.play(run, decision.played_as(decision.plan))
            costs.append(playouts.play(run).score_of(side) - chosen.score_of(side))
    return fmean(costs) * len(decisions)


def _kind_of(decision: WholeDecision) -> str:
    if any(part.answer.fault for part in decision.parts):
        return "the default, after a fault"
    kind, choice = decision.request.kind, decision.plan[-1].kind
    return spaced(choice) if kind in ("turn", choice) else f"{spaced(kind)}: {spaced(choice)}"
