"""What a turn's one free action can be."""

import pytest

from support.choices import (
    DEFEND,
    RELOAD,
    attack,
    intimidate,
    maneuver,
    move,
    spray,
    throw,
)
from support.table import mook, row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", "corral", porch=2)


def wild(**setting):
    return table("wild", zones=TOWN, **setting)


@pytest.mark.parametrize(
    ("harm", "shots"), [("pools", [1, 2]), ("stress", [1]), ("endurance", [1])]
)
def test_shots_is_one_except_under_pools(harm, shots):
    fight = wild(rules={"harm": harm}, kid=sheet(zone="porch"))
    assert [option.shots for option in fight.offered("attack")] == shots


def test_he_cannot_fire_more_than_he_has():
    fight = wild(marshal=sheet(carries=["gatling"], ammo=3), kid=sheet(zone="porch"))
    assert [option.shots for option in fight.offered("attack")] == [1, 2, 3]


def test_each_bullet_of_a_volley_is_rolled_by_itself_at_minus_one():
    fight = wild(d6=[5, 6, 2]).play(marshal=attack("kid", shots=2))
    assert (fight.modifiers, fight.each("attack", "damage")) == ([-1, -1], [0, 2])
    assert fight["marshal"].ammo["revolver"] == 4


def test_a_volley_stops_when_the_target_is_out():
    fight = wild(kid=mook(), d6=[6, 1]).play(marshal=attack("kid", shots=2))
    assert fight["marshal"].ammo["revolver"] == 5


def test_a_spray_is_one_bullet_at_each_enemy_seen_in_one_zone():
    there = {"zone": "saloon"}
    fight = wild(
        marshal=sheet(carries=["gatling"]),
        kid=sheet(**there),
        drifter=sheet(**there),
        deputy=sheet(**there),
        boss=sheet(zone="corral"),
        d6=[5, 1, 1],
    )
    assert fight.offered("spray") == [spray("saloon")]
    fight.play(marshal=spray("saloon"))
    assert (fight.each("attack", "target"), fight.modifiers) == (["kid", "drifter"], [0, 0])
    assert (fight["kid"].blood, fight["marshal"].ammo["gatling"]) == (8 - 3, 38)


def test_a_spray_passes_over_the_unseen():
    cast = {"kid": sheet(zone="saloon"), "boss": sheet(zone="saloon", unseen=True)}
    fight = wild(marshal=sheet(carries=["gatling"]), **cast, d6=[1]).play(marshal=spray("saloon"))
    assert fight.each("attack", "target") == ["kid"]


def test_a_spray_short_of_bullets_picks_its_targets_by_lot():
    targets = set()
    for seed in range(12):
        gunner = sheet(carries=["gatling"], ammo=1)
        fight = wild(marshal=gunner, kid=sheet(), boss=sheet(), seed=seed)
        targets.add(tuple(fight.play(marshal=spray("street")).each("attack", "target")))
    assert targets == {("kid",), ("boss",)}


def test_only_a_gatling_sprays():
    assert not wild(marshal=sheet(carries=["revolver", "shotgun", "winchester"])).offered("spray")


def test_each_stick_attacks_everybody_in_the_zone_with_no_cover_and_no_volley_penalty():
    there = {"zone": "porch"}
    cast = {"marshal": sheet(carries=["dynamite"]), "kid": sheet(**there), "deputy": sheet(**there)}
    fight = wild(**cast, d6=[1, 1, 1, 1]).play(marshal=throw("porch", sticks=2))
    assert fight.each("attack", "target") == ["kid", "deputy"] * 2
    assert (fight.modifiers, fight["marshal"].ammo["dynamite"]) == ([0] * 4, 0)


def test_dynamite_spares_neither_the_thrower_nor_the_unseen():
    thrower = sheet(carries=["dynamite"])
    assert wild(marshal=thrower, d6=[5, 2, 1]).play(marshal=throw("street"))["marshal"].blood == 6
    fight = wild(marshal=thrower, kid=sheet(zone="porch", unseen=True), d6=[5, 2])
    assert fight.play(marshal=throw("porch"))["kid"].blood == 6


