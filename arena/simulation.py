"""`simulate`: a scenario's odds, from many fights on consecutive seeds."""

from sixgun.agents.lineup import Casting
from sixgun.engine.encounter import DEFAULT_TERMS, Terms

from .arguments import ScenarioLike, as_casting, as_scenario, check_terms, seeds_from
from .batch import Batch
from .crew import DEFAULT_BULK, Bulk, Crew
from .hands import seat
from .odds import Odds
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
    with Crew(bulk, [seating], len(seeds)) as crew:
        batches = (
            Batch(scenario, seating, block, terms, scenario.name) for block in crew.blocks(seeds)
        )
        for tally, _ in crew.in_order(tally_batch, batches):
            total.add(tally)
    return total.odds(scenario, seating, seeds.start)
