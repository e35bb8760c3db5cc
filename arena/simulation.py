"""`simulate`: a scenario's odds, from many fights on consecutive seeds."""

from collections.abc import Iterator

from sixgun.agents.lineup import Casting
from sixgun.engine import InputError, Scenario
from sixgun.engine.encounter import DEFAULT_TERMS, Terms

from .batch import Batch
from .crew import DEFAULT_BULK, Bulk, Crew
from .fight import ScenarioLike, fresh_seed, open_scenario
from .hands import seat
from .odds import Odds
from .tally import Tally, tally_batch

DEFAULT_FIGHTS = 2000
MAX_FIGHTS = 10**9
_LAST_SEED = 2**63 - 1


def simulate(
    scenario: ScenarioLike,
    fights: int = DEFAULT_FIGHTS,
    *,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Odds:
    """Play `fights` fights. Fight `i` is the one that `run_fight` plays with `seed + i`."""
    scenario = as_scenario(scenario)
    seeds = seeds_from(seed, fights)
    seating = seat(scenario, agents or {})
    total = Tally()
    with Crew(bulk, [seating], fights) as crew:
        batches = (
            Batch(scenario, seating, block, terms, scenario.name) for block in blocks(seeds, crew)
        )
        for tally, _ in crew.in_order(tally_batch, batches):
            total.add(tally)
    return total.odds(scenario, seating, seeds.start)


def as_scenario(scenario: ScenarioLike) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else open_scenario(scenario)


def seeds_from(seed: int | None, count: int) -> range:
    if not 1 <= count <= MAX_FIGHTS:
        raise InputError(f"the number of fights must be from 1 to {MAX_FIGHTS:,}")
    first = fresh_seed() if seed is None else seed
    if first + count - 1 > _LAST_SEED:
        raise InputError(f"{count:,} seeds from {first} would pass the last, {_LAST_SEED}")
    return range(first, first + count)


def blocks(seeds: range, crew: Crew) -> Iterator[range]:
    """Cut the seeds into batches.

    Code may remember things for as long as its batch lasts. So where there is any, the cuts
    depend on the number of seeds alone, and not on the workers or the clock.
    """
    fixed = min(max(len(seeds) // 32, 50), 1000)
    while seeds:
        size = fixed if crew.has_code else crew.batch_size()
        yield seeds[:size]
        seeds = seeds[size:]
