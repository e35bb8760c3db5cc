"""Random scenarios that use everything a scenario can hold, and random legal play."""

from itertools import product
from random import Random

from sixgun.agents.lineup import line_up
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.perks import bundled_perks
from sixgun.engine.model.sheet import PERK_ROLLS, SKILLS
from sixgun.engine.terms import Terms
from support.set_pieces import set_piece

RULESETS = [
    {"initiative": initiative, "flow": flow, "harm": harm}
    for initiative, flow, harm in product(
        ["alertness", "scramble", "cards"],
        ["turns", "interrupts"],
        ["stress", "pools", "endurance"],
    )
]
COMBINATIONS = [
    (rules, opening)
    for rules, opening in product(RULESETS, [None, "standoff", "duel", "showdown"])
    if opening != "showdown" or rules["harm"] == "stress"
]
GUNS = ["revolver", "derringer", "shotgun", "winchester", "gatling"]
ARMS = [*GUNS, "dynamite", "dynamite", "knife", "sabre"]


def label(value):
    """A test's id."""
    return "-".join(value.values()) if isinstance(value, dict) else str(value)


def brawl(rng, rules, opening=None):
    """A scenario's document. Its first two combatants are enemies who are there from the start."""
    zones = [
        {"name": f"zone {number}", "cover": rng.randint(0, 2), "exit": rng.random() < 0.25}
        | {"aspects": rng.sample(["Dust", "Low sun"], rng.randint(0, 1))}
        for number in range(rng.randint(1, 5))
    ]
    sides = ["red", "blue", *rng.choices(["red", "blue", "green"], k=rng.randint(0, 3))]
    combatants = [_brawler(rng, number, side, zones) for number, side in enumerate(sides)]
    document = {"rules": {"max_rounds": 12} | rules, "zones": zones, "combatants": combatants}
    if opening:
        document["opening"] = {"kind": opening}
    if opening in ("duel", "showdown"):
        document["opening"]["between"] = [each["name"] for each in combatants[:2]]
    if opening == "duel":
        for duellist in combatants[:2]:
            duellist["weapons"] = list(dict.fromkeys([*duellist["weapons"], rng.choice(GUNS)]))
    return document | set_piece(rng, document) if rng.random() < 0.5 else document


def _brawler(rng, number, side, zones):
    brawler = {
        "name": "ABCDE"[number],
        "side": side,
        "zone": rng.choice(zones)["name"],
        "weapons": list(dict.fromkeys(rng.sample(ARMS, rng.randint(0, 3)))),
        "skills": {skill: rng.randint(-1, 4) for skill in SKILLS},
        "stats": {
            "fate_points": rng.randint(0, 3),
            "armour": rng.randint(0, 1),
            "scramble": rng.randint(-1, 5),
            "jokers": int(number < 2 and rng.random() < 0.4),
            "consequence_slots": rng.randint(0, 3),
        },
        "aspects": ["Tough", {"name": "Dead shot", "skills": ["guns"]}],
        "perks": [{"name": "Knack", "roll": rng.choice(PERK_ROLLS), "bonus": 1, "use": "stealth"}],
        "unseen": rng.random() < 0.25,
    }
    lots = Random(repr(brawler))
    brawler["perks"] += lots.sample(list(bundled_perks()), lots.choice([0, 6]))
    if number > 1:
        brawler |= {"arrives": rng.choice([1, 1, 2, 4]), "count": rng.choice([1, 1, 2])}
    if any(zone["exit"] for zone in zones) and rng.random() < 0.2:
        brawler["goal"] = "escape"
    return brawler


def any_legal(request):
    """Picks a kind of option evenly, so that rare kinds get their turn, but seldom gives up."""
    kinds = list(dict.fromkeys(option.kind for option in request.options))
    weights = [{"surrender": 0.03, "flee": 0.3, "attack": 2}.get(kind, 1) for kind in kinds]
    (kind,) = request.rng.choices(kinds, weights)
    return request.rng.choice([option for option in request.options if option.kind == kind])


def play_out(game, decide=any_legal, most=100_000):
    """Play a game to its end, and fail if that takes more than `most` decisions."""
    while game.pending:
        assert game.decisions < most, "this fight doesn't end"
        game.answer([decide(request) for request in game.pending])
    return game


def stage(scenario, seed, decide, listeners=(), **terms):
    """An encounter with one function in every seat, and a function that runs it."""
    with line_up(scenario, dict.fromkeys(scenario.sides, decide)) as lineup:
        encounter = Encounter(scenario, seed, lineup, Terms(deadline=0, **terms), listeners)
    return encounter.game, lambda: run_in_bulk(encounter)


def all_in(request):
    """Everything that can be had from a request."""
    view = request.view
    odds = [view.odds(option) for option in request.options]
    future = request.fork(Random(1)) if request.kind == "turn" and view.round < 3 else None
    if future:
        future.answer([each.default for each in future.pending])
    return {
        "question": (request.actor, request.kind, request.options, request.default),
        "view": view,
        "odds": odds,
        "events": request.events,
        "fork": future and (future.events, future.combatants()),
    }
