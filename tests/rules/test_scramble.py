"""WILD's initiative: the roll, the extras that it buys, and being winded."""

import pytest

from sixgun.engine import InputError
from support.choices import (
    DEFEND,
    EXTRA_SHOT,
    QUICK_RELOAD,
    RELOAD,
    STEADY,
    attack,
    drain,
    intimidate,
    move,
    step,
)
from support.table import mook, row, sheet, table

STREET = row("street", "porch", "saloon", "alley", exits=["street"])
EXTRAS = ("step", "steady", "extra_shot", "quick_reload")


def rolled(d6, **setting):
    return table("wild", in_order=False, d6=d6, **setting)


def flush(scramble=20, *, marshal=None, kid=None, **setting):
    """The marshal to act, with this much Scramble."""
    marshal = sheet(has_scramble=scramble, **marshal or {})
    return table("wild", marshal=marshal, kid=sheet(has_scramble=1, **kid or {}), **setting)


@pytest.mark.parametrize(
    ("facts", "total"),
    [({}, 4), ({"scramble": 3}, 7), ({"armour": 2}, 2), ({"drinks": 3}, 1), ({"cocaine": 2}, 8)],
)
def test_scramble_is_a_d6_plus_the_score_less_armour_and_drink_plus_cocaine(facts, total):
    assert rolled([4, 3], marshal=sheet(**facts))["marshal"].scramble == total


def test_the_highest_goes_first_and_ties_go_to_the_higher_speed():
    fight = rolled([3, 3, 4], kid=sheet(speed=6), boss=sheet(speed=1))
    fight.play(marshal=[DEFEND] * 20, kid=[DEFEND] * 20, boss=[DEFEND] * 20)
    assert set(fight.each("order_set", "order")) == {(("boss",), ("kid",), ("marshal",))}


def test_those_still_tied_draw_lots_each_round():
    fight = rolled([3, 3]).play(kid=[DEFEND] * 20, marshal=[DEFEND] * 20)
    orders = set(fight.each("order_set", "order"))
    assert orders == {(("kid",), ("marshal",)), (("marshal",), ("kid",))}


def test_what_is_spent_lowers_next_rounds_place_but_not_this_ones():
    fight = table(zones=STREET, in_order=False, d6=[5, 4], kid=sheet(ammo=0))
    fight.play(kid=RELOAD, marshal=[step("porch"), DEFEND])
    assert fight.story("moved", "reloaded") == ["marshal moved", "kid reloaded"]
    assert (fight["marshal"].scramble, fight.order) == (3, ["kid", "marshal"])


@pytest.mark.parametrize(
    ("extra", "cost"), [(step("porch"), 2), (STEADY, 2), (EXTRA_SHOT, 3), (QUICK_RELOAD, 2)]
)
def test_each_extra_has_its_cost_and_nobody_spends_below_zero(extra, cost):
    setting = {"zones": STREET, "marshal": {"ammo": 5, "speed": 9}}
    assert extra not in flush(cost - 1, **setting).request.options
    fight = flush(cost, **setting).play(marshal=extra)
    assert [(each.cost, each.left) for each in fight.events("scramble_spent")] == [(cost, 0)]
    assert fight.waiting_on == ["marshal"]
    assert not fight.offered(*EXTRAS)


@pytest.mark.parametrize("extra", EXTRAS)
def test_a_cost_below_one_is_refused(extra):
    with pytest.raises(InputError, match=f"{extra}_cost"):
        table(rules={f"{extra}_cost": 0})


def test_any_number_of_extras_come_before_the_one_free_action():
    fight = flush(zones=STREET, marshal={"ammo": 0}, kid={"zone": "alley"}, d6=[1])
    fight.play(marshal=[step("porch"), QUICK_RELOAD, step("saloon"), attack("kid")])
    marshal = fight["marshal"]
    assert (marshal.zone, marshal.ammo["revolver"], marshal.scramble) == ("saloon", 5, 14)
    assert fight.waiting_on == ["kid"]


