"""Two agents face to face: what `compare` and a tournament have in common."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence

import attrs
import msgspec

from sixgun.agents.lineup import Casting, assign, fill_seats
from sixgun.engine import InputError, Result, Scenario
from sixgun.engine.loading.document import as_document
from sixgun.engine.terms import Terms
from sixgun.engine.words import find, printable, unknown

from .arguments import ScenarioLike, as_scenario
from .running.specs import AgentSpec, Seating, resolve_agent

DEFAULT_SCENARIOS = ("arena-1v1", "arena-3v3", "contest-hill")
MAX_FAULTS = 3


def open_all(
    scenarios: ScenarioLike | Sequence[ScenarioLike],
    defaults: Sequence[str] = DEFAULT_SCENARIOS,
    opener: Callable[[ScenarioLike], Scenario] = as_scenario,
) -> list[Scenario]:
    opened = [opener(scenario) for scenario in scenario_list(scenarios) or defaults]
    return sorted(opened, key=_canonical)  # Each one's seeds depend on its place.


def scenario_list(scenarios: ScenarioLike | Sequence[ScenarioLike]) -> list[ScenarioLike]:
    if isinstance(scenarios, str) or not isinstance(scenarios, Iterable):
        return [scenarios]
    return list(scenarios)


def _canonical(scenario: Scenario) -> tuple[str, bytes]:
    return scenario.name, msgspec.json.encode(as_document(scenario), order="sorted")


def with_fault_limit(terms: Terms) -> Terms:
    return attrs.evolve(terms, max_faults=terms.max_faults or MAX_FAULTS)


def two_sides(scenario: Scenario, advice: str = "") -> tuple[str, str]:
    if len(scenario.sides) != 2:
        raise InputError(
            f"{scenario.name}: swapping seats takes exactly two sides, "
            f"and it has {len(scenario.sides)} ({', '.join(scenario.sides)}){advice}"
        )
    return scenario.sides[0], scenario.sides[1]


def side_named(scenario: Scenario, typed: str) -> str:
    if side := find(typed, scenario.sides):
        return side
    raise InputError(f"{scenario.name}: {unknown('side', typed, scenario.sides)}")


def take_sides(scenario: Scenario, rivals: Mapping[str, AgentSpec], others: Casting) -> Seating:
    """Give each rival a side, but for the seats that `others` fills."""
    taken = assign(scenario, others)
    casting = dict(taken)
    for side, spec in rivals.items():
        free = [sheet.name for sheet in scenario.select(side) if sheet.name not in taken]
        if not free:
            raise InputError(
                f"{scenario.name}: --agent fills every seat of {side}, "
                "which leaves none for the agents being judged"
            )
        casting |= dict.fromkeys(free, spec)
    return fill_seats(scenario, casting, resolve_agent)


def score_by_forfeit(mine: bool, his: bool) -> float:
    return 0.5 if mine == his else float(his)


def other_faults(result: Result, seating: Seating, judged: Container[str]) -> Counter[str]:
    """By agent, the faults of the seats that are not being judged."""
    faults = Counter[str]()
    for name, he in result.combatants.items():
        if he.faults and name not in judged:
            faults[printable(seating[name].reference)] += he.faults
    return faults


def score_for(side: str, result: Result) -> float:
    return 0.5 if result.winner is None else float(result.winner == side)
