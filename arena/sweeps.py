"""`sweep`: a scenario's odds as something in it changes, with the same seeds at every point."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import compress, product
from math import prod
from pathlib import Path

import attrs
from attrs.validators import instance_of

from sixgun.agents.lineup import Casting, assign, fill_seats, seat_of
from sixgun.agents.numbers.references import is_number_key, set_number
from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.plain import plain
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import must_be
from sixgun.engine.words import find, fold, fold_term, shown

from .aiming import NearestPoint, looks, may_be_nearest
from .arguments import DEFAULT_BULK, Bulk, dict_like, open_scenario
from .evenness import Evenness, evenness_of
from .matchups import side_named
from .number_format import agent_label, setting
from .odds import Odds
from .running.batch import Batch
from .running.scheduler import Scheduler
from .running.specs import Seating, resolve_agent
from .simulation import DEFAULT_FIGHTS, SimulationArguments
from .statistics.intervals import Interval, change_interval, share_interval
from .tally import Tally, tally_batch

MAX_POINTS = 1000
_PRESET = "rules.preset"

Shifts = Counter[tuple[str | None, str | None]]  # The winner at the first point, and at this one.


@attrs.frozen
class Change:
    """In a side's chance of winning, since the first point."""

    by: float
    interval: Interval

    @property
    def is_clear(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]


@attrs.frozen(kw_only=True)
class Point(Odds):
    values: dict[str, object]
    change: dict[str, Change]  # By side.

    @property
    def even_chance(self) -> float:
        """What each side's chance of winning would be in an even fight with as many draws."""
        return (1 - self.draws / self.fights) / len(self.wins)

    @property
    def whose_faults(self) -> str:
        """Which sides made its faults, and where to see one. Empty if there were none."""
        if not self.faults:
            return ""
        by_side = Counter[str]()
        for combatant in self.combatants.values():
            by_side[combatant.side] += combatant.faults
        counts = [f"{side} {faults:,}" for side, faults in by_side.items() if faults]
        return f"{', '.join(counts)}; first at seed {self.examples['fault']}"


@attrs.frozen(kw_only=True)
class Sweep:
    """What `sweep` returns: the `Odds` at each point, with its `values` and its `change`."""

    scenario: str
    seed: int
    vary: dict[str, list[object]]
    points: list[Point]  # Every combination, the last key changing fastest.
    even: Evenness
    presets: list[str]  # Those that were played.
    settings: dict[str, object]  # These three are what was changed at every point.
    agents: dict[str, str]
    terms: Terms
    aim: NearestPoint | None = None

    @property
    def flags(self) -> list[str]:
        """The flags that can have changed a fight, as they would be typed."""
        changes = [
            f"--rules {value}" if _meaning(key) == _PRESET else f"--set {key}={setting(value)}"
            for key, value in self.settings.items()
        ]
        changes += [f"--agent {who}={agent}" for who, agent in self.agents.items()]
        if self.terms.deadline is not None:
            changes.append(f"--deadline {self.terms.deadline:g}")
        if self.terms.max_faults:
            changes.append(f"--max-faults {self.terms.max_faults}")
        return changes

    @property
    def faults(self) -> int:
        return sum(point.faults for point in self.points) + (self.aim.faults if self.aim else 0)

    def remarks_on(self, point: Point) -> list[str]:
        """The words that mark a point: whether it is even, and how near it is to the aim."""
        remarks = ["even"] if point.values in self.even.values else []
        if self.aim and point.values == self.aim.values:
            remarks.append("nearest")
        elif self.aim and point.values in self.aim.as_near:
            remarks.append("may be as near")
        return remarks

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(side for point in self.points for side in point.wins))


@attrs.define
class _PointRun:
    values: dict[str, object]
    scenario: Scenario
    seating: Seating
    seated: set[str]  # Each WHO of the casting that is left with a seat.
    tally: Tally = attrs.Factory(Tally)
    shifts: Shifts = attrs.Factory(Counter)
    title: str = ""  # What its logs are called.

    def batch(self, seeds: range, terms: Terms) -> Batch:
        return Batch(self.scenario, self.seating, seeds, terms, self.title, stops_for_hangs=True)

    def wins(self, side: str) -> int:
        return sum(times for (winner, _), times in self.tally.finishes.items() if winner == side)