def test_a_step_never_charges():
    fight = flush(zones=STREET, marshal={"carries": ["knife"]}, kid={"zone": "porch"})
    assert not fight.play(marshal=[step("porch"), DEFEND]).events("attack")


def test_steady_adds_one_to_each_bullet_twice_at_most_and_for_this_turn_only():
    fight = flush(marshal={"carries": ["revolver"]}, kid={"ammo": 0}, d6=[1, 1, 1])
    assert not fight.play(marshal=[STEADY, STEADY]).offered("steady")
    fight.play(marshal=[attack("kid", shots=2), attack("kid")], kid=RELOAD)
    assert fight.modifiers == [2 - 1, 2 - 1, 0]


def test_steady_helps_a_blow_too():
    fight = flush(marshal={"carries": []}, d6=[1]).play(marshal=[STEADY, attack("kid", "fists")])
    assert fight.modifiers == [1]


def test_the_extra_shot_is_outside_the_rate_of_fire_with_no_volley_penalty_once_a_turn():
    fight = flush(d6=[1, 1, 1])
    assert not fight.play(marshal=EXTRA_SHOT).offered("extra_shot")
    fight.play(marshal=[STEADY, attack("kid", shots=2)])
    assert (fight.modifiers, fight["marshal"].ammo["revolver"]) == ([0, 0, 1], 3)


def test_the_extra_shot_is_a_second_bullet_under_stress():
    fight = flush(rules={"harm": "stress"}, fudge=[-1, 0, 0, 0])
    assert fight.play(marshal=[EXTRA_SHOT, attack("kid")])["kid"].health == (1, 2)


def test_after_steady_only_aiming_extras_and_attacks_are_legal():
    fight = flush(zones=STREET, marshal={"ammo": 1}).play(marshal=STEADY)
    assert set(fight.request.options) == {attack("kid"), attack("kid", "fists"), STEADY}
    assert fight.request.default == attack("kid")


def test_after_an_extra_shot_only_attacks_with_a_bullet_to_spare_are_legal():
    fight = flush(marshal={"carries": ["shotgun", "derringer", "knife"]}).play(marshal=EXTRA_SHOT)
    assert set(fight.request.options) == {attack("kid", "shotgun"), STEADY}


@pytest.mark.parametrize(
    ("marshal", "kid_in", "extras"),
    [
        ({}, "street", [STEADY, EXTRA_SHOT]),
        ({"ammo": 1}, "street", [STEADY]),
        ({"carries": ["knife"]}, "street", [STEADY]),
        ({"carries": ["dynamite"]}, "porch", []),
        ({}, "alley", []),
    ],
)
def test_neither_is_offered_unless_an_attack_could_use_it(marshal, kid_in, extras):
    fight = flush(zones=STREET, marshal=marshal, kid={"zone": kid_in})
    assert fight.offered("steady", "extra_shot") == extras


@pytest.mark.parametrize(
    ("harm", "weapon", "script", "damage"),
    [
        ("pools", "revolver", {"d6": [5, 5]}, 3),
        ("pools", "revolver", {"d6": [5, 1]}, 1),
        ("pools", "fists", {"d6": [5], "d3": [3]}, 1),
        ("stress", "revolver", {"fudge": [3, 0]}, 3),
        ("stress", "revolver", {"fudge": [-1, 0]}, 1),
        ("endurance", "sabre", {"cards": "K"}, 2),
        ("endurance", "revolver", {"cards": "9"}, 1),
        ("endurance", "revolver", {"cards": "joker"}, 5),
    ],
)
def test_armour_comes_off_each_hit_to_no_less_than_one_but_never_off_many(
    harm, weapon, script, damage
):
    fight = flush(rules={"harm": harm}, marshal={"carries": [weapon]}, kid={"armour": 2}, **script)
    assert fight.play(marshal=attack("kid", weapon)).each("attack", "damage") == [damage]


