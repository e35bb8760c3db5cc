"""Twin random fights that differ only in a secret of A's, compared until it is fairly out."""

from copy import deepcopy
from operator import itemgetter
from random import Random

import pytest

from sixgun.engine import events as e
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.narration import Narrator
from support.brawls import RULESETS, all_in, any_legal, brawl, label, stage
from support.choices import DEFEND
from support.set_pieces import set_piece

PLACES = ["street", "porch", "saloon", "alley", "corral"]
SEEDS = range(6)


class Watch:
    """Plays a fight, and records all that A's enemies get while he has his secret."""

    def __init__(self, document, seed, gives_away, pick_sneak=None):
        scenario = parse_scenario(document)
        self.gives_away, self.pick_sneak = gives_away, pick_sneak
        self.has_secret = pick_sneak is None
        self.is_out = False
        self.narrators = {side: Narrator([side]) for side in scenario.sides}
        self.narration = {side: [] for side in scenario.sides}
        self.record = []
        _, run = stage(scenario, seed, self.decide, [self.hear], strict=True)
        run()

    def hear(self, event):
        self.is_out |= self.has_secret and self.gives_away(event)
        for side, narrator in self.narrators.items():
            self.narration[side] += narrator.tell(event)

    def decide(self, request):
        side = request.view.me.side
        if side != "red" and self.has_secret and not self.is_out:
            self.record.append(all_in(request) | {"narration": list(self.narration[side])})
        if request.actor != "A":
            return any_legal(request)
        sneaks = [option for option in request.options if option.kind == "sneak"]
        if sneaks and not self.has_secret:
            self.has_secret = True
            return self.pick_sneak(sneaks)
        return request.default


def is_seen(event):
    match event:
        case e.Seen(actor="A") | e.Sneaked(actor="A", unseen=False) | e.Entered("A", known_to=()):
            return True
    return False


def is_put_to_the_test(event):
    """A roll against him shows whether he had the bonus for full defence.

    So does a perk that goes off for him or from his defending, which none does if he is unseen.
    """
    match event:
        case e.FoundGone(actor="A") | e.PerkUsed(actor="A") | e.PerkUsed(perk="Field dressing"):
            return True
        case e.Attack() | e.Contested() | e.Intimidated() | e.Maneuvered():
            return event.target == "A"
    return is_seen(event)


def town(rng, rules, opening=None):
    """A brawl with everybody at one end of town or the other, and A's block in it."""
    document = brawl(rng, rules | {"max_rounds": 5}, opening)
    document["zones"] = [{"name": name, "cover": 1, "aspects": [f"Dark {name}"]} for name in PLACES]
    for each in document["combatants"]:
        each["zone"] = rng.choice([PLACES[0], PLACES[-1]])
        each.pop("goal", None)
    for key in ("objectives", "props", "triggers"):
        document.pop(key, None)
    if rng.random() < 0.5:
        document |= set_piece(rng, document)
    return document, document["combatants"][0]


def in_two_places(rng, seed, document):
    twins = [deepcopy(document), deepcopy(document)]
    for twin, zone in zip(twins, rng.sample(PLACES[1:-1], 2), strict=True):
        twin["combatants"][0]["zone"] = zone
    return [Watch(twin, seed, is_seen) for twin in twins]


def ambush(rng, rules, seed):
    document, hider = town(rng, rules, rng.choice([None, "standoff"]))
    hider["unseen"] = True
    return in_two_places(rng, seed, document)


def reinforcement(rng, rules, seed):
    document, latecomer = town(rng, rules)
    latecomer["arrives"] = 3
    return in_two_places(rng, seed, document)


def sneaks(rng, rules, seed, gives_away, *picks):
    document, hider = town(rng, rules)
    hider |= {"unseen": False, "zone": "saloon", "skills": {"stealth": 7}}
    return [Watch(document, seed, gives_away, pick) for pick in picks]


def destination(rng, rules, seed):
    return sneaks(rng, rules, seed, is_seen, itemgetter(0), itemgetter(1))


def sneak_or_defend(rng, rules, seed):
    return sneaks(rng, rules, seed, is_put_to_the_test, itemgetter(0), lambda options: DEFEND)


@pytest.mark.parametrize("rules", RULESETS, ids=label)
@pytest.mark.parametrize("twins", [ambush, reinforcement, destination, sneak_or_defend])
def test_nothing_differs_until_the_secret_is_fairly_out(twins, rules):
    compared = 0
    for seed in SEEDS:
        one, other = twins(Random(f"{rules}{seed}"), rules, seed)
        if not (one.is_out or other.is_out):
            assert len(one.record) == len(other.record)
        for mine, his in zip(one.record, other.record, strict=False):
            assert mine == his
            compared += 1
    assert compared
