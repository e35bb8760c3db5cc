"""Each outlaw's `answer` must beat standing there and shooting the nearest."""

from functools import cache, partial
from statistics import fmean

import pytest

from sixgun.agents.lineup import line_up
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.solo.trail import load_trail

FIGHTS = 100
ZONES = [
    {"name": "hill", "links": "road"},
    {"name": "road", "links": ["yard", "wall"]},
    {"name": "wall", "cover": 1, "links": "yard"},
    {"name": "yard", "links": "barn"},
    {"name": "barn", "cover": 1, "exit": True},
]


@cache
def bounty():
    return load_trail("bounty")


def outlaws():
    gangs = bounty().territory.gangs.values()
    return {it.name: it for gang in gangs for it in (gang.leader, *gang.members) if it.answer}


def options(request, kind, **fields):
    return [
        option
        for option in request.options
        if option.kind == kind and all(getattr(option, key) == it for key, it in fields.items())
    ]


def shoot(request, among=lambda enemy: True):
    view = request.view
    attacks = [it for it in options(request, "attack") if among(view[it.target])]
    return sorted(attacks, key=lambda it: (-view.chance(it), view[it.target].vigour))


def toward(request, zone, kind="move"):
    distances = request.view.field.distances[zone]
    ways = options(request, kind)
    return [it for it in ways if distances[it.zone] < distances[request.view.standpoint]]


def run_to(request, zone):
    steps = toward(request, zone, "step") if request.view.me.scramble > 2 else []
    return steps + toward(request, zone)


def declared(request, kind, **fields):
    return any(
        it.action.kind == kind and all(getattr(it.action, key) == v for key, v in fields.items())
        for it in request.view.declared
        if request.view[it.actor].side == "gang"
    )


def standing(request):
    return [it for it in request.view.enemies if it.standing]


def play(answer, request):
    if request.kind != "turn":
        return request.default
    plain = shoot(request, lambda it: it.vigour < 1) + shoot(request)
    reloads = [] if any(request.view.ammo.values()) else options(request, "reload")
    closer = toward(request, "barn")
    return [*reloads, *answer(request), *plain, *closer, request.default][0]


def unhurt_first(request):
    return shoot(request, lambda enemy: enemy.vigour == 1)


def keep_to_cover(request):
    return run_to(request, "wall")


def watch_own_zone(request):
    is_clear = all(enemy.distance for enemy in standing(request))
    return options(request, "watch", zone=request.view.standpoint) if is_clear else []


def step_from_under(request):
    is_under = declared(request, "throw", zone=request.view.standpoint)
    return (options(request, "step") or options(request, "move")) if is_under else []


def back_away(request):
    is_near = any(enemy.distance is not None and enemy.distance <= 1 for enemy in standing(request))
    return toward(request, "hill", "step") if is_near and request.view.me.scramble > 2 else []


def defend_at_first(request):
    return options(request, "defend") if request.view.round == 1 else []


def threaten(request):
    return options(request, "intimidate") or run_to(request, "yard")


def wait_in_cover(request):
    return toward(request, "wall", "step") if request.view.me.scramble > 2 else []


def only_once_he_has_declared(request):
    has_declared = any(it.actor == "Duellist" for it in request.view.declared)
    return shoot(request, lambda enemy: (enemy.name == "Duellist") == has_declared)


def hurt_one_takes_cover(request):
    return toward(request, "wall", "step") if request.view.me.vigour < 1 else []


def spread_out(request):
    view = request.view
    return run_to(request, "wall") if view.me.name == "Rider 1" else []


def shoot_minders(request):
    return shoot(request, lambda enemy: enemy.name.startswith("Minder"))


# How many of them, where they start, and the answer.
ANSWERS = {
    "Cowhand": (4, "barn", unhurt_first),
    "Rifleman": (3, "barn", keep_to_cover),
    "Dog": (4, "barn", watch_own_zone),
    "Dynamiter": (4, "yard", step_from_under),
    "Shotgunner": (4, "yard", back_away),
    "Kid": (4, "barn", defend_at_first),
    "Preacher": (4, "yard", back_away),
    "Bushwhacker": (3, "barn", wait_in_cover),
    "Ironclad": (3, "yard", threaten),
    "Minder": (1, "barn", shoot_minders),
    "Gunner": (2, "barn", spread_out),
    "Ramrod": (2, "barn", hurt_one_takes_cover),
    "Duellist": (1, "yard", only_once_he_has_declared),
    "Fanner": (2, "yard", back_away),
}
COMPANY = {"Minder": ("Ramrod", "yard"), "Duellist": ("Shotgunner", "barn")}


def fitness(name, answer):
    """What the posse has left at the end, of 1."""
    count, zone, _ = ANSWERS[name]
    rider = {"name": "Rider", "side": "posse", "zone": "road", "count": 2}
    rider["skills"] = {"guns": 3, "athletics": 2, "intimidation": 1, "resolve": 2}
    rider["stats"] = {"scramble": 3, "stress_boxes": 4, "consequence_slots": 2}
    gang = [outlaws()[name].block | {"side": "gang", "zone": zone, "count": count}]
    if name in COMPANY:
        company, zone = COMPANY[name]
        gang.insert(0, outlaws()[company].block | {"side": "gang", "zone": zone, "count": 2})
    document = {**bounty().territory.shared, "zones": ZONES, "combatants": [rider, *gang]}
    scenario = parse_scenario(document)
    casting = {it.name: bounty().files.agent(it.agent) for it in scenario.select("gang")}
    with line_up(scenario, casting | {"posse": partial(play, answer)}) as lineup:
        results = [run_in_bulk(Encounter(scenario, seed, lineup)) for seed in range(FIGHTS)]
    return fmean(
        result.combatants[sheet.name].vigour * (result.winner == "posse")
        for result in results
        for sheet in scenario.select("posse")
    )


def test_every_outlaw_with_an_answer_is_tried():
    assert ANSWERS.keys() == outlaws().keys()


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_leaves_the_posse_in_better_shape(name):
    plain, answered = fitness(name, lambda request: []), fitness(name, ANSWERS[name][2])
    assert answered > plain + 0.05