@pytest.mark.parametrize("initiative", ["alertness", "cards"])
def test_armour_counts_only_under_scramble(initiative):
    fight = table("wild", rules={"initiative": initiative}, kid=sheet(armour=2), d6=[5, 5])
    assert fight.play(marshal=attack("kid"))["kid"].blood == 3


def test_armour_is_no_help_against_intimidation():
    fight = flush(rules={"harm": "stress"}, kid={"armour": 2}, fudge=[3, 0])
    assert fight.play(marshal=intimidate("kid"))["kid"].composure == (3,)


def test_spending_to_zero_costs_the_next_turn_and_a_d3_and_the_new_roll_counts_the_round_after():
    fight = flush(2, zones=STREET, d3=[2], d6=[6])
    fight.play(marshal=[step("porch"), move("saloon"), drain("brain")], kid=DEFEND)
    assert (fight.game.round, fight.order) == (2, ["kid"])
    assert (fight["marshal"].brain, fight["marshal"].belly) == (4, 6)
    assert fight.play(kid=DEFEND).order == ["marshal", "kid"]


@pytest.mark.parametrize("armour", [2, 3])
def test_one_who_starts_at_zero_or_less_is_winded_in_round_one(armour):
    fight = rolled([2, 3, 6], d3=[1], marshal=sheet(armour=armour)).play()
    assert (fight.story("winded"), fight.order) == (["marshal winded"], ["kid"])
    assert fight["marshal"].scramble == 6 - armour


def test_a_new_roll_of_zero_winds_him_again():
    fight = rolled([1, 3, 1, 6], d3=[1, 1], marshal=sheet(drinks=1)).play(kid=DEFEND)
    assert (fight.story("winded"), fight.order) == (["marshal winded"] * 2, ["kid"])


def test_he_picks_the_pool_before_the_d3_is_rolled():
    fight = flush(0, d3=[3], d6=[1])
    assert fight.request.options == (drain("brain"), drain("belly"))
    assert not fight.events("winded")
    assert fight.play(marshal=drain("belly"))["marshal"].belly == 3


@pytest.mark.parametrize(
    ("harm", "start", "pool"),
    [
        ("pools", {}, "belly"),
        ("pools", {"belly": 5}, "brain"),
        ("pools", {"brain": 5}, "belly"),
        ("stress", {}, "belly"),
        ("stress", {"health": [1]}, "brain"),
        ("stress", {"composure": [1]}, "belly"),
    ],
)
def test_by_default_he_drains_the_pool_with_more_left(harm, start, pool):
    assert flush(0, rules={"harm": harm}, marshal={"start": start}).request.default == drain(pool)


def test_being_winded_ends_full_defence():
    fight = flush(2, zones=STREET, d3=[1], d6=[1, 6, 1])
    fight.play(marshal=[step("porch"), DEFEND], kid=[attack("marshal")] * 2)
    assert fight.modifiers == [-2, 0]


@pytest.mark.parametrize(("pool", "track"), [("brain", "composure"), ("belly", "health")])
def test_under_stress_the_d3_is_a_hit(pool, track):
    fight = flush(0, rules={"harm": "stress"}, d3=[3], d6=[4]).play(marshal=drain(pool))
    assert getattr(fight["marshal"], track) == (3,)


def test_that_hit_has_no_attacker_to_tag_it_or_to_finish_him():
    fight = flush(0, rules={"harm": "stress"}, marshal={"stress_boxes": 0}, d3=[2], d6=[4]).play()
    assert fight.each("consequence", "tag") == [None]
    fight = table(marshal=mook(has_scramble=0), d3=[1]).play()
    assert (fight.each("taken_out", "by"), fight.asked("finish")) == ([None], [])


def test_under_endurance_he_loses_one():
    assert flush(0, rules={"harm": "endurance"}, d6=[4])["marshal"].endurance == 4


def test_all_the_winded_pay_before_the_end_is_checked():
    spent = sheet(has_scramble=0, brain=1, belly=1)
    fight = table("wild", marshal=spent, kid=spent, d3=[1, 1]).play()
    assert fight.outcome == (None, "all_down")
