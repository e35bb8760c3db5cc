"""Bots with one trick each. Only their turns are their own: the tactician answers all else."""

from functools import partial

from sixgun.agents.tactician import tactician
from sixgun.agents.view_queries import offered, on_the_field, way_toward
from sixgun.engine import Option, Request
from sixgun.engine.agent import Agent, PolicyAgent
from sixgun.engine.events import Attack
from sixgun.engine.player import Policy


def shooter(request: Request) -> Option:
    """Never moves: takes his likeliest attack, or else reloads."""
    if attacks := offered(request, "attack"):
        return max(attacks, key=request.view.chance)
    return next(iter(offered(request, "reload")), request.default)


def rusher(request: Request) -> Option:
    """A shooter who walks toward the enemy when he has nothing else to do."""
    if (choice := shooter(request)) != request.default:
        return choice
    goals = [enemy.zone or "" for enemy in on_the_field(request.view.enemies)]
    return way_toward(request, offered(request, "move"), goals) or choice


def camper(request: Request) -> Option:
    """A shooter who first makes for the nearest cover."""
    covered = [zone.name for zone in request.view.zones if zone.cover]
    return way_toward(request, offered(request, "move"), covered) or shooter(request)


def sneaker(request: Request) -> Option:
    """A tactician who sneaks whenever he is shot at."""
    me, sneaks = request.actor, offered(request, "sneak")
    was_shot_at = any(isinstance(it, Attack) and it.target == me for it in request.events)
    will_be = any(it.action.target == me for it in request.view.declared)
    return sneaks[0] if sneaks and (was_shot_at or will_be) else tactician(request)


def _play(turn: Policy, request: Request) -> Option:
    return turn(request) if request.kind == "turn" else tactician(request)


TRICKS: dict[str, Agent] = {
    turn.__name__: PolicyAgent(turn.__name__, partial(_play, turn), trusted=True)
    for turn in (shooter, rusher, camper, sneaker)
}
