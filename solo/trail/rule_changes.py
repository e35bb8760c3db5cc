"""Telling the rider that a fight is under other rules than his last."""

from sixgun.engine.model.ruleset import Rules

from .ride import Line, Ride
from .staging import rules_of, with_settings
from .trail import Trail

_DIFFERENCES = {
    "scramble": "Scramble sets the order, and buys steps, aim and extra shots.",
    "cards": "A card dealt each round sets the order. There is no Scramble to spend, and a joker "
    "goes first or is banked.",
    "alertness": "One roll of Alertness sets the order for the whole fight. There is no Scramble "
    "to spend.",
    "interrupts": "All declare, slowest first, and then act, fastest first.",
    "turns": "Each acts as soon as he chooses, so nobody is caught on the move or can give "
    "covering fire.",
    "stress": "A hit fills a box, consequences soak it, and fate points turn rolls.",
    "pools": "Each bullet is a d6, and a hit comes off Blood. You may fire several. Fate points "
    "and consequences are no help.",
    "endurance": "Each bullet draws a card, and a hit comes off Endurance. A joker takes all of "
    "it. Fate points and consequences are no help.",
}


def rule_changes(trail: Trail, ride: Ride, rules: Rules) -> list[Line]:
    venues = {stop.name: stop.venue for stop in trail.stops}
    venue = venues.get(ride.fights[-1].stop) if ride.fights else None
    if venue is None:
        return []
    last = rules_of(with_settings(trail, venue))
    changes = [rules[key] for key in ("initiative", "flow", "harm") if rules[key] != last[key]]
    if not changes:
        return []
    differences = [Line(_DIFFERENCES.get(name, f"It has {name}."), "change") for name in changes]
    return [Line("The rules of this fight are not those of your last:"), *differences]