@attrs.frozen
class _SweepArguments(SimulationArguments):
    scenario: str | Path = attrs.field(
        validator=must_be("a name or a path, changed by `settings`", instance_of((str, Path)))
    )
    settings: Mapping[str, object] = attrs.field(validator=dict_like("{'bandit.count': 3}"))
    vary: Mapping[str, Sequence[object]] = attrs.field(validator=dict_like("{'bandit.count': [1]}"))

    @vary.validator
    def _check_values(self, attribute: object, vary: Mapping[str, Sequence[object]]) -> None:
        if not vary:
            raise InputError("say what to vary, as in --vary sheriff.skills.guns=1,2,3")
        meanings = Counter(map(_meaning, vary))
        for key, values in vary.items():
            if isinstance(values, str) or not isinstance(values, Collection) or len(values) == 0:
                raise InputError(f"{key}: give a list of the values to try")
            if meanings[_meaning(key)] > 1:
                raise InputError(f"{key} is varied twice; give all its values at once")
        points = prod(map(len, vary.values()))
        if points > MAX_POINTS:
            raise InputError(f"that makes {points:,} variants, and the limit is {MAX_POINTS:,}")


def sweep(
    scenario: str | Path,
    vary: Mapping[str, Sequence[object]],
    fights: int = DEFAULT_FIGHTS,
    *,
    aim: tuple[str, float] | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Sweep:
    """Play `fights` fights at each combination of the values in `vary`, and return the `Sweep`.

    A key of `vary` is `preset`, `WHO.agent`, a bot's `WHO.agent.NUMBER` or one that `settings`
    takes, as in `open_scenario`. The other arguments, and the errors, are those of `simulate`.

    With an `aim`, such as `("law", 0.6)`, a point is played only while it may be the nearest to
    that chance of winning. The nearest then plays `fights` more, on fresh seeds.
    """
    given = _SweepArguments(seed, agents, terms, bulk, fights, scenario, settings or {}, vary)
    vary = {key: plain(list(values)) for key, values in vary.items()}
    seeds = given.seeds(given.fights)
    runs = [
        _point_run(given, dict(zip(vary, values, strict=True)))
        for values in product(*vary.values())
    ]
    _check_seated(vary, runs)
    for number, run in enumerate(runs, 1):
        run.title = f"point {number} {run.scenario.name}"
    aim = None if aim is None else _checked_aim(aim, runs)
    seatings, most = [run.seating for run in runs], len(seeds) * (len(runs) + bool(aim))
    with Scheduler(bulk, seatings, most, may_stop_early=bool(aim)) as scheduler:
        nearest = _aim_at(*aim, runs, scheduler, given) if aim else None
        if not aim:
            _play(runs, seeds, scheduler, terms, runs[0])
    points = [_point(run, seeds, run is runs[0]) for run in runs]
    unvaried, casting = _unvaried(given)
    return Sweep(
        scenario=runs[0].scenario.name,
        seed=seeds.start,
        vary={key: list(values) for key, values in vary.items()},
        points=points,
        even=evenness_of([(point.values, point) for point in points]),
        presets=list(dict.fromkeys(run.scenario.rules.preset for run in runs)),
        settings=plain(unvaried),
        agents={who: _name_of(agent) for who, agent in casting.items()},
        terms=terms,
        aim=nearest,
    )


def _play(
    runs: list[_PointRun], seeds: range, scheduler: Scheduler, terms: Terms, first: _PointRun | None
) -> None:
    """Changes are measured from the `first` point, for as long as it is played."""
    batches = (run.batch(block, terms) for block in scheduler.blocks(seeds) for run in runs)
    for index, (tally, winners) in enumerate(scheduler.in_order(tally_batch, batches)):
        run = runs[index % len(runs)]
        if run is first:
            first_winners = winners
        run.tally.add(tally)
        if runs[0] is first:
            run.shifts.update(zip(first_winners, winners, strict=True))


def _checked_aim(aim: object, runs: list[_PointRun]) -> tuple[str, float]:
    match plain(aim):
        case [str(side), int(chance) | float(chance)] if 0 <= chance <= 1:
            names = [side_named(run.scenario, side) for run in runs]
            return names[0], float(chance)
    raise InputError(f"aim must be a side and a chance, as in ('law', 0.6), not {shown(aim)}")


def _aim_at(
    side: str, wanted: float, runs: list[_PointRun], scheduler: Scheduler, given: _SweepArguments
) -> NearestPoint:
    both, fights = given.seeds(2 * given.fights), given.fights
    left, played = runs, 0
    for seeds in looks(both[:fights]):
        _play(left, seeds, scheduler, given.terms, runs[0])
        played += len(seeds)
        are_in = may_be_nearest([run.wins(side) for run in left], played, wanted)
        left = list(compress(left, are_in))
        if len(left) == 1:
            break
    nearest, *others = sorted(left, key=lambda run: abs(run.wins(side) / played - wanted))
    fresh = attrs.evolve(nearest, tally=Tally())
    _play([fresh], both[fights:], scheduler, given.terms, None)
    low, high = share_interval(fresh.wins(side), fights)
    return NearestPoint(
        side=side,
        wanted=wanted,
        values=nearest.values,
        chance=fresh.wins(side) / fights,
        interval=(low, high),
        is_met=low <= wanted <= high,
        seed=both[fights],
        fights=fights,
        faults=fresh.tally.faults.total(),
        as_near=[run.values for run in others],
    )


def _meaning(key: str) -> str:
    """A key, however it is spelled."""
    if fold(key) in ("preset", "rules"):
        return _PRESET
    return ".".join(map(fold_term, key.split(".")))


def _check_seated(vary: Mapping[str, Sequence[object]], runs: list[_PointRun]) -> None:
    for key in vary:
        who = seat_of(key.rpartition(".")[0] if is_number_key(key) else key)
        if who and not any(find(who, run.seated) for run in runs):
            raise InputError(
                f"varying {key} would change nothing: every seat of {who} is given "
                "another agent, by --agent or another --vary"
            )


def _name_of(agent: object) -> str:
    if isinstance(agent, str | Path):
        return agent_label(str(agent))
    return resolve_agent(agent).reference


def _unvaried(given: _SweepArguments) -> tuple[dict[str, object], dict[str, object]]:
    """The settings and the casting, without what is overruled by being varied."""
    varied = set(map(_meaning, given.vary))
    settings = {key: value for key, value in given.settings.items() if _meaning(key) not in varied}
    casting = {
        who: agent for who, agent in given.agents.items() if _meaning(f"{who}.agent") not in varied
    }
    return settings, casting


def _point_run(given: _SweepArguments, values: dict[str, object]) -> _PointRun:
    settings, casting = _unvaried(given)
    for key, value in values.items():
        if who := seat_of(key):
            casting[who] = value
        elif _meaning(key) == _PRESET:
            settings = {_PRESET: value} | settings  # First, or it would undo the other rules.
        else:
            settings[key] = value
    for key in [key for key in settings if is_number_key(key)]:
        who, bot = set_number(casting, key, settings.pop(key))
        casting[who] = bot
    scenario = open_scenario(given.scenario, settings)
    seated = set(map(str, assign(scenario, {who: who for who in casting}).values()))
    return _PointRun(values, scenario, fill_seats(scenario, casting, resolve_agent), seated)


def _point(run: _PointRun, seeds: range, is_first: bool) -> Point:
    odds = run.tally.odds(run.scenario, run.seating, seeds.start)
    change = {
        side: Change(0.0, (0.0, 0.0)) if is_first else _change(side, run.shifts)
        for side in odds.wins
    }
    return Point(**attrs.asdict(odds, recurse=False), values=run.values, change=change)


def _change(side: str, shifts: Shifts) -> Change:
    gained = sum(times for (was, now), times in shifts.items() if was != side == now)
    lost = sum(times for (was, now), times in shifts.items() if was == side != now)
    return Change((gained - lost) / shifts.total(), change_interval(gained, lost, shifts.total()))
