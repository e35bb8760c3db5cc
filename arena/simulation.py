"""`simulate`: a scenario's odds, from many fights on consecutive seeds."""

from functools import partial

import attrs

from sixgun.agents.lineup import Casting, assign, fill_seats
from sixgun.agents.playouts.lineups import STAND_IN, logged_reference
from sixgun.engine import InputError, Scenario
from sixgun.engine.branching import BranchPoint
from sixgun.engine.events import Decided, EncounterStarted
from sixgun.engine.game import stream
from sixgun.engine.loading.plain import plain
from sixgun.engine.log.branch_points import BranchPoints
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import LogLike, verified
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import integer

from .arguments import DEFAULT_BULK, MAX_FIGHTS, Bulk, BulkArguments, ScenarioLike, as_scenario
from .odds import Odds
from .running.batch import Batch
from .running.scheduler import Scheduler
from .running.specs import AgentSpec, Seating, resolve_agent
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
    scenario = as_scenario(scenario)
    return _odds(scenario, fill_seats(scenario, given.agents, resolve_agent), given)


def simulate_from(
    log: LogLike,
    fights: int = DEFAULT_FIGHTS,
    *,
    round: int | None = None,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Odds:
    """`simulate`, from the first decision of a `round` in a log, or else from where the log stops.

    A seat that `agents` leaves out keeps the log's built-in agent or tactics file, and otherwise
    goes to `tactician`. Raises `InputError` for a log that doesn't verify, or is over by then.
    """
    given, log = SimulationArguments(seed, agents, terms, bulk, fights), verified(log)
    if bulk.logs is not None:
        raise InputError("fights that start from a log have no logs of their own; drop --logs")
    start = BranchPoints(log).at_round(round)
    if not start.game(partial(stream, 0)).pending:
        raise InputError(f"{log.path}: that fight is over by then; {_rounds_to_give(log)}")
    chosen = assign(start.scenario, given.agents)
    logged = {name: _spec_of(log.header, name) for name in log.header.agents.values()}
    casting = {seat: logged[name] for seat, name in log.header.agents.items()} | chosen
    return _odds(start.scenario, fill_seats(start.scenario, casting, resolve_agent), given, start)


def _rounds_to_give(log: Log) -> str:
    rounds = [line.round for line in log.lines if isinstance(line.event, Decided)]
    return f"give --round N, from 0 to {rounds[-1]}" if rounds else "nobody is asked anything"


def _spec_of(header: EncounterStarted, name: str) -> AgentSpec:
    return AgentSpec(logged_reference(header, name) or STAND_IN, header.tactics.get(name))


def _odds(
    scenario: Scenario,
    seating: Seating,
    given: SimulationArguments,
    start: BranchPoint | None = None,
) -> Odds:
    seeds, total = given.seeds(given.fights), Tally()
    with Scheduler(given.bulk, [seating], len(seeds)) as scheduler:
        batches = (
            Batch(
                scenario,
                seating,
                block,
                given.terms,
                scenario.name,
                stops_for_hangs=True,
                start=start,
            )
            for block in scheduler.blocks(seeds)
        )
        for tally, _ in scheduler.in_order(tally_batch, batches):
            total.add(tally)
    return total.odds(scenario, seating, seeds.start)
