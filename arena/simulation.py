"""`simulate`: a scenario's odds, from many fights on consecutive seeds."""

from sixgun.agents.lineup import Casting, fill_seats
from sixgun.engine.encounter import DEFAULT_TERMS, Terms

from .arguments import DEFAULT_BULK, Arguments, Bulk, ScenarioLike, as_scenario
from .odds import Odds
from .running.batch import Batch
from .running.scheduler import Scheduler
from .running.specs import resolve_agent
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
    """Play `fights` fights, and return their `Odds`. Fight `i` is `run_fight`'s with `seed + i`.

    `bulk` says how they are run. The other arguments, and the errors, are those of `run_fight`.
    """
    given = Arguments(seed=seed, agents=agents, terms=terms, bulk=bulk, fights=fights)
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
