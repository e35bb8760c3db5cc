"""Odds worked by hand, the odds that a view quotes, and how often things really happen."""

from collections import Counter
from math import sqrt
from statistics import fmean

import attrs
import pytest

from sixgun.engine import Game
from sixgun.engine.model.scenario import Script
from support.choices import (
    ACCEPT,
    DEFEND,
    RELOAD,
    SHOOT,
    STEADY,
    WAIT,
    attack,
    cover,
    intimidate,
    maneuver,
    move,
    point,
    sneak,
    spray,
    step,
    throw,
)
from support.table import row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", porch=2, saloon=1)
# 4dF less 4dF is 8dF. Its 6561 ways, from a margin of 0 to one of 8, are the coefficients of
# (1 + x + x^2)^8 from the middle outward.
WAYS = [1107, 1016, 784, 504, 266, 112, 36, 8, 1]


def assert_about(count, trials, chance):
    """Within four standard deviations. The seeds are fixed, so this can't be flaky."""
    assert abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + 1e-6


def first_blow(scenario, choices, seed=0):
    """Play (name, option) pairs. Gives the marshal's first quoted odds, and his roll's harm."""
    game, waiting, quotes = Game.start(scenario, seed), list(choices), []
    while not (rolls := [event for event in game.events if _is_marshals_roll(event)]):
        assert game.pending, "the fight ended before he rolled"
        answers = []
        for request in game.pending:
            mine = [choice for name, choice in waiting if name == request.actor]
            choice = request.default
            if mine and mine[0] in request.options:
                choice = mine[0]
                waiting.remove((request.actor, choice))
            if request.actor == "marshal" and request.view.chance(choice):
                quotes.append(request.view.odds(choice))
            answers.append(choice)
        game.answer(answers)
    assert not waiting
    return quotes[0], _harm_done(rolls[0])


def _is_marshals_roll(event):
    return event.event in ("attack", "intimidated", "maneuvered") and event.actor == "marshal"


def _harm_done(event):
    if event.event == "maneuvered":
        return max(event.roll.total - event.defence.total, 0)
    return event.damage if event.event == "attack" else event.stress


def check_against(damage_odds, scenario, choices, trials):
    """The view quotes these odds for each amount of damage, and the dice bear them out."""
    blows = [first_blow(scenario, choices, seed) for seed in range(trials)]
    assert dict(blows[0][0].damage) == pytest.approx(damage_odds)
    done = Counter(damage for _, damage in blows)
    assert set(done) <= {0, *damage_odds}
    assert_about(trials - done[0], trials, sum(damage_odds.values()))
    for amount, chance in damage_odds.items():
        if chance * trials > 20:
            assert_about(done[amount], trials, chance)


SHOT = [("marshal", attack("kid"))]


def test_fudge_against_fudge_wins_2727_times_in_6561():
    assert (WAYS[0] + 2 * sum(WAYS[1:]), sum(WAYS[1:])) == (6561, 2727)
    by_shifts = {shifts: WAYS[shifts] / 6561 for shifts in range(1, 9)}
    check_against(by_shifts, table("farwest", seed=0).scenario, SHOT, 6000)


def test_frontiers_edge_of_two_makes_that_4850():
    fight = table(rules={"flow": "turns"})
    assert fight.request.view.chance(attack("kid")) == pytest.approx((2727 + 1107 + 1016) / 6561)


@pytest.mark.parametrize(("guns", "faces"), [(0, 2), (4, 4), (8, 5), (-2, 1)])
def test_a_shot_roll_hits_on_so_many_faces_for_an_even_d6(guns, faces):
    scenario = table("wild", marshal=sheet(guns=guns), seed=0).scenario
    check_against(dict.fromkeys(range(1, 7), faces / 36), scenario, SHOT, 1500)


