"""Turns, and declaring and interrupting."""

import pytest

from support.choices import (
    DEFEND,
    FLEE,
    QUICK_RELOAD,
    RELOAD,
    STEADY,
    attack,
    cover,
    intimidate,
    move,
    sneak,
    spray,
    step,
    throw,
)
from support.table import mook, row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", "corral", porch=2, exits=["porch", "saloon"])


def interrupts(**setting):
    """Scramble and pools, so that there are extras and a roll is one d6."""
    return table("wild", rules={"flow": "interrupts", "charge_blow": True}, zones=TOWN, **setting)


def test_under_turns_each_chooses_and_at_once_resolves_highest_first():
    fight = table("wild", zones=TOWN).play(marshal=move("porch"))
    assert (fight.waiting_on, fight.request.view["marshal"].zone) == (["kid"], "porch")


def test_under_turns_one_taken_out_has_no_turn():
    fight = table("wild", kid=mook(), boss=sheet(), d6=[5, 1]).play(marshal=attack("kid"))
    assert fight.waiting_on == ["boss"]


def test_all_declare_slowest_first_hearing_the_slower_then_all_resolve_fastest_first():
    fight = interrupts(marshal=sheet(), deputy=sheet(), kid=sheet())
    assert fight.waiting_on == ["kid"]
    fight.play(kid=move("porch"), deputy=move("porch"))
    heard = [(each.actor, each.action) for each in fight.request.view.declared]
    assert heard == [("kid", move("porch")), ("deputy", move("porch"))]
    assert not fight.events("moved")
    fight.play(marshal=move("porch"))
    assert fight.each("moved", "actor") == ["marshal", "deputy", "kid"]
    assert fight.request.view.declared == ()


def test_extras_are_paid_on_declaring_and_happen_in_order_just_before_the_action():
    fight = interrupts(kid=sheet(ammo=0, has_scramble=9), d6=[1, 1])
    fight.play(kid=[step("porch"), QUICK_RELOAD, step("saloon"), attack("marshal")])
    kid = fight["kid"]
    assert (kid.scramble, kid.zone, kid.ammo["revolver"]) == (3, "street", 0)
    fight.play(marshal=attack("kid"))
    assert fight.story("moved", "reloaded", "attack") == [
        "marshal attack",
        "kid moved",
        "kid reloaded",
        "kid moved",
        "kid attack",
    ]


@pytest.mark.parametrize(("blood", "attackers"), [(3, ["marshal"]), (4, ["marshal", "kid"])])
def test_one_taken_out_before_his_moment_does_nothing_and_one_only_hurt_carries_on(
    blood, attackers
):
    cast = {"kid": sheet(blood=blood), "boss": sheet()}
    fight = interrupts(**cast, d6=[5, 3, 1][: len(attackers) + 1])
    fight.play(boss=DEFEND, kid=[step("porch"), attack("marshal")], marshal=attack("kid"))
    assert fight.each("attack", "actor") == attackers
    assert len(fight.events("moved")) == len(attackers) - 1


@pytest.mark.parametrize(
    ("plan", "caught"),
    [
        ([move("saloon")], True),
        ([step("saloon"), RELOAD], True),
        ([FLEE], True),
        ([RELOAD], False),
        ([QUICK_RELOAD, move("saloon")], True),
    ],
)
def test_a_move_step_or_flight_yet_to_happen_is_caught_in_the_open(plan, caught):
    fight = interrupts(kid=sheet(zone="porch", ammo=0), d6=[1])
    fight.play(kid=plan, marshal=attack("kid"))
    assert fight.each("attack", "interrupts") == [caught]
    assert fight.modifiers == [0 if caught else -2]


def test_a_sneak_is_never_interrupted():
    fight = interrupts(kid=sheet(zone="porch"), d6=[5, 2], fudge=[0, 0])
    fight.play(kid=sneak("saloon"), marshal=[STEADY, STEADY, attack("kid")])
    assert (fight.each("attack", "interrupts"), fight.modifiers) == ([False], [2 - 2])
    assert (fight["kid"].blood, fight.each("sneaked", "unseen")) == (6, [True])


def test_one_who_has_already_moved_has_his_new_cover_and_range():
    fight = interrupts(marshal=sheet(zone="saloon"), kid=sheet(zone="alley"), d6=[1])
    fight.play(kid=attack("marshal"), marshal=move("porch"))
    assert (fight.each("attack", "interrupts"), fight.modifiers) == ([False], [-1 - 2])


