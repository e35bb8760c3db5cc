"""`simulate`: a scenario's odds, from many fights on consecutive seeds."""

import attrs

from sixgun.agents.lineup import Casting, fill_seats
from sixgun.engine.loading.plain import plain
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import integer

from .arguments import DEFAULT_BULK, MAX_FIGHTS, Bulk, BulkArguments, ScenarioLike, as_scenario
from .odds import Odds
from .running.batch import Batch
from .running.scheduler import Scheduler
from .running.specs import resolve_agent
from .tally import Tally, tally_batch

DEFAULT_FIGHTS = 2000


@attrs.frozen
class SimulationArguments(BulkArguments):
    fights: int = attrs.field(converter=plain, validator=integer(1, MAX_FIGHTS))


def simulate(
    scenario: ScenarioLike,
    fights: int = DEFAULT_FIGHTS,
    *,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Odds:
    """Play `fights` fights, and return their `Odds`. Fight `i` is `run_fight`'s with `seed + i`.

    `bulk` says how they are run. The other arguments, and the errors, are those of `run_fight`.
    """
    given = SimulationArguments(seed, agents, terms, bulk, fights)
    scenario, seeds = as_scenario(scenario), given.seeds(given.fights)
    seating = fill_seats(scenario, given.agents, resolve_agent)
    total = Tally()
    with Scheduler(bulk, [seating], len(seeds)) as scheduler:
        batches = (
            Batch(scenario, seating, block, terms, scenario.name, stops_for_hangs=True)
            for block in scheduler.blocks(seeds)
        )
        for tally, _ in scheduler.in_order(tally_batch, batches):
            total.add(tally)
    return total.odds(scenario, seating, seeds.start)
