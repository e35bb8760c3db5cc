"""When a bot rides, it fights, and the story's choices are made by lot."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import attrs

from sixgun.agents.built_ins import is_code
from sixgun.agents.catalogue import load_agent
from sixgun.agents.lineup import Casting, assign, fill_seats, line_up
from sixgun.engine import Scenario
from sixgun.engine.agent import Agent
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.game import stream
from sixgun.engine.terms import Terms
from sixgun.engine.words import fold

from .journey import Journey
from .model import YOU
from .source_files import TRAIL_FILE
from .staging import by_difficulty, seats_for
from .steps import Gunfight, Way
from .trail import Trail

_NO_BOTS: Mapping[str, Agent] = {}


def bots_way(journey: Journey) -> Way:
    """A bot draws lots, unless a way is plainly called for, such as a rest he has time for."""
    ride, ways = journey.ride, [way for way in journey.ways() if not way.lacking]
    most = max(way.urgency for way in ways)
    lots = stream(ride.seed, f"drift/{ride.stop}/{ride.phase}")
    return lots.choice([way for way in ways if way.urgency == most])


def rider_in(trail: Trail, character: str, casting: Mapping[str, str]) -> str | None:
    """Find the agent that the casting gives the rider: as "you", by name, or with his side."""
    agents = {fold(who): agent for who, agent in casting.items()}
    names = [character, YOU, *(venue.seat.side for venue in trail.venues)]
    return next((agents[fold(name)] for name in names if fold(name) in agents), None)


@contextmanager
def load_bots(casting: Mapping[str, str]) -> Iterator[dict[str, Agent]]:
    """Load the casting's code as it is now. A mistake in any agent is raised at once."""
    with ExitStack() as stack:
        agents = {
            each: stack.enter_context(closing(load_agent(each))) for each in set(casting.values())
        }
        yield {reference: agent for reference, agent in agents.items() if is_code(reference)}


def own_agents(journey: Journey, scenario: Scenario) -> dict[str, str]:
    """The trail itself gives each seat one of these agents."""
    casting = by_difficulty(journey.trail, journey.ride, scenario)
    return fill_seats(scenario, casting, lambda agent, _: str(agent))


def chosen_agents(gunfight: Gunfight, rider: str, casting: Mapping[str, str]) -> Casting:
    """The player's flags give these agents to the seats that they cover."""
    scenario = gunfight.scenario
    return {**assign(scenario, seats_for(scenario, casting)), gunfight.rider: rider}


@contextmanager
def fight_casting(
    journey: Journey,
    gunfight: Gunfight,
    rider: str,
    casting: Mapping[str, str],
    bots: Mapping[str, Agent] = _NO_BOTS,
) -> Iterator[Casting]:
    """The rider gets `rider`, and each other seat the casting's agent or else the trail's."""
    scenario, trail, venue = gunfight.scenario, journey.trail, journey.stop.venue

    def load(reference: object, folder: Path | None) -> Agent:
        named_in = venue.file if venue and folder else TRAIL_FILE
        return stack.enter_context(closing(trail.files.agent(str(reference), named_in)))

    chosen = chosen_agents(gunfight, rider, casting)
    with ExitStack() as stack:
        agents = fill_seats(scenario, by_difficulty(journey.trail, journey.ride, scenario), load)
        yield {**agents, **{seat: bots.get(str(each), each) for seat, each in chosen.items()}}
    for bot in bots.values():
        bot.restart()  # Or a ride that is resumed would differ from one that is not.


@attrs.define
class RideTally:
    """A tally counts how one character's rides at one difficulty went."""

    character: str
    difficulty: str
    rides: int = 0
    completed: int = 0
    faults: int = 0
    endings: Counter[str] = attrs.Factory(Counter)
    fought: Counter[str] = attrs.Factory(Counter)  # These two are by stop.
    lost: Counter[str] = attrs.Factory(Counter)


def ride_out(
    journey: Journey,
    rider: str,
    casting: Mapping[str, str],
    terms: Terms,
    bots: Mapping[str, Agent] = _NO_BOTS,
    choose: Callable[[Journey], Way] = bots_way,
) -> int:
    """Ride to the end, and give the number of faults."""
    faults = 0
    while journey.ride.phase != "over":
        gunfight = journey.gunfight()
        if gunfight is None:
            journey.choose(choose(journey))
            continue
        with (
            fight_casting(journey, gunfight, rider, casting, bots) as seats,
            line_up(gunfight.scenario, seats) as lineup,
        ):
            encounter = Encounter(gunfight.scenario, gunfight.seed, lineup, terms)
            result = run_in_bulk(encounter)
        faults += result.faults
        journey.settle(gunfight, result, gunfight.riders_marks(encounter.game.combatants()))
    return faults


def ride_many(
    trail: Trail,
    character: str,
    difficulty: str,
    seeds: range,
    rider: str,
    casting: Mapping[str, str],
    terms: Terms,
    bots: Mapping[str, Agent] = _NO_BOTS,
) -> RideTally:
    """Each ride is the one that `sixgun trail` gives that bot with that seed. None is saved."""
    tally = RideTally(character, difficulty)
    for seed in seeds:
        journey = Journey.begin(trail, character, difficulty, seed)
        tally.faults += ride_out(journey, rider, casting, terms, bots)
        ride = journey.ride
        tally.rides += 1
        tally.completed += ride.completed
        tally.endings[ride.ending] += 1
        tally.fought.update(fight.stop for fight in ride.fights)
        tally.lost.update(ride.stops_where("lost"))
    return tally
