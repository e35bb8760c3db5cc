"""What flags and bots have changed about a ride. The ride keeps it, for the record book."""

import json
from collections.abc import Iterable, Mapping

from sixgun.agents.built_ins import HUMAN
from sixgun.engine import Scenario
from sixgun.engine.terms import Terms
from sixgun.engine.words import fold

from .ride import Ride


def note(ride: Ride, changes: Iterable[str]) -> None:
    ride.changes = list(dict.fromkeys([*(ride.changes or ()), *changes]))


def changes_to(ride: Ride) -> list[str]:
    """That a person rode is worth saying only if a bot rode too."""
    changes = ride.changes or []
    if any(it.endswith(" as the rider") and it != riding(HUMAN) for it in changes):
        return changes
    return [it for it in changes if it != riding(HUMAN)]


def of_settings(settings: Mapping[str, object]) -> list[str]:
    changes = []
    for key, value in settings.items():
        typed = value if isinstance(value, str) else json.dumps(value, default=str)
        changes.append(f"--rules {typed}" if key == "rules.preset" else f"--set {key}={typed}")
    return changes


def of_terms(terms: Terms) -> list[str]:
    flags = {"--deadline": terms.deadline, "--max-faults": terms.max_faults}
    return [f"{flag} {value:g}" for flag, value in flags.items() if value is not None]


def riding(agent: str) -> str:
    return _in_the_seat(agent, "the rider")


def of_seats(scenario: Scenario, agents: Mapping[str, object]) -> list[str]:
    """`agents` took these seats from the trail's own. Any player may play his allies by hand."""
    rider, changes = scenario.players[0], []
    for sheet in scenario.combatants:
        if sheet.name not in agents:
            continue
        agent = str(agents[sheet.name])
        if sheet.name == rider.name:
            changes.append(riding(agent))
        elif sheet.side != rider.side:
            changes.append(_in_the_seat(agent, "an enemy"))
        elif fold(agent) != HUMAN:
            changes.append(_in_the_seat(agent, "an ally"))
    return changes


def _in_the_seat(agent: str, seat: str) -> str:
    return f"{'a person' if fold(agent) == HUMAN else agent} as {seat}"
