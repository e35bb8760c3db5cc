"""The gunslinger's answers to everything but his turn."""

from collections.abc import Callable

from sixgun.engine import Request
from sixgun.engine.options import EXTRA_SHOT, STEADY

from ..lots import Lots
from ..view_queries import Reasoned, offered, pointing_at_me

BAD_DICE = -3  # A reroll of these gains more, on average, than the bonus.
HARD_HIT = 4


def _invoke(request: Request) -> Reasoned:
    view = request.view
    situation, bonus = view.situation, view.rules.invoke_bonus
    short_by = view.contest.short_by
    effect = "reroll" if (situation.dice or 0) <= BAD_DICE and short_by > bonus else "bonus"
    ways = [option for option in request.options if option.effect == effect]
    free = [option for option in ways if option.free]
    if situation.role == "initiative":
        if 0 < short_by <= bonus and view.me.fate_points > 2:
            return ways[0], "fate to spare, and this takes the lead"
    elif 0 < short_by <= bonus * max(len(free), 1):
        return (free or ways)[0], "this turns the roll"
    elif free and situation.role == "attack" and not short_by:
        return free[0], "a free tag makes the hit harder"
    elif situation.role == "defence" and short_by >= HARD_HIT:
        return (free or ways)[0], "this hit would hurt"
    return request.default, "not worth an aspect"


def _joker(request: Request) -> Reasoned:
    if request.view.jokers_take_out:
        return offered(request, "bank")[0], "a banked joker turns a hit into many"
    return request.default, "going first is all that it is good for"


def _first(reason: str) -> Callable[[Request], Reasoned]:
    return lambda request: (request.options[0], reason)


def _standoff(request: Request) -> Reasoned:
    view, points = request.view, offered(request, "point")
    if view.me.pointing is None:
        if not points:
            return request.default, "nothing to draw on"
        best = Lots(request).best(points, lambda it: view.odds(it).mean_damage * it.shots)
        return best, "better to have the gun out"
    stats = view.me.stats
    if stats.honor > stats.filth and not any(enemy.pointing for enemy in view.enemies):
        return request.default, "too proud to shoot somebody who hasn't drawn"
    covered = pointing_at_me(view)
    last_chance = view.situation.beat == view.rules.max_beats
    if last_chance or request.rng.random() < (0.6 if covered else 0.3):
        return offered(request, "shoot")[0], "his nerve gave out" if covered else "he has the drop"
    return request.default, "holding his nerve"


def _duel(request: Request) -> Reasoned:
    view = request.view
    for extra in (EXTRA_SHOT, STEADY):
        if extra in request.options and view.me.scramble > view.extra_cost(extra.kind):
            return extra, "excess to spend, without winding himself"
    return request.default, "nothing more to buy"


def _call(request: Request) -> Reasoned:
    call = request.options[0]
    if request.view.showdown.lead(call.step) >= 0:
        return call, "he is at least as good at this"
    return request.default, "the other man is better at this"


def _staredown(request: Request) -> Reasoned:
    showdown, (intimidation, resolve) = request.view.showdown, request.options
    lead = showdown.lead("staredown")
    if lead < 0 and lead < showdown.lead("staredown", "resolve"):
        return resolve, "he can't out-stare this one, so he stands firm"
    return intimidation, "he can stare this one down"


def _shot(request: Request) -> Reasoned:
    spare = max(request.view.me.fate_points - 1, 1)
    stakes = [option for option in request.options if (option.fate or 0) <= spare]
    return stakes[-1], "every tag, and all but a last fate point"


ANSWERS: dict[str, Callable[[Request], Reasoned]] = {
    "invoke": _invoke,
    "joker": _joker,
    "many": _first("a joker finishes him"),
    "standoff": _standoff,
    "react": _first("he is going for his gun"),
    "return_fire": _first("shot at, he shoots back"),
    "duel": _duel,
    "call": _call,
    "staredown": _staredown,
    "shot": _shot,
}