@pytest.mark.parametrize(("guns", "numbers"), [(0, 12), (3, 24), (7, 40)])
def test_a_card_hits_with_so_many_numbers_twelve_pictures_and_two_jokers(guns, numbers):
    fight = table("wild", rules={"harm": "endurance"}, marshal=sheet(guns=guns), seed=0)
    check_against({1: numbers / 54, 2: 12 / 54, 5: 2 / 54}, fight.scenario, SHOT, 2000)


def test_the_cards_already_dealt_change_the_odds():
    fight = table("staircase", rules={"flow": "turns"}, in_order=False, cards="K 2", seed=0)
    check_against({1: 12 / 52, 2: 11 / 52, 5: 2 / 52}, fight.scenario, SHOT, 2000)


def test_an_even_sneak_succeeds_3834_times_in_6561():
    scenario = table("wild", zones=TOWN, marshal=sheet(zone="porch"), seed=0).scenario
    unseen = 0
    for seed in range(2000):
        game = Game.start(scenario, seed)
        game.answer([sneak("saloon")])
        unseen += game.pending[0].view["marshal"].zone == "porch"
    assert_about(unseen, 2000, (2727 + 1107) / 6561)


def test_two_cards_tie_158_times_in_2862():
    """Any of 52 with 3 of its rank, or either joker with the other: (52 * 3 + 2) / (54 * 53)."""
    scenario = table("staircase", in_order=False, seed=0).scenario
    ties = 0
    for seed in range(4000):
        game = Game.start(scenario, seed)
        first, second = [event.card for event in game.events if event.event == "card_dealt"]
        ties += first == second
    assert_about(ties, 4000, 158 / 2862)


def case(marshal=None, kid=None, *choices, **setting):
    """A position, and the choices that lead to the marshal's roll."""
    marshal = sheet(guns=2, fists=1, weapons=2, intimidation=1, **marshal or {})
    kid = sheet(**{"zone": "porch", "athletics": 1, "blood": 99, "endurance": 99} | (kid or {}))
    return {"marshal": marshal, "kid": kid, **setting}, list(choices)


def his(*choices):
    return [("marshal", choice) for choice in choices]


SLOW = [("kid", RELOAD)]
DRY = {"ammo": 0}
POINTING = {"pointing": {"target": "kid", "shots": 2}}
UNDER_ANY_HARM = {
    "into cover": case({}, DRY, *SLOW, *his(attack("kid"))),
    "full defence": case({}, {"zone": "street"}, ("kid", DEFEND), *his(attack("kid"))),
    "caught moving": case({}, {}, ("kid", move("saloon")), *his(attack("kid"))),
    "armour": case(
        {"carries": ["sabre"]},
        DRY | {"zone": "street", "armour": 1, "fists": 3},
        *SLOW,
        *his(attack("kid", "sabre")),
    ),
    "step and steady": case({}, DRY, *SLOW, *his(step("porch"), STEADY, attack("kid"))),
    "ambush": case({"unseen": True}, DRY, *SLOW, *his(attack("kid"))),
    "spray": case({"carries": ["gatling"]}, DRY, *SLOW, *his(spray("porch"))),
    "throw": case({"carries": ["dynamite"]}, DRY, *SLOW, *his(throw("porch", 2))),
    "charge": case({"carries": ["knife"]}, DRY, *SLOW, *his(move("porch"))),
    "cover": case(
        {}, {}, ("deputy", DEFEND), ("kid", attack("deputy")), *his(cover("deputy")), deputy=sheet()
    ),
    "point": case({}, {}, *his(point("kid", shots=2), SHOOT), opening="standoff"),
    "first shot": case(POINTING, {}, *his(SHOOT), opening="standoff"),
    "react": case(POINTING, {}, ("kid", point("marshal")), *his(WAIT, SHOOT), opening="standoff"),
    "shot back": case(
        {"blood": 99, "endurance": 99, "stress_boxes": 99},
        {"pointing": {"target": "marshal"}, "jokers": 2},
        ("kid", SHOOT),
        *his(WAIT, SHOOT),
        opening="standoff",
    ),
    "duel": case({"scramble": 20}, {}, ("kid", ACCEPT), *his(STEADY, SHOOT), opening="duel"),
}
UNDER_STRESS = {
    "intimidate": case({}, {}, ("kid", DEFEND), *his(intimidate("kid"))),
    "aim": case({}, DRY, *SLOW, *his(maneuver("kid", "aim"))),
    "rattle": case({}, DRY, *SLOW, *his(maneuver("kid", "rattle"))),
    "trip": case({}, DRY | {"zone": "street"}, *SLOW, *his(maneuver("kid", "trip"))),
}
UNDER_POOLS = {
    "volley": case({}, DRY | {"zone": "street"}, *SLOW, *his(attack("kid", shots=2))),
    "punch": case({}, DRY | {"zone": "street"}, *SLOW, *his(attack("kid", "fists"))),
}
CASES = {
    "stress": UNDER_ANY_HARM | UNDER_STRESS,
    "pools": UNDER_ANY_HARM | UNDER_POOLS,
    "endurance": UNDER_ANY_HARM,
}


