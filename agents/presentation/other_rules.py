"""How one fight's rules differ from another's, for a player who knows the other."""

from sixgun.engine.model.ruleset import Rules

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


def differences(rules: Rules, known: Rules) -> list[str]:
    changes = [rules[key] for key in ("initiative", "flow", "harm") if rules[key] != known[key]]
    return [_DIFFERENCES.get(name, f"It has {name}.") for name in changes]


def unlike_the_usual(rules: Rules) -> str:
    """A notice for a fight on its own, which is empty under the default rules."""
    sentences = differences(rules, Rules())
    return " ".join(["This fight is not under the usual rules.", *sentences]) if sentences else ""
