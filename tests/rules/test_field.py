"""Zones, sides, reinforcements, weapons, and how a fight ends."""

import pytest

from support.choices import (
    DEFEND,
    FLEE,
    RELOAD,
    SURRENDER,
    WAIT,
    attack,
    move,
    point,
    throw,
)
from support.table import mook, row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", "corral", porch=2, exits=["street"])
PLACES = [zone["name"] for zone in TOWN]


def test_with_no_links_each_zone_joins_the_next():
    fight = table("wild", zones=TOWN, marshal=sheet(zone="porch"), kid=sheet(zone="corral"))
    assert fight.offered("move") == [move("street"), move("saloon")]
    assert fight.request.view["kid"].distance == 3


def test_links_work_both_ways_and_distance_is_the_fewest_steps():
    zones = [
        {"name": "street", "links": ["porch"]},
        {"name": "porch", "links": ["saloon"]},
        {"name": "saloon", "links": ["alley"]},
        {"name": "alley", "links": ["street"]},
    ]
    fight = table("wild", zones=zones, kid=sheet(zone="alley"))
    assert fight.offered("move") == [move("porch"), move("alley")]
    assert fight.request.view["kid"].distance == 1


@pytest.mark.parametrize(("shooter_in", "modifier"), [("street", -2), ("porch", 0)])
def test_cover_counts_only_against_other_zones(shooter_in, modifier):
    fight = table(
        "wild", zones=TOWN, marshal=sheet(zone=shooter_in), kid=sheet(zone="porch"), d6=[1]
    )
    assert fight.play(marshal=attack("kid")).modifiers == [modifier]


def test_everybody_not_on_your_side_is_an_enemy():
    fight = table("wild", marshal=sheet(), deputy=sheet(), kid=sheet(), drifter=sheet())
    assert {option.target for option in fight.offered("attack")} == {"kid", "drifter"}


def test_three_sides_fight_until_one_is_left():
    fight = table("wild", kid=mook(), drifter=mook(), d6=[5, 1, 6, 1])
    assert fight.play(marshal=attack("kid"), drifter=DEFEND).outcome is None
    assert fight.play(marshal=attack("drifter")).outcome == ("law", "last_standing")


def test_a_latecomer_is_standing_but_has_no_zone_until_his_round():
    fight = table("wild", zones=TOWN, kid=sheet(), boss=sheet(arrives=2, zone="porch"))
    boss = fight.request.view["boss"]
    assert (boss.status, boss.zone, boss.distance) == ("standing", None, None)
    assert {option.target for option in fight.offered("attack")} == {"kid"}
    fight.play(marshal=DEFEND, kid=DEFEND)
    assert fight.request.view["boss"].zone == "porch"
    assert fight.order == ["marshal", "kid", "boss"]


def test_a_latecomer_keeps_his_side_in_the_fight():
    fight = table("wild", kid=mook(), boss=sheet(arrives=3), d6=[5, 1])
    fight.play(marshal=[attack("kid"), DEFEND, DEFEND])
    assert (fight.game.round, fight.waiting_on) == (3, ["boss"])


def test_a_latecomer_joins_no_opening():
    fight = table("wild", opening="standoff", kid=sheet(), boss=sheet(arrives=2))
    assert fight.waiting_on == ["marshal", "kid"]
    fight.play(marshal=WAIT, kid=WAIT)
    assert point("boss") not in fight.game.pending[0].options


@pytest.mark.parametrize(
    ("initiative", "script"),
    [
        ("alertness", {"fudge": [1, 0, 4]}),
        ("scramble", {"d6": [3, 2, 6]}),
        ("cards", {"cards": "3 2 3 2 K"}),
    ],
)
def test_a_latecomer_rolls_initiative_on_arriving(initiative, script):
    cast = {"kid": sheet(), "boss": sheet(arrives=2)}
    fight = table("wild", rules={"initiative": initiative}, in_order=False, **cast, **script)
    assert fight.order == ["marshal", "kid"]
    assert fight.play(marshal=DEFEND, kid=DEFEND).order == ["boss", "marshal", "kid"]


@pytest.mark.parametrize(("way_out", "status"), [(SURRENDER, "surrendered"), (FLEE, "fled")])
def test_leaving_the_fight_gives_it_to_the_other_side_at_once(way_out, status):
    fight = table("wild", zones=TOWN).play(marshal=way_out)
    assert fight["marshal"].status == status
    assert fight.outcome == ("outlaws", "last_standing")


def test_flight_needs_an_exit():
    assert not table("wild", zones=TOWN, marshal=sheet(zone="porch")).offered("flee")


def test_the_end_is_checked_after_each_turn_under_interrupts_too():
    fight = table(marshal=sheet(), deputy=sheet(), kid=mook(), fudge=[0, 0])
    fight.play(kid=attack("marshal"), deputy=SURRENDER, marshal=attack("kid"))
    assert (fight.outcome, fight["deputy"].status) == (("law", "last_standing"), "standing")


def test_one_whose_goal_is_escape_wins_for_his_side_by_fleeing():
    fight = table("wild", zones=TOWN, kid=sheet(goal="escape"), boss=sheet())
    assert fight.play(marshal=DEFEND, kid=FLEE).outcome == ("outlaws", "escaped")


