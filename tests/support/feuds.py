"""Random scenarios in which much hangs on each fall, and bots that take all they are offered."""

from itertools import combinations

from sixgun.engine import InputError
from sixgun.engine.loading.perks import bundled_perks
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.rules.actions import EXTRAS
from sixgun.engine.rules.perks import OCCASIONS, WITH_NO_FOE
from sixgun.engine.rules.perks.gains import AGAINST_A_FOE, COUNTED, GAINS
from support.brawls import RULESETS, any_legal

SIDES = ("red", "blue", "green", "grey")
ARSENALS = ([], ["knife"], ["revolver"], ["revolver", "dynamite"], ["dynamite"], ["gatling"])


def feud(rng, **rules):
    """A scenario. Those that the loader refuses are drawn again."""
    while True:
        try:
            return parse_scenario(feud_document(rng, rules))
        except InputError:
            continue


def feud_document(rng, rules):
    zones = [
        {"name": f"zone {number}", "cover": rng.randint(0, 1), "exit": rng.random() < 0.5}
        for number in range(rng.randint(1, 4))
    ]
    sides = SIDES[: rng.randint(2, 4)]
    seats = [*sides, *rng.choices(sides, k=rng.randint(1, 5))]
    people = [_feuder(rng, "ABCDEFGHI"[at], side, zones) for at, side in enumerate(seats)]
    settings = {"max_rounds": 5, "step_cost": rng.choice([1, 2])}
    document = {"rules": settings | rng.choice(RULESETS) | rules, "zones": zones}
    if rng.random() < 0.7:  # So that many act at the same moment under cards.
        document["script"] = {"cards": rng.choices(["9", "joker"], [9, 1], k=20)}
    if rng.random() < 0.3:
        document["opening"] = {"kind": rng.choice(["standoff", "duel", "showdown"])}
        if document["opening"]["kind"] != "standoff":
            document["opening"]["between"] = ["A", "B"]
    names = [each["name"] for each in people]
    return document | {"combatants": people} | _stakes(rng, sides, names, zones)


def _feuder(rng, name, side, zones):
    toughness = rng.choice([0, 0, 3])
    feuder = {
        "name": name,
        "side": side,
        "zone": rng.choice(zones)["name"],
        "weapons": rng.choice(ARSENALS),
        "skills": {skill: rng.randint(0, 3) for skill in ("guns", "athletics", "intimidation")},
        "stats": {
            "scramble": rng.choice([-2, 3, 6, 60]),
            "fate_points": rng.choice([0, 3, 100]),
            "jokers": int(name in "AB"),
            "stress_boxes": toughness,
            "consequence_slots": toughness,
            "blood": 1 + 3 * toughness,
            "endurance": 1 + toughness,
        },
        "aspects": ["Lucky", "Mean"],
        "perks": [_perk(rng) for _ in range(rng.choice([0, 3, 10]))],
        "unseen": rng.random() < 0.1,
        "arrives": rng.choice([1] * 9 + [3]),
    }
    if rng.random() < 0.3 and any(zone["exit"] for zone in zones):
        feuder["goal"] = "escape"
    return feuder


def _perk(rng):
    if rng.random() < 0.3:
        return rng.choice([*bundled_perks(), "Light on the feet", "Drag clear"])
    on = rng.choice([*OCCASIONS, "step", "step", "dodge"])
    gains = [gain for gain in GAINS if on not in WITH_NO_FOE or gain not in AGAINST_A_FOE]
    perk = {"name": "Knack", "on": on, "gain": rng.choice([*gains, "scramble", "shot", "watch"])}
    if perk["gain"] in COUNTED:
        perk["bonus"] = rng.choice([2, 20])
    if rng.random() < 0.3:
        perk["who"] = "friends"
    return perk


def _stakes(rng, sides, people, zones):
    places = [zone["name"] for zone in zones]

    def effects():
        choices = [
            {"blast": "dynamite", "zone": rng.choice(places)},
            {"rout": rng.choice([*people, *sides])},
            {"bring": rng.choice(people[2:])},
        ]
        for link in combinations(places, 2):
            choices.append({rng.choice(["open", "close"]): list(link)})
        return rng.choice(choices[:3]) | rng.choice(choices)

    def objective():
        protect = {"kind": "protect", "who": rng.choice(people)}
        others = [
            {"kind": "take_out", "who": rng.choice(people), "alive": rng.random() < 0.3},
            {"kind": "survive", "rounds": rng.randint(3, 5)},
            {"kind": "hold", "zone": rng.choice(places), "rounds": rng.randint(1, 3)},
            {"kind": "carry", "prop": "box"},
        ]
        return {"side": rng.choice(sides)} | rng.choice([protect, rng.choice(others)])

    def cause():
        causes = [{"round": rng.randint(1, 4)}, {"enters": rng.choice(places)}, {"taken": "box"}]
        return rng.choice([{"down": rng.choice(people)}, rng.choice(causes)])

    box = rng.choice([{"bearer": rng.choice(people)}, {"zone": rng.choice(places)}])
    return {
        "objectives": [objective() for _ in range(rng.randint(0, 4))],
        "props": [
            {"name": "box", "portable": True, **box},
            {"name": "lever", "zone": rng.choice(places), "use": effects(), "uses": 1000},
            {"name": "keg", "zone": rng.choice(places), "shot": effects()},
        ],
        "triggers": [{"when": cause(), **effects()} for _ in range(rng.randint(0, 4))],
    }


def greedy_for(*kinds):
    """A bot that takes one of these kinds of option whenever it can, the earlier first."""

    def decide(request):
        for kind in (*kinds, "invoke", "bank", "call"):
            if offered := [option for option in request.options if option.kind == kind]:
                return request.rng.choice(offered)
        return any_legal(request)

    return decide


GREEDY_BOTS = (
    greedy_for("drag", *EXTRAS),
    greedy_for("quick_reload", "step", "watch"),
    greedy_for("throw", "play", "shoot_at", "spray", "fan", "attack"),
    greedy_for("shoot_at", "use", "take", "move"),
    greedy_for("watch", "wait"),
    greedy_for("take", "flee", "move"),
    greedy_for(),
)
