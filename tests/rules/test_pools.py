"""The `wild` preset's harm: the Shot Roll, Blood, Brain and Belly, and bleeding."""

import pytest

from support.choices import BANDAGE, DEFEND, RELOAD, attack
from support.table import row, sheet, table


@pytest.mark.parametrize(("guns", "needs"), [(0, 5), (1, 5), (2, 4), (3, 4), (4, 3), (-1, 6)])
def test_a_d6_plus_half_the_skill_rounded_down_hits_on_five(guns, needs):
    fight = table("wild", marshal=sheet(guns=guns), d6=[needs - 1, needs, 1], kid=sheet(ammo=0))
    fight.play(marshal=attack("kid"), kid=RELOAD)
    assert fight.play(marshal=attack("kid")).each("attack", "hit") == [False, True]


def test_a_natural_six_always_hits():
    cast = {"marshal": sheet(guns=-2), "kid": sheet(zone="porch")}
    fight = table("wild", zones=row("street", "porch", porch=2), **cast, d6=[6, 1])
    assert fight.play(marshal=attack("kid")).each("attack", "hit") == [True]


def test_a_natural_one_always_misses():
    fight = table("wild", marshal=sheet(guns=8), d6=[1])
    assert fight.play(marshal=attack("kid")).each("attack", "hit") == [False]


def test_a_hit_takes_a_d6_plus_the_bonus_from_blood():
    fight = table("wild", marshal=sheet(carries=["sabre"]), d6=[5, 4])
    kid = fight.play(marshal=attack("kid", "sabre"))["kid"]
    assert (kid.blood, kid.brain, kid.belly, kid.bleeding) == (2, 6, 6, False)


def test_fists_take_a_d3_from_brain_and_never_draw_blood():
    kid = table("wild", d6=[6], d3=[3]).play(marshal=attack("kid", "fists"))["kid"]
    assert (kid.blood, kid.brain, kid.bleeding) == (8, 3, False)


def test_a_natural_six_starts_bleeding_one_blood_at_each_rounds_end_until_bandaged():
    fight = table("wild", d6=[6, 1]).play(marshal=attack("kid"))
    assert (fight["kid"].blood, fight["kid"].bleeding) == (7, True)
    assert fight.play(kid=[DEFEND] * 2, marshal=[DEFEND] * 2)["kid"].blood == 5
    assert fight.play(kid=[BANDAGE, DEFEND], marshal=DEFEND)["kid"].blood == 5


def test_two_wounds_bleed_no_faster_than_one():
    fight = table("wild", d6=[6, 1, 6, 1]).play(marshal=attack("kid", shots=2), kid=DEFEND)
    assert fight["kid"].blood == 8 - 2 - 1


def test_only_a_bleeder_may_bandage():
    assert not table("wild", kid=sheet(start={"bleeding": True})).offered("bandage")


@pytest.mark.parametrize(
    ("weapon", "script"), [("revolver", {"d6": [5, 2]}), ("fists", {"d6": [5], "d3": [2]})]
)
def test_any_pool_at_zero_takes_him_out(weapon, script):
    fight = table("wild", kid=sheet(start={"blood": 2, "brain": 2}), **script)
    assert fight.play(marshal=attack("kid", weapon)).outcome == ("law", "last_standing")


def test_everybody_bleeds_before_the_end_is_checked():
    dying = sheet(start={"blood": 1, "bleeding": True})
    fight = table("wild", marshal=dying, kid=dying).play(marshal=DEFEND, kid=DEFEND)
    assert (fight.outcome, fight.game.round) == ((None, "all_down"), 1)


def test_the_winner_does_not_bleed_out_after_the_fight_is_over():
    marshal = sheet(start={"blood": 1, "bleeding": True})
    fight = table("wild", marshal=marshal, kid=sheet(blood=1), d6=[5, 1])
    assert fight.play(marshal=attack("kid")).outcome == ("law", "last_standing")