def test_under_turns_nobody_is_caught_moving():
    fight = table(
        "staircase",
        rules={"flow": "turns"},
        zones=TOWN,
        kid=sheet(zone="porch"),
        in_order=False,
        cards="7 7 A",
    )
    assert fight.play(marshal=attack("kid"), kid=move("saloon")).modifiers == [-2]


@pytest.mark.parametrize(
    ("escape", "why"), [(move("alley"), "out_of_range"), (FLEE, "target_gone")]
)
def test_an_attack_on_one_out_of_range_or_gone_is_lost_with_no_bullet_and_no_refund(escape, why):
    fight = interrupts(marshal=sheet(zone="saloon"), deputy=sheet(), kid=sheet(has_scramble=5))
    fight.play(kid=[STEADY, attack("marshal")], deputy=DEFEND, marshal=escape)
    assert (fight.each("lost", "why"), fight.events("attack")) == ([why], [])
    assert (fight["kid"].ammo["revolver"], fight["kid"].scramble) == (6, 3)


def test_an_attack_on_one_whom_an_ally_has_taken_out_is_lost():
    fight = interrupts(
        marshal=sheet(), deputy=sheet(), kid=mook(ammo=0), boss=sheet(zone="porch"), d6=[5, 1]
    )
    fight.play(boss=DEFEND, kid=RELOAD, deputy=attack("kid"), marshal=attack("kid"))
    assert (fight.story("lost"), fight["deputy"].ammo["revolver"]) == (["deputy lost"], 6)


def test_intimidation_is_lost_on_one_who_has_gone_too_far():
    fight = table(zones=TOWN, marshal=sheet(zone="porch"))
    fight.play(kid=intimidate("marshal"), marshal=move("saloon"))
    assert fight.each("lost", "why") == ["out_of_range"]


def test_a_spray_at_a_zone_that_has_emptied_spends_nothing():
    fight = interrupts(marshal=sheet(zone="saloon"), kid=sheet(carries=["gatling"]))
    fight.play(kid=spray("saloon"), marshal=move("alley"))
    assert (fight.story("lost"), fight["kid"].ammo["gatling"]) == (["kid lost"], 40)


def test_dynamite_goes_off_in_a_zone_that_has_emptied():
    fight = interrupts(marshal=sheet(zone="porch"), kid=sheet(carries=["dynamite"]))
    fight.play(kid=throw("porch"), marshal=move("saloon"))
    assert (fight.events("attack"), fight["kid"].ammo["dynamite"]) == ([], 1)


def test_two_who_charge_each_other_meet():
    knife = {"carries": ["knife"]}
    fight = interrupts(marshal=sheet(**knife), kid=sheet(zone="porch", **knife), d6=[1])
    fight.play(kid=move("street"), marshal=move("porch"))
    assert fight["marshal"].zone == fight["kid"].zone == "porch"
    assert fight.story("attack", "lost") == ["marshal attack", "kid lost"]


def test_simultaneous_chargers_meet_under_turns_too():
    cast = {"marshal": sheet(), "kid": sheet(zone="porch")}
    fight = table(
        "staircase", rules={"flow": "turns"}, zones=TOWN, in_order=False, cards="7 7", **cast
    )
    fight.play(kid=move("street"), marshal=move("porch"))
    assert fight["marshal"].zone == fight["kid"].zone


def test_only_an_enemy_who_came_from_the_destination_blocks_the_way():
    cast = {"marshal": sheet(), "boss": sheet(zone="saloon"), "kid": sheet(zone="porch")}
    fight = interrupts(**cast).play(kid=move("saloon"), boss=move("porch"), marshal=move("porch"))
    assert (fight["kid"].zone, fight.events("lost")) == ("saloon", [])


def test_a_crossing_made_before_the_move_was_chosen_blocks_nothing():
    fight = table("wild", zones=TOWN, kid=sheet(zone="porch"))
    assert fight.play(marshal=move("porch"), kid=move("street"))["kid"].zone == "street"
    fight = interrupts(kid=sheet(zone="porch"))
    fight.play(marshal=[move("porch"), DEFEND], kid=[DEFEND, move("street")])
    assert fight["kid"].zone == "street"


def test_a_dropped_step_drops_those_that_depend_on_it_and_nothing_is_refunded():
    fight = interrupts(marshal=sheet(zone="porch"), kid=sheet(has_scramble=9))
    fight.play(kid=[step("porch"), step("saloon"), move("alley")], marshal=move("street"))
    assert fight.story("lost") == ["kid lost"] * 3
    assert (fight["kid"].zone, fight["kid"].scramble) == ("street", 5)


