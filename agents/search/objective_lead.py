"""How near each side is to its objectives, when a playout stops short of the end."""

from sixgun.engine import View
from sixgun.engine.model.set_piece import Objective

from ..purpose.stakes import loot_of
from ..view_queries import distance_to, exits, on_the_field

SURE = 0.8  # What an objective that is all but met counts for, where 1 is a win.


def objective_lead(view: View, side: str) -> float:
    """From -1 to 1: the side's best prospect, less the best of any other's."""
    ours, theirs = 0.0, 0.0
    for objective in view.objectives:
        if objective.status != "open":
            continue
        if (objective.side == side) != (objective.kind == "protect"):
            ours = max(ours, _nearness(view, objective))
        else:
            theirs = max(theirs, _nearness(view, objective))
    return SURE * (ours - theirs)


def _nearness(view: View, objective: Objective) -> float:
    """From 0 to 1: to being met or, if it is `protect`, to being failed."""
    hurts = [1.0 if view[name].is_down else 1 - view[name].vigour for name in objective.who]
    match objective.kind:
        case "survive":
            return (objective.progress / objective.rounds) ** 2
        case "hold":
            return objective.progress / objective.rounds
        case "take_out":
            return sum(hurts) / len(hurts)
        case "protect":
            return max(hurts)
    for who in on_the_field(view.everybody):
        if who.side == objective.side and loot_of(view, who) == objective.prop:
            return 1 / (1 + distance_to(view, who.zone or "", exits(view)) / 2)
    return 0.0
