"""Devil's Staircase's harm: a card a bullet, for 1, 2 or many."""

import pytest

from support.choices import PASS, PLAY, attack
from support.table import row, sheet, table


def shot(card, *answers, **setting):
    fight = table("staircase", rules={"flow": "turns"}, cards=card, **setting)
    return fight.play(marshal=[attack("kid"), *answers])


@pytest.mark.parametrize(
    ("card", "guns", "damage"),
    [
        ("7", 0, 0),
        ("8", 0, 1),
        ("10", 0, 1),
        ("5", 2, 0),
        ("5", 3, 1),
        ("A", 6, 0),
        ("A", 7, 1),
        ("J", 0, 2),
        ("Q", 0, 2),
        ("K", -2, 2),
    ],
)
def test_value_plus_skill_hits_on_eight_for_one_or_for_two_with_a_picture(card, guns, damage):
    assert shot(card, marshal=sheet(guns=guns))["kid"].endurance == 5 - damage


def dug_in(guns):
    cast = {"marshal": sheet(guns=guns), "kid": sheet(zone="porch", endurance=9)}
    return {"zones": row("street", "porch", porch=2), **cast}


@pytest.mark.parametrize(("guns", "hit"), [(0, True), (-1, False)])
def test_a_king_is_worth_ten_less_the_difficulty(guns, hit):
    assert shot("K", **dug_in(guns)).each("attack", "hit") == [hit]


def test_a_joker_always_hits_for_all_that_is_left():
    fight = shot("joker", **dug_in(guns=-2))
    assert (fight.each("attack", "damage"), fight["kid"].status) == ([9], "taken_out")
    assert fight["marshal"].stats.jokers == 0


def test_at_zero_endurance_he_is_out():
    assert shot("8", kid=sheet(start={"endurance": 1})).outcome == ("law", "last_standing")


@pytest.mark.parametrize(("answer", "left", "jokers"), [(PLAY, 0, 0), (PASS, 4, 1)])
def test_after_a_hit_a_banked_joker_makes_it_many(answer, left, jokers):
    fight = shot("8", answer, marshal=sheet(jokers=1))
    assert (fight["kid"].endurance, fight["marshal"].stats.jokers) == (left, jokers)
    assert fight.asked("many")[0].default == PASS


@pytest.mark.parametrize(("card", "endurance"), [("7", 5), ("8", 1)])
def test_it_is_not_offered_after_a_miss_or_when_the_target_is_out(card, endurance):
    assert not shot(card, marshal=sheet(jokers=1), kid=sheet(endurance=endurance)).asked("many")
