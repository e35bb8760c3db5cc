"""Aspects, free tags, fate points, maneuvers and spin."""

import pytest

from support.choices import (
    DEFEND,
    EXTRA_SHOT,
    PASS,
    RELOAD,
    absorb,
    attack,
    intimidate,
    invoke,
    maneuver,
    throw,
)
from support.table import row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", porch=2)


def turns(**setting):
    """Plain stress in turns, with no initiative roll to invoke on."""
    return table("farwest", rules={"initiative": "scramble"}, **setting)


def fated(*aspects, points=3, **facts):
    return sheet(aspects=list(aspects), fate_points=points, **facts)


def invocable(request):
    return {option.aspect: option.free for option in request.options if option.kind == "invoke"}


@pytest.mark.parametrize(("effect", "fudge", "damage"), [("bonus", [], 3), ("reroll", [4], 4)])
def test_a_fate_point_buys_two_or_a_reroll(effect, fudge, damage):
    fight = turns(marshal=fated("Dead shot"), fudge=[1, 0, *fudge])
    fight.play(marshal=[attack("kid"), invoke("Dead shot", effect)])
    assert (fight.each("attack", "damage"), fight["marshal"].fate_points) == ([damage], 2)


def test_a_reroll_stands_even_if_worse_and_keeps_earlier_bonuses():
    fight = turns(marshal=fated("Dead shot", "Lucky"), fudge=[2, 0, -1])
    fight.play(marshal=[attack("kid"), invoke("Dead shot"), invoke("Lucky", "reroll")])
    assert fight.each("attack", "damage") == [1]


def test_with_no_point_and_no_tag_he_is_not_asked():
    fight = turns(marshal=fated("Dead shot", points=0), fudge=[0, 0]).play(marshal=attack("kid"))
    assert not fight.asked("invoke")


def test_each_aspect_serves_once_a_roll_and_again_on_the_next():
    fight = turns(marshal=fated("Dead shot", "Lucky"), fudge=[-4, 0, -4, 0])
    fight.play(marshal=[EXTRA_SHOT, attack("kid"), invoke("Lucky")])
    assert [set(invocable(request)) for request in fight.asked("invoke")] == [
        {"Dead shot", "Lucky"},
        {"Dead shot"},
        {"Dead shot", "Lucky"},
    ]


def test_he_may_invoke_his_own_his_zones_and_his_opponents_consequences_only():
    zones = [
        {"name": "roof", "aspects": ["High up", {"name": "Loose tiles", "skills": ["fists"]}]},
        {"name": "yard", "aspects": ["Mud"]},
    ]
    marshal = fated(
        {"name": "Dead shot", "skills": ["guns"]},
        {"name": "Nimble", "skills": ["athletics"]},
        start={"consequences": ["major"]},
    )
    kid = sheet(zone="yard", aspects=["Jumpy"], start={"consequences": ["mild"]})
    fight = turns(zones=zones, marshal=marshal, kid=kid, fudge=[0, 0, 0, 0])
    fight.play(marshal=attack("kid"), kid=attack("marshal"))
    (wound,) = fight["kid"].marks
    attacking, defending = map(invocable, fight.asked("invoke"))
    assert attacking == {"Dead shot": False, "High up": False, wound.name: False}
    assert defending == {"Nimble": False, "High up": False, wound.name: False}


def test_a_point_paid_for_the_opponents_aspect_goes_to_him_at_the_end_of_the_round():
    fight = turns(
        marshal=fated("Lucky"), kid=sheet(start={"consequences": ["mild"]}), fudge=[-4, 0]
    )
    (wound,) = fight["kid"].marks
    fight.play(marshal=[attack("kid"), invoke(wound.name), invoke("Lucky")])
    assert (fight["marshal"].fate_points, fight["kid"].fate_points) == (1, 0)
    assert fight.play(kid=DEFEND)["kid"].fate_points == 1


def test_the_two_take_turns_attacker_first_until_a_turn_adds_nothing():
    fight = turns(marshal=fated("A", "B", "C"), kid=fated("X", "Y", "Z"), fudge=[1, 0])
    fight.play(marshal=[attack("kid"), PASS, invoke("A"), PASS], kid=[invoke("X"), PASS, PASS])
    assert [(request.actor, request.view.margin) for request in fight.asked("invoke")] == [
        ("marshal", 1),
        ("kid", -1),
        ("kid", 1),
        ("marshal", -1),
        ("marshal", 1),
        ("kid", -1),
    ]
    assert fight.each("attack", "damage") == [1]


def test_two_passes_end_it():
    fight = turns(marshal=fated("A"), kid=fated("X"), fudge=[0, 0]).play(marshal=attack("kid"))
    assert [request.actor for request in fight.asked("invoke")] == ["marshal", "kid"]


def test_a_new_consequence_has_one_free_tag_usable_from_the_very_next_roll():
    fight = turns(marshal=fated(points=1), fudge=[2, 0, 0, 0, 0, 0])
    fight.play(marshal=[EXTRA_SHOT, attack("kid")], kid=absorb("mild"))
    (wound,) = fight["kid"].marks
    assert invocable(fight.asked("invoke")[0]) == {wound.name: True}
    fight.play(kid=DEFEND, marshal=[attack("kid"), invoke(wound.name, free=True)])
    assert (fight["marshal"].fate_points, fight["kid"].marks[0].tag) == (1, None)
    assert fight["kid"].fate_points + fight["kid"].fate_owed == 0


