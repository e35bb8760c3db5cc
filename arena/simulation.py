"""`simulate`: a scenario's odds, from many fights on consecutive seeds."""

from sixgun.agents.lineup import Casting
from sixgun.engine.encounter import DEFAULT_TERMS, Terms

from .arguments import ScenarioLike, as_casting, as_scenario, check_terms, seeds_from
from .odds import Odds
from .running.batch import Batch
from .running.scheduler import DEFAULT_BULK, Bulk, Scheduler
from .running.specs import seat
from .tally import Tally, tally_batch

DEFAULT_FIGHTS = 2000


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
    check_terms(terms)
    scenario = as_scenario(scenario)
    seeds = seeds_from(seed, fights)
    seating = seat(scenario, as_casting(agents))
    total = Tally()
    with Scheduler(bulk, [seating], len(seeds)) as scheduler:
        batches = (
            Batch(scenario, seating, block, terms, scenario.name, stops_for_hangs=True)
            for block in scheduler.blocks(seeds)
        )
        for tally, _ in scheduler.in_order(tally_batch, batches):
            total.add(tally)
    return total.odds(scenario, seating, seeds.start)
