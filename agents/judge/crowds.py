"""The network has rows for twelve people. Among more, each side's whole strength counts too."""

from math import log

from sixgun.engine import View

from .features.reading import strength_of

# Fitted by logistic regression to 500 made-up fights between gunslingers, 7 to 30 a side.
CROWD_FROM, CROWD_AT = 10, 25  # People in the fight.
NETWORK_DOUBT = 0.3
STRENGTH_WEIGHT, WITH_OBJECTIVES = 3.0, 1.1
DRAW_DOUBT = 1.0  # Left alone, it expects twice as many draws as a crowd has.


def allowing_for_a_crowd(view: View, outcome: list[float]) -> list[float]:
    """Each is a list of logits: won, drawn, lost."""
    if len(view.everybody) <= CROWD_FROM:
        return outcome
    ours, theirs = strength_of(view, [view.me, *view.allies]), strength_of(view, list(view.enemies))
    people = sum(who.standing and not who.is_waiting for who in view.everybody)
    if people <= CROWD_FROM or not (ours and theirs):
        return outcome
    won, drawn, lost = outcome
    weight = WITH_OBJECTIVES if view.objectives else STRENGTH_WEIGHT
    crowding = min((people - CROWD_FROM) / (CROWD_AT - CROWD_FROM), 1)
    shift = crowding * (weight * round(log(ours / theirs), 6) - NETWORK_DOUBT * (won - lost))
    return [won + shift / 2, drawn - crowding * DRAW_DOUBT, lost - shift / 2]
