"""The gunslinger's answers to everything but his turn."""

from collections.abc import Callable

from sixgun.engine import Portrait, Request, View
from sixgun.engine.options import EXTRA_SHOT, STEADY
from sixgun.engine.rules.actions import EXTRAS

from ..lots import Lots
from ..view_queries import offered
from .turn import Reasoned

BAD_DICE = -3  # A reroll of these gains more, on average, than the bonus.
HARD_HIT = 4


def _invoke(request: Request) -> Reasoned:
    view = request.view
    situation, bonus = view.situation, view.rules.invoke_bonus
    # An attack must win by 1, where a defence need only tie.
    short_by = (situation.role != "defence") - (view.margin or 0)
    effect = "reroll" if (situation.dice or 0) <= BAD_DICE and short_by > bonus else "bonus"
    ways = [option for option in request.options if option.effect == effect]
    free = [option for option in ways if option.free]
    if situation.role == "initiative":
        if 0 < short_by <= bonus and view.me.fate_points > 2:
            return ways[0], "fate to spare, and this takes the lead"
    elif 0 < short_by <= bonus * max(len(free), 1):
        return (free or ways)[0], "this turns the roll"
    elif free and situation.role == "attack" and short_by <= 0:
        return free[0], "a free tag makes the hit harder"
    elif situation.role == "defence" and short_by >= HARD_HIT:
        return (free or ways)[0], "this hit would hurt"
    return request.default, "not worth an aspect"


def _joker(request: Request) -> Reasoned:
    if request.view.rules.harm == "endurance":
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
    covered = any(
        enemy.pointing and enemy.pointing.target == view.me.name for enemy in view.enemies
    )
    last_chance = view.situation.beat == view.rules.max_beats
    if last_chance or request.rng.random() < (0.6 if covered else 0.3):
        return offered(request, "shoot")[0], "his nerve gave out" if covered else "he has the drop"
    return request.default, "holding his nerve"


def _duel(request: Request) -> Reasoned:
    view = request.view
    for extra in (EXTRA_SHOT, STEADY):
        if extra in request.options and view.me.scramble > EXTRAS[extra.kind].cost(view.rules):
            return extra, "excess to spend, without winding himself"
    return request.default, "nothing more to buy"


def _call(request: Request) -> Reasoned:
    view, call = request.view, request.options[0]
    foe = view[view.situation.opponent]
    if _skill_at(view, view.me, call.step) >= _skill_at(view, foe, call.step):
        return call, "he is at least as good at this"
    return request.default, "the other man is better at this"


def _skill_at(view: View, duellist: Portrait, step: str) -> int:
    skills = duellist.skills
    weapon = skills[view.weapons[duellist.weapons[0]].skill]
    by_step = {
        "staredown": skills["intimidation"],
        "clock": skills["alertness"],
        "draw": max(weapon, skills["sleight_of_hand"]),
    }
    return by_step.get(step, weapon)


def _staredown(request: Request) -> Reasoned:
    view = request.view
    intimidation, resolve = request.options
    his = view[view.situation.opponent].skills["intimidation"]
    mine, braced = view.me.skills["intimidation"], view.me.skills["resolve"]
    if mine < his and mine < braced + view.rules.staredown_resolve_bonus:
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
