"""The requests that the expert doesn't put to the network."""

from sixgun.engine import Request, View
from sixgun.engine.model.set_piece import all_effects

from ..purpose.causes import has_alarms
from ..tactician import advise
from ..tactician.answers import finish
from ..view_queries import Reasoned
from .showdown_shot import mixed_stake


def fixed_answer(request: Request) -> Reasoned | None:
    match request.kind:
        case "shot":
            return mixed_stake(request)
        case "finish":
            return finish(request)
        case "turn" if is_new_to_the_network(request.view):
            return advise(request)
    return None


def is_new_to_the_network(view: View) -> bool:
    """It was trained on no fight with an alarm, an escape, or an effect that decides it."""
    if any(each.kind == "escape" for each in view.objectives) or has_alarms(view):
        return True
    return any(each.win or each.lose for each in all_effects(view.props, view.triggers))
