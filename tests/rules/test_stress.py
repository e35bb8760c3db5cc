"""Far West's harm: shifts, boxes and consequences."""

import pytest

from support.choices import DEFEND, absorb, attack, finish, intimidate
from support.table import mook, row, sheet, table

TOWN = row("street", "porch", "saloon", porch=2)


def hit_for(stress, *answers, **kid):
    """The kid takes one hit of this size."""
    guns = min(stress, 8)
    fight = table("farwest", marshal=sheet(guns=guns), kid=sheet(**kid), fudge=[stress - guns, 0])
    return fight.play(marshal=attack("kid"), kid=list(answers))


def test_skill_modifiers_and_edge_meet_athletics_and_difficulty():
    marshal, kid = sheet(carries=["shotgun"], guns=4, zone="saloon"), sheet(athletics=1)
    fight = table(
        rules={"flow": "turns"},
        zones=row("street", "porch", "saloon", street=1),
        marshal=marshal,
        kid=kid,
        fudge=[2, -1],
    )
    (blow,) = fight.play(marshal=attack("kid", "shotgun")).events("attack")
    assert (blow.roll.total, blow.defence.total) == (2 + 4 - 2 + 2, -1 + 1 + 1)
    assert blow.damage == 5 + 1


@pytest.mark.parametrize(("dice", "marked"), [(0, ()), (1, (1,))])
def test_a_tie_misses_and_one_shift_hits(dice, marked):
    fight = table("farwest", fudge=[dice, 0]).play(marshal=attack("kid"))
    assert (fight["kid"].health, fight.each("attack", "hit")) == (marked, [bool(marked)])


@pytest.mark.parametrize(("counts", "dice", "damage"), [(True, 1, 3), (False, 1, 1), (True, 0, 0)])
def test_the_weapons_bonus_adds_to_a_hit_where_weapon_stress_is_on(counts, dice, damage):
    rules, marshal = {"weapon_stress": counts}, sheet(carries=["sabre"])
    fight = table("farwest", rules=rules, marshal=marshal, fudge=[dice, 0])
    assert fight.play(marshal=attack("kid", "sabre")).each("attack", "damage") == [damage]


@pytest.mark.parametrize(
    ("weapon", "kid", "skill"),
    [
        ("knife", sheet(athletics=1, fists=2), "fists"),
        ("fists", sheet(athletics=1, fists=2, weapons=3, carries=["sabre"]), "weapons"),
        ("knife", sheet(athletics=1, weapons=3, guns=3), "athletics"),
        ("knife", sheet(athletics=3, fists=2), "athletics"),
        ("revolver", sheet(fists=2, weapons=3, carries=["sabre"]), "athletics"),
    ],
)
def test_against_melee_he_may_parry_with_a_melee_weapon_that_he_has(weapon, kid, skill):
    fight = table("farwest", marshal=sheet(carries=[weapon]), kid=kid, fudge=[0, 0])
    (defence,) = fight.play(marshal=attack("kid", weapon)).each("attack", "defence")
    assert defence.skill == skill


def test_intimidation_meets_resolve_and_goes_to_composure_without_cover_or_edge():
    cast = {"marshal": sheet(intimidation=3), "kid": sheet(zone="porch", resolve=1, athletics=4)}
    fight = table(rules={"flow": "turns"}, zones=TOWN, **cast, fudge=[1, 0])
    fight.play(marshal=intimidate("kid"))
    assert (fight["kid"].composure, fight["kid"].health) == ((3,), ())


def test_intimidation_carries_one_zone_at_most():
    assert not table("farwest", zones=TOWN, kid=sheet(zone="saloon")).offered("intimidate")


@pytest.mark.parametrize(
    ("rank", "boxes"), [(-2, 5), (0, 5), (1, 6), (2, 6), (3, 7), (4, 7), (5, 8), (8, 8)]
)
def test_endurance_adds_to_health_and_resolve_to_composure(rank, boxes):
    fight = table(marshal=sheet(skills={"endurance": rank}), kid=sheet(resolve=rank))
    assert (fight["marshal"].health_boxes, fight["marshal"].composure_boxes) == (boxes, 5)
    assert (fight["kid"].health_boxes, fight["kid"].composure_boxes) == (5, boxes)


