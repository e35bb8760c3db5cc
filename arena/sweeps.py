"""`sweep`: a scenario's odds as something in it changes, with the same seeds at every point."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from math import prod
from pathlib import Path

import attrs
from attrs.validators import instance_of

from sixgun.agents.lineup import Casting, assign, fill_seats, seat_of
from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.plain import plain
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import must_be
from sixgun.engine.words import fold, fold_term

from .arguments import DEFAULT_BULK, Bulk, dict_like, open_scenario
from .odds import Odds
from .running.batch import Batch
from .running.scheduler import Scheduler
from .running.specs import Seating, resolve_agent
from .simulation import DEFAULT_FIGHTS, SimulationArguments
from .statistics.intervals import Interval, change_interval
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


@attrs.frozen(kw_only=True)
class Sweep:
    """What `sweep` returns: the `Odds` at each point, with its `values` and its `change`."""

    scenario: str
    seed: int
    vary: dict[str, list[object]]
    points: list[Point]  # Every combination, the last key changing fastest.

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(side for point in self.points for side in point.wins))


@attrs.define
class _PointRun:
    values: dict[str, object]
    scenario: Scenario
    seating: Seating
    seated: set[object]  # Each WHO of the casting that is left with a seat.
    tally: Tally = attrs.Factory(Tally)
    shifts: Shifts = attrs.Factory(Counter)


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
            raise InputError(f"that makes {points:,} points, and the limit is {MAX_POINTS:,}")


def sweep(
    scenario: str | Path,
    vary: Mapping[str, Sequence[object]],
    fights: int = DEFAULT_FIGHTS,
    *,
    settings: Mapping[str, object] | None = None,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Sweep:
    """Play `fights` fights at each combination of the values in `vary`, and return the `Sweep`.

    A key of `vary` is `preset`, `WHO.agent` or one that `settings` takes, as in `open_scenario`.
    The other arguments, and the errors, are those of `simulate`.
    """
    given = _SweepArguments(seed, agents, terms, bulk, fights, scenario, settings or {}, vary)
    vary = {key: plain(list(values)) for key, values in vary.items()}
    seeds = given.seeds(given.fights)
    runs = [
        _point_run(given, dict(zip(vary, values, strict=True)))
        for values in product(*vary.values())
    ]
    _check_seated(vary, runs)
    seatings = [run.seating for run in runs]
    titles = [f"point {number} {run.scenario.name}" for number, run in enumerate(runs, 1)]
    with Scheduler(bulk, seatings, len(seeds) * len(runs)) as scheduler:
        batches = (
            Batch(run.scenario, run.seating, block, terms, title, stops_for_hangs=True)
            for block in scheduler.blocks(seeds)
            for run, title in zip(runs, titles, strict=True)
        )
        for index, (tally, winners) in enumerate(scheduler.in_order(tally_batch, batches)):
            run = runs[index % len(runs)]
            if run is runs[0]:
                first_winners = winners
            run.tally.add(tally)
            run.shifts.update(zip(first_winners, winners, strict=True))
    return Sweep(
        scenario=runs[0].scenario.name,
        seed=seeds.start,
        vary={key: list(values) for key, values in vary.items()},
        points=[_point(run, seeds, run is runs[0]) for run in runs],
    )


def _meaning(key: str) -> str:
    """A key, however it is spelled."""
    if fold(key) in ("preset", "rules"):
        return _PRESET
    return ".".join(map(fold_term, key.split(".")))


def _check_seated(vary: Mapping[str, Sequence[object]], runs: list[_PointRun]) -> None:
    for key in vary:
        if (who := seat_of(key)) and not any(who in run.seated for run in runs):
            raise InputError(
                f"varying {key} would change nothing: every seat of {who} is given "
                "another agent, by --agent or another --vary"
            )


def _point_run(given: _SweepArguments, values: dict[str, object]) -> _PointRun:
    varied = set(map(_meaning, values))
    settings = {key: value for key, value in given.settings.items() if _meaning(key) not in varied}
    casting = {
        who: agent for who, agent in given.agents.items() if _meaning(f"{who}.agent") not in varied
    }
    for key, value in values.items():
        if who := seat_of(key):
            casting[who] = value
        elif _meaning(key) == _PRESET:
            settings = {_PRESET: value} | settings  # First, or it would undo the other rules.
        else:
            settings[key] = value
    scenario = open_scenario(given.scenario, settings)
    seated = set(assign(scenario, {who: who for who in casting}).values())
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
