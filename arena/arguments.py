"""What a caller in Python passes: scenarios, seeds, agents and terms, checked before any fight."""

from collections.abc import Mapping
from math import isfinite
from pathlib import Path
from random import SystemRandom

import attrs

from sixgun.agents.catalogue import check_scenario_agent
from sixgun.agents.lineup import Casting
from sixgun.engine import InputError, Scenario
from sixgun.engine.encounter import Terms
from sixgun.engine.game import MAX_SEED
from sixgun.engine.loading.plain import plain
from sixgun.engine.loading.scenario import load_scenario
from sixgun.engine.words import shown

MAX_FIGHTS = 10**9


ScenarioLike = Scenario | str | Path


def fresh_seed() -> int:
    """Short enough to type again."""
    return SystemRandom().randrange(10**9)


def open_scenario(
    reference: str | Path,
    settings: Mapping[str, object] | None = None,
    *,
    allow_late_arrivals: bool = False,
) -> Scenario:
    """Load a file or a bundled scenario, with `settings` such as `{"rules.preset": "wild"}`."""
    return load_scenario(
        reference, settings, check_scenario_agent, allow_late_arrivals=allow_late_arrivals
    )


def expect(name: str, value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {wanted}, not {shown(value)}")


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """NumPy's integers will do, and come back as Python's."""
    value = plain(value)
    if isinstance(value, int) and not isinstance(value, bool) and least <= value <= most:
        return int(value)
    raise InputError(
        f"{name} must be a whole number from {least:,} to {most:,}, not {shown(value)}"
    )


def as_seed(seed: object) -> int:
    return whole_number("the seed", seed, -MAX_SEED, MAX_SEED)


def as_fights(fights: object) -> int:
    return whole_number("the number of fights", fights, 1, MAX_FIGHTS)


def seeds_from(seed: int | None, fights: int) -> range:
    count, first = as_fights(fights), fresh_seed() if seed is None else as_seed(seed)
    if first + count - 1 > MAX_SEED:
        raise InputError(f"{count:,} seeds from {first} would pass the last, {MAX_SEED}")
    return range(first, first + count)


def as_scenario(scenario: ScenarioLike, allow_late_arrivals: bool = False) -> Scenario:
    expect("a scenario", scenario, (Scenario, str, Path), "a name, a path or a Scenario")
    if isinstance(scenario, Scenario):
        return scenario
    return open_scenario(scenario, allow_late_arrivals=allow_late_arrivals)


def as_casting(agents: Casting | None) -> Casting:
    if agents is None:
        return {}
    expect("agents", agents, Mapping, "a dict, as in {'law': 'tactician'}")
    for who in agents:
        expect("a key of agents", who, str, "the name of a side or a combatant")
    return agents


def check_terms(terms: Terms) -> None:
    expect("terms", terms, Terms, "a sixgun.arena.Terms, as in Terms(deadline=1)")
    deadline = 0 if terms.deadline is None else terms.deadline
    if not (isinstance(deadline, int | float) and isfinite(deadline) and deadline >= 0):
        raise InputError(f"the deadline must be 0 or more seconds, not {shown(deadline)}")
    if terms.max_faults is not None:
        whole_number("max_faults", terms.max_faults, 1, MAX_SEED)


@attrs.frozen
class FightFlags:
    """What every command that runs fights can be told about them."""

    seed: int | None
    settings: dict[str, object]  # From --rules and --set.
    casting: dict[str, str]  # From --agent.
    terms: Terms

    def scenario(self, reference: str) -> Scenario:
        return open_scenario(reference, self.settings)