def test_dynamite_that_takes_out_everybody_is_a_draw():
    fight = wild(marshal=mook(carries=["dynamite"]), kid=mook(), d6=[5, 1, 5, 1])
    assert fight.play(marshal=throw("street")).outcome == (None, "all_down")


@pytest.mark.parametrize(
    ("carries", "blows"),
    [
        (["sabre", "knife"], ["sabre"]),
        (["dynamite"], ["fists"]),
        (["knife", "revolver"], []),
    ],
)
def test_one_who_carries_no_gun_charges_with_his_first_melee_weapon(carries, blows):
    fight = charging(marshal=sheet(carries=carries), kid=sheet(zone="porch"), d6=[1] * len(blows))
    assert fight.play(marshal=move("porch")).each("attack", "weapon") == blows
    assert fight.modifiers == [0] * len(blows)


def charging(**setting):
    return wild(rules={"charge_blow": True}, **setting)


def test_wild_has_no_blow_at_the_end_of_a_move():
    fight = wild(marshal=sheet(carries=["knife"]), kid=sheet(zone="porch"))
    assert fight.request.view.chance(move("porch")) == 0
    assert not fight.play(marshal=move("porch")).events("attack")


def test_an_empty_gun_is_still_a_gun():
    fight = charging(marshal=sheet(carries=["revolver", "knife"], ammo=0), kid=sheet(zone="porch"))
    assert not fight.play(marshal=move("porch")).events("attack")


def test_a_charge_is_at_one_enemy_drawn_by_lot():
    targets = set()
    for seed in range(12):
        cast = {"kid": sheet(zone="porch"), "boss": sheet(zone="porch")}
        fight = charging(marshal=sheet(carries=[]), **cast, seed=seed).play(marshal=move("porch"))
        targets.add(tuple(fight.each("attack", "target")))
    assert targets == {("kid",), ("boss",)}


def test_stumbling_on_somebody_unseen_is_no_charge():
    fight = wild(marshal=sheet(carries=[]), kid=sheet(zone="porch", unseen=True))
    assert fight.play(marshal=move("porch")).story("attack", "seen") == ["kid seen"]


def test_under_turns_full_defence_lasts_until_his_next_turn():
    fight = wild(kid=sheet(ammo=0), d6=[1, 1, 1])
    fight.play(marshal=[attack("kid")] * 3, kid=[DEFEND, RELOAD])
    assert fight.modifiers == [0, -2, 0]


def test_under_interrupts_it_lasts_the_whole_round_in_which_it_is_declared():
    fight = wild(rules={"flow": "interrupts"}, kid=sheet(ammo=0), d6=[1, 1])
    fight.play(marshal=[attack("kid")] * 2, kid=[DEFEND, RELOAD])
    assert fight.modifiers == [-2, 0]


def test_full_defence_counts_against_intimidation():
    fight = table(fudge=[3, 0]).play(kid=DEFEND, marshal=intimidate("kid"))
    assert fight["kid"].composure == (1,)


def test_a_reload_fills_one_gun():
    marshal = sheet(carries=["revolver", "shotgun"], start={"ammo": {"revolver": 1, "shotgun": 0}})
    fight = wild(marshal=marshal)
    assert [option.weapon for option in fight.offered("reload")] == ["revolver", "shotgun"]
    assert fight.play(marshal=RELOAD)["marshal"].ammo == {"revolver": 6, "shotgun": 0}


@pytest.mark.parametrize("harm", ["stress", "pools", "endurance"])
def test_some_actions_belong_to_one_kind_of_harm(harm):
    fight = wild(rules={"harm": harm}, marshal=sheet(start={"bleeding": True}))
    assert (intimidate("kid") in fight.request.options) == (harm == "stress")
    assert (maneuver("kid", "trip") in fight.request.options) == (harm == "stress")
    assert bool(fight.offered("bandage")) == (harm == "pools")
    assert fight.request.default == DEFEND