def test_the_tag_belongs_to_the_side_that_caused_it():
    others = {"drifter": fated(), "deputy": sheet(), "kid": sheet()}
    fight = turns(marshal=sheet(), **others, fudge=[2, 0, 0, 0, 0, 0])
    shot = attack("kid")
    fight.play(marshal=shot, kid=absorb("mild"), drifter=shot, deputy=shot)
    free = [(each.actor, *invocable(each).values()) for each in fight.asked("invoke")]
    assert free == [("drifter", False), ("deputy", True)]


def test_he_can_see_what_tags_his_foe_could_answer_with():
    fight = turns(marshal=sheet(), kid=fated("Lucky"), fudge=[2, 0, 2, 0])
    fight.play(marshal=[EXTRA_SHOT, attack("kid")], kid=absorb("mild"))
    tags = {request.actor: request.view.contest.foes_tags for request in fight.asked("invoke")}
    assert tags == {"kid": 1, "marshal": 0}


def test_a_friends_dynamite_earns_nobody_a_tag():
    cast = {"marshal": sheet(carries=["dynamite"]), "deputy": sheet(zone="porch")}
    fight = turns(zones=TOWN, **cast, fudge=[2, 0])
    fight.play(marshal=throw("porch"), deputy=absorb("mild"))
    assert fight.each("consequence", "tag") == [None]


def test_naming_an_aspect_does_not_touch_the_dice():
    def later_dice(*consequences):
        fight = turns(marshal=sheet(guns=2), fudge=[0, 0], seed=5)
        fight.play(marshal=attack("kid"), kid=[absorb(*consequences), attack("marshal")])
        return [(each.roll.dice, each.defence.dice) for each in fight.events("attack")]

    assert later_dice() == later_dice("mild", "major", "severe")


@pytest.mark.parametrize(
    ("trick", "skills"),
    [
        ("aim", ("guns", "athletics")),
        ("rattle", ("intimidation", "resolve")),
        ("trip", ("fists", "athletics")),
    ],
)
def test_a_maneuver_won_by_one_places_a_tagged_aspect_for_the_fight(trick, skills):
    fight = turns(fudge=[1, 0]).play(marshal=maneuver("kid", trick))
    (tried,) = fight.events("maneuvered")
    assert (tried.roll.skill, tried.defence.skill) == skills
    fight.play(kid=[DEFEND] * 9, marshal=[DEFEND] * 8)
    kid = fight["kid"]
    assert ([mark.tag for mark in kid.marks], kid.health, kid.composure) == (["law"], (), ())
    assert len(fight.offered("maneuver")) == 2
    assert maneuver("kid", trick) not in fight.request.options
    assert fight["marshal"].ammo["revolver"] == 6


def test_a_tied_maneuver_places_nothing():
    assert not turns(fudge=[1, 1]).play(marshal=maneuver("kid", "aim"))["kid"].marks


@pytest.mark.parametrize(
    ("carries", "zone", "tricks"),
    [
        (["revolver"], "street", ["aim", "rattle", "trip"]),
        (["revolver"], "porch", ["aim", "rattle"]),
        (["revolver"], "saloon", ["aim"]),
        (["revolver"], "alley", []),
        (["knife", "dynamite"], "street", ["rattle", "trip"]),
    ],
)
def test_each_trick_has_its_reach(carries, zone, tricks):
    fight = turns(zones=TOWN, marshal=sheet(carries=carries), kid=sheet(zone=zone))
    assert [option.trick for option in fight.offered("maneuver")] == tricks


def test_of_modifiers_and_difficulty_only_full_defence_counts_in_a_maneuver():
    perks = [{"name": roll, "roll": roll, "bonus": 1} for roll in ("attack", "defence")]
    marshal, kid = sheet(carries=["derringer"], perks=perks), sheet(zone="porch", perks=perks)
    fight = table(zones=TOWN, marshal=marshal, kid=kid, fudge=[0, 0])
    (tried,) = fight.play(kid=DEFEND, marshal=maneuver("kid", "aim")).events("maneuvered")
    assert (tried.roll.modifier, tried.defence.modifier) == (0, 2)


def test_two_allies_cannot_place_the_same_trick_twice():
    fight = table(marshal=sheet(), deputy=sheet(), kid=sheet(ammo=0), fudge=[1, 0, 1, 0])
    aim = maneuver("kid", "aim")
    assert len(fight.play(kid=RELOAD, deputy=aim, marshal=aim)["kid"].marks) == 1


@pytest.mark.parametrize("act", [attack("kid"), intimidate("kid"), maneuver("kid", "aim")])
@pytest.mark.parametrize(("won_by", "spin"), [(3, False), (4, True)])
def test_a_defence_that_wins_by_more_than_three_gains_spin(act, won_by, spin):
    assert turns(fudge=[0, won_by]).play(marshal=act)["kid"].spin == spin


def test_spin_is_plus_one_on_his_next_roll_only():
    fight = turns(fudge=[0, 4, -1, 0, 0, 0])
    fight.play(marshal=attack("kid"), kid=[EXTRA_SHOT, attack("marshal")])
    assert fight.modifiers == [0, 1, 0]


def test_spin_goes_on_a_defence_too_and_does_not_stack():
    fight = turns(fudge=[0, 4, 0, 4, -1, 0])
    fight.play(marshal=[EXTRA_SHOT, attack("kid")], kid=attack("marshal"))
    assert [roll.modifier for roll in fight.each("attack", "defence")] == [0, 1, 0]
    assert fight.modifiers[-1] == 1
