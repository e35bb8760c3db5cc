"""Telling the rider that a fight is under other rules than his last."""

from sixgun.agents.presentation.other_rules import differences
from sixgun.engine.model.ruleset import Rules

from .ride import Line, Ride
from .staging import rules_of, with_settings
from .trail import Trail


def rule_changes(trail: Trail, ride: Ride, rules: Rules) -> list[Line]:
    venues = {stop.name: stop.venue for stop in trail.stops}
    venue = venues.get(ride.fights[-1].stop) if ride.fights else None
    if venue is None:
        return []
    last = rules_of(with_settings(trail, venue))
    changes = [Line(sentence, "change") for sentence in differences(rules, last)]
    heading = Line("The rules of this fight are not those of your last:")
    return [heading, *changes] if changes else []