def test_after_a_dropped_step_a_flight_still_needs_an_exit():
    fight = interrupts(marshal=sheet(zone="porch"))
    fight.play(kid=[step("porch"), FLEE], marshal=move("street"))
    assert (fight.each("lost", "why"), fight["kid"].status) == (["blocked", "no_exit"], "standing")


def test_after_a_dropped_step_a_flight_from_an_exit_goes_ahead():
    fight = interrupts(marshal=sheet(zone="saloon"), kid=sheet(zone="porch"))
    assert fight.play(kid=[step("saloon"), FLEE], marshal=move("porch"))["kid"].status == "fled"


def test_after_a_dropped_step_a_hostile_act_goes_ahead_if_it_is_in_range():
    fight = interrupts(marshal=sheet(zone="porch"), kid=sheet(ammo=0), d6=[1])
    fight.play(kid=[step("porch"), QUICK_RELOAD, attack("marshal")], marshal=move("street"))
    assert fight.story("lost", "attack") == ["kid lost", "kid attack"]


def test_after_a_dropped_step_a_throw_that_falls_short_is_lost():
    fight = interrupts(marshal=sheet(zone="porch"), kid=sheet(carries=["dynamite"]))
    fight.play(kid=[step("porch"), throw("saloon")], marshal=move("street"))
    assert fight.each("lost", "why") == ["blocked", "out_of_range"]
    assert fight["kid"].ammo["dynamite"] == 2


def lawmen(**others):
    return {"deputy": sheet(), "marshal": sheet(ammo=0), **others}


def test_covering_fire_is_offered_only_for_an_ally_under_a_declared_attack():
    fight = interrupts(**lawmen(sheriff=sheet(), kid=sheet(), boss=sheet()))
    fight.play(boss=attack("deputy"))
    assert not fight.offered("cover")
    fight.play(kid=attack("marshal"), sheriff=DEFEND, marshal=RELOAD)
    assert fight.offered("cover") == [cover("marshal")]


def test_there_is_no_covering_fire_under_turns():
    fight = table("wild", kid=sheet(), **lawmen(), d6=[1]).play(kid=attack("marshal"))
    assert (fight.waiting_on, fight.offered("cover")) == (["deputy"], [])


def test_covering_fire_needs_a_loaded_gun():
    fight = interrupts(**lawmen(deputy=sheet(ammo=0), kid=sheet()))
    assert not fight.play(kid=attack("marshal"), marshal=RELOAD).offered("cover")


def test_covering_fire_is_one_bullet_at_minus_one_and_spoils_the_attack_by_two():
    fight = interrupts(**lawmen(kid=sheet()), d6=[1, 1, 1])
    fight.play(kid=attack("marshal", shots=2), marshal=RELOAD, deputy=cover("marshal"))
    assert fight.each("attack", "target") == ["kid", "marshal", "marshal"]
    assert (fight.modifiers, fight["deputy"].ammo["revolver"]) == ([-1, -1 - 2, -1 - 2], 5)


def test_covering_fire_does_not_stack():
    fight = interrupts(sheriff=sheet(), **lawmen(kid=sheet()), d6=[1, 1, 1])
    fight.play(
        kid=attack("marshal"), marshal=RELOAD, deputy=cover("marshal"), sheriff=cover("marshal")
    )
    assert fight.modifiers == [-1, -1, -2]


def test_covering_fire_is_at_the_fastest_attacker_in_range():
    rifle = sheet(zone="alley", carries=["winchester"])
    fight = interrupts(**lawmen(boss=rifle, kid=sheet(), rustler=sheet()), d6=[1, 1, 1, 1])
    shot = attack("marshal")
    fight.play(rustler=shot, kid=shot, boss=attack("marshal", "winchester"))
    fight.play(marshal=RELOAD, deputy=cover("marshal"))
    assert fight.each("attack", "target")[0] == "kid"
    assert fight.modifiers == [-1, 0, -2, 0]


def test_covering_fire_with_no_attack_still_to_come_is_lost():
    fight = interrupts(sheriff=sheet(), **lawmen(kid=mook(), boss=sheet()), d6=[5, 1])
    fight.play(boss=DEFEND, kid=attack("marshal"), marshal=RELOAD)
    fight.play(deputy=cover("marshal"), sheriff=attack("kid"))
    assert (fight.each("lost", "why"), fight["deputy"].ammo["revolver"]) == (["no_attacker"], 6)