def test_an_added_box_can_be_marked():
    assert hit_for(6, skills={"endurance": 1}, consequence_slots=0)["kid"].health == (6,)


def test_a_hit_rolls_up_past_every_marked_box():
    assert hit_for(2, marked=[2, 3, 5])["kid"].health == (2, 3, 4, 5)


def test_a_hit_with_no_free_box_above_takes_out_despite_free_boxes_below():
    assert hit_for(4, marked=[4, 5], consequence_slots=0)["kid"].status == "taken_out"


@pytest.mark.parametrize(("severity", "box"), [("mild", 5), ("major", 3), ("severe", 1)])
def test_each_consequence_takes_its_share_off_the_hit(severity, box):
    fight = hit_for(7, absorb(severity))
    assert (fight["kid"].health, fight["kid"].consequences) == ((box,), (severity,))
    assert fight.asked("absorb")[0].view.stress == 7


@pytest.mark.parametrize("stress", [1, 2])
def test_a_hit_brought_to_nothing_marks_nothing(stress):
    assert hit_for(stress, absorb("mild"))["kid"].health == ()


def test_he_may_fall_rather_than_take_a_consequence():
    assert hit_for(6, absorb())["kid"].status == "taken_out"


@pytest.mark.parametrize(
    ("slots", "severities"),
    [(3, {"mild", "major", "severe"}), (2, {"mild", "major"}), (1, {"mild"})],
)
def test_fewer_slots_remove_severe_then_major_then_mild(slots, severities):
    (request,) = hit_for(1, consequence_slots=slots).asked("absorb")
    assert {each for option in request.options for each in option.consequences} == severities
    assert len(request.options) == 2**slots


def test_with_no_slot_free_he_is_not_asked():
    assert not hit_for(1, consequence_slots=0).asked("absorb")
    assert not hit_for(1, start={"consequences": ["mild", "major", "severe"]}).asked("absorb")


def test_he_carries_one_of_each_shared_by_both_tracks():
    fight = table("farwest", fudge=[2, 0, 4, 0])
    fight.play(marshal=[attack("kid"), intimidate("kid")], kid=[absorb("mild"), DEFEND])
    options = set(fight.asked("absorb")[1].options)
    assert options == {absorb(), absorb("major"), absorb("severe"), absorb("major", "severe")}


@pytest.mark.parametrize(
    ("stress", "marked", "default"),
    [
        (5, [], absorb()),
        (6, [], absorb("mild")),
        (8, [], absorb("major")),
        (10, [], absorb("severe")),
        (12, [], absorb("mild", "severe")),
        (2, [1, 2, 3, 4, 5], absorb("mild")),
    ],
)
def test_the_default_is_the_least_that_keeps_him_standing(stress, marked, default):
    assert hit_for(stress, marked=marked).asked("absorb")[0].default == default


def test_the_default_is_nothing_when_nothing_would_save_him():
    assert hit_for(8, consequence_slots=1)["kid"].consequences == ()


@pytest.mark.parametrize("how", ["knocked_out", "out_of_action", "killed"])
def test_the_attacker_says_what_becomes_of_one_taken_out_on_health(how):
    fight = table("farwest", kid=mook(), fudge=[1, 0]).play(marshal=[attack("kid"), finish(how)])
    assert fight.each("taken_out", "how") == [how]
    assert fight.asked("finish")[0].default == finish("knocked_out")


def test_one_whose_composure_goes_is_out_of_action():
    fight = table("farwest", kid=mook(), fudge=[1, 0]).play(marshal=intimidate("kid"))
    assert (fight.each("taken_out", "how"), fight.asked("finish")) == (["out_of_action"], [])