@pytest.mark.parametrize("flow", ["turns", "interrupts"])
def test_opposed_simultaneous_escapes_draw(flow):
    runners = {"marshal": sheet(goal="escape"), "kid": sheet(goal="escape")}
    fight = table(
        "staircase", rules={"flow": flow}, zones=TOWN, in_order=False, cards="5 5", **runners
    )
    assert fight.play(marshal=FLEE, kid=FLEE).outcome == (None, "all_escaped")


def test_after_fifty_rounds_it_is_a_draw():
    fight = table("wild").play(marshal=[DEFEND] * 50, kid=[DEFEND] * 50)
    assert (fight.outcome, fight.game.round) == ((None, "max_rounds"), 50)


# The skill, the bonus, the modifier at each distance, the rate of fire and the ammunition.
ARMOURY = {
    "knife": ("weapons", 0, [0], 1, None),
    "dagger": ("weapons", 0, [0], 1, None),
    "shortsword": ("weapons", 0, [0], 1, None),
    "war-axe": ("weapons", 1, [0], 1, None),
    "broadsword": ("weapons", 1, [0], 1, None),
    "battle-axe": ("weapons", 1, [0], 1, None),
    "bastard-sword": ("weapons", 1, [0], 1, None),
    "sabre": ("weapons", 2, [0], 1, None),
    "halberd": ("weapons", 2, [0], 1, None),
    "lance": ("weapons", 2, [0], 1, None),
    "greatsword": ("weapons", 2, [0], 1, None),
    "bastard-sword-two-handed": ("weapons", 2, [0], 1, None),
    "derringer": ("guns", 0, [0, -2], 1, 1),
    "revolver": ("guns", 0, [0, 0, -1], 2, 6),
    "shotgun": ("guns", 1, [1, 0, -2], 2, 2),
    "winchester": ("guns", 1, [-1, 0, 0, 0], 1, 12),
    "gatling": ("guns", 3, [-2, 0, 0, -1], 4, 40),
}


@pytest.mark.parametrize("weapon", ARMOURY)
def test_the_weapon_table(weapon):
    skill, bonus, ranges, rof, ammo = ARMOURY[weapon]

    def facing(distance, **script):
        kid = sheet(zone=PLACES[distance])
        return table("wild", zones=row(*PLACES), marshal=sheet(carries=[weapon]), kid=kid, **script)

    for distance, modifier in enumerate(ranges):
        fight = facing(distance, d6=[6, 1])
        shots = [each.shots for each in fight.offered("attack") if each.weapon == weapon]
        (blow,) = fight.play(marshal=attack("kid", weapon)).events("attack")
        assert (blow.roll.skill, blow.roll.modifier, blow.damage) == (skill, modifier, 1 + bonus)
        assert shots == list(range(1, rof + 1))
        assert fight["marshal"].ammo.get(weapon) == (ammo and ammo - 1)
    assert not facing(len(ranges)).offered("attack")


def test_everybody_has_fists_which_reach_only_his_own_zone():
    assert table("wild", marshal=sheet(carries=[])).offered("attack") == [attack("kid", "fists")]
    fight = table("wild", zones=TOWN, marshal=sheet(carries=[]), kid=sheet(zone="porch"))
    assert not fight.offered("attack")


def test_dynamite_is_only_thrown_and_never_reloaded():
    marshal = sheet(carries=["dynamite"], athletics=2)
    fight = table("wild", zones=TOWN, marshal=marshal, kid=sheet(zone="porch"), d6=[1, 1])
    throws = [throw(zone, sticks) for zone in ("street", "porch") for sticks in (1, 2)]
    assert fight.offered("throw", "attack") == throws
    fight.play(marshal=throw("porch", 2), kid=DEFEND)
    assert [roll.skill for roll in fight.each("attack", "roll")] == ["athletics"] * 2
    assert not fight.offered("throw", "reload", "quick_reload")


def test_an_empty_gun_cannot_fire_until_it_is_reloaded():
    fight = table("wild", marshal=sheet(ammo=0))
    assert fight.offered("attack") == [attack("kid", "fists")]
    fight.play(marshal=RELOAD, kid=DEFEND)
    assert fight["marshal"].ammo["revolver"] == 6
    assert attack("kid") in fight.request.options
    assert not fight.offered("reload", "quick_reload")


def test_a_scenario_may_add_weapons_and_change_the_usual_ones():
    weapons = {
        "buffalo-rifle": {"skill": "guns", "bonus": 2, "range": [-2, 0, 0, 0, 1], "ammo": 1},
        "revolver": {"bonus": 1, "range": [0, 0, 0, 0, -3]},
    }
    marshal, kid = sheet(carries=["buffalo-rifle"]), sheet(zone="corral")
    fight = table("wild", zones=TOWN, weapons=weapons, marshal=marshal, kid=kid, d6=[4, 1, 6, 1])
    fight.play(marshal=attack("kid", "buffalo-rifle"), kid=attack("marshal"))
    assert (fight.modifiers, fight.each("attack", "damage")) == ([1, -3], [3, 2])
