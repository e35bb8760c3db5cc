"""A person is told his chance in each fight that his ways lead to."""

from collections.abc import Mapping
from copy import deepcopy

import attrs

from sixgun.agents.built_ins import is_code
from sixgun.agents.lineup import line_up
from sixgun.agents.playouts.chances import who_wins
from sixgun.agents.playouts.lineups import STAND_IN

from .bot_rides import fight_casting
from .journey import Journey
from .ride import Line
from .steps import Way

ASSUMPTION = Line(
    f"Odds are with {STAND_IN} playing for you, and the NPCs as they really do.", "change"
)


def ways_with_odds(journey: Journey, casting: Mapping[str, str]) -> list[Way]:
    return [
        _with_odds(way, journey, number, casting) if way.has_odds else way
        for number, way in enumerate(journey.ways())
    ]


def _with_odds(way: Way, journey: Journey, number: int, casting: Mapping[str, str]) -> Way:
    """The way is taken in a copy of the ride, so the fight is the very one that he would have."""
    ahead = attrs.evolve(journey, ride=deepcopy(journey.ride))
    ahead.choose(ahead.ways()[number])
    if ahead.ride.phase == "camp":  # It was a bribe, and the one road is still ahead.
        ahead.choose(ahead.ways()[0])
    gunfight = ahead.gunfight()
    if gunfight is None:
        return way
    scenario, side = gunfight.scenario, gunfight.scenario.players[0].side
    known = {who: STAND_IN if is_code(agent) else agent for who, agent in casting.items()}
    with (
        fight_casting(ahead, gunfight, STAND_IN, known) as seats,
        line_up(scenario, seats) as lineup,
    ):
        estimate = who_wins(scenario, lineup)
    strength = sum(sheet.side != side for sheet in scenario.combatants)
    chance = estimate.win[side] if estimate.is_reliable else None
    return attrs.evolve(way, detail=f"{way.detail}; {strength} strong", chance=chance)
