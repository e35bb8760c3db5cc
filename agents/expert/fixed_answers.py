"""The requests that the expert doesn't put to the network."""

from sixgun.engine import Request

from ..tactician.answers import finish
from ..view_queries import Reasoned
from .showdown_shot import mixed_stake


def fixed_answer(request: Request) -> Reasoned | None:
    match request.kind:
        case "shot":
            return mixed_stake(request)
        case "finish":
            return finish(request)
    return None