@pytest.mark.parametrize(("harm", "name"), [(harm, name) for harm in CASES for name in CASES[harm]])
def test_the_quoted_chance_is_how_often_it_hits(harm, name):
    setting, choices = CASES[harm][name]
    scenario = table(rules={"harm": harm}, zones=TOWN, seed=0, **setting).scenario
    blows = [first_blow(scenario, choices, seed) for seed in range(300)]
    chance = fmean(odds.chance for odds, _ in blows)
    assert_about(sum(damage > 0 for _, damage in blows), len(blows), chance)
    assert all(damage in {0, *dict(odds.damage)} for odds, damage in blows)


def every_throw(harm):
    """Scripts for every way that one roll can fall, each with its probability."""
    if harm == "pools":
        dice = range(1, 7)
        return [
            ({"d6": (hit, hurt), "d3": ((hurt + 1) // 2,)}, 1 / 36) for hit in dice for hurt in dice
        ]
    if harm == "endurance":
        ranks = ["A", "J", "Q", "K", *map(str, range(2, 11))]
        return [({"cards": (rank,)}, 4 / 54) for rank in ranks] + [({"cards": ("joker",)}, 2 / 54)]
    return [
        ({"fudge": (margin - margin // 2, -(margin // 2))}, WAYS[abs(margin)] / 6561)
        for margin in range(-8, 9)
    ]


@pytest.mark.parametrize(
    ("harm", "name"),
    [(harm, name) for harm in CASES for name in CASES[harm] if name not in ("shot back", "duel")],
)
def test_the_quoted_odds_are_exact_over_every_way_that_the_roll_can_fall(harm, name):
    """The two cases left out have other rolls first, which would use up the script."""
    setting, choices = CASES[harm][name]
    scenario = table(rules={"harm": harm}, zones=TOWN, seed=0, **setting).scenario
    measured = Counter()
    for script, probability in every_throw(harm):
        odds, damage = first_blow(attrs.evolve(scenario, script=Script(**script)), choices)
        measured[damage] += probability
    del measured[0]
    assert dict(odds.damage) == pytest.approx(dict(measured))
    assert odds.chance == pytest.approx(measured.total())


def test_spin_is_in_the_quoted_chance():
    view = table("farwest", fudge=[0, 4]).play(marshal=attack("kid")).request.view
    for option in (attack("marshal"), intimidate("marshal")):
        assert view.chance(option) == pytest.approx((2727 + 1107) / 6561)


def test_an_option_that_rolls_nothing_has_no_chance():
    view = table("wild", zones=TOWN, kid=sheet(zone="porch")).request.view
    assert [view.chance(option) for option in (DEFEND, STEADY, move("porch"))] == [0, 0, 0]
