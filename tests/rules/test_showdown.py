"""Far West's showdown."""

import pytest

from support.choices import DEFEND, PASS, absorb, attack, call, fire, invoke, place, stare
from support.table import mook, row, sheet, table

STEPS = ["staredown", "twitch", "clock", "draw"]
WIDE = [0, 0]  # A tie at the shot.


def showdown(fudge, **setting):
    return table(opening="showdown", fudge=fudge, **setting)


def totals(fight, step):
    (event,) = [each for each in fight.events("showdown_step") if each.step == step]
    return [roll.total for roll in event.rolls]


def marks(fight, name):
    return [(mark.source, mark.tag) for mark in fight[name].marks]


def test_with_no_calls_only_the_shot_happens():
    fight = showdown(WIDE).play()
    assert [request.options[0] for request in fight.asked("call", "kid")] == [*map(call, STEPS)]
    assert fight.each("showdown_step", "step") == ["shot"]


@pytest.mark.parametrize("caller", ["marshal", "kid"])
@pytest.mark.parametrize("step", STEPS)
def test_one_call_is_enough_and_a_tie_places_nothing(caller, step):
    fight = showdown([1, 1, *WIDE])
    assert fight.waiting_on == ["marshal", "kid"]
    fight.play(**{caller: call(step)})
    assert fight.each("showdown_step", "step") == [step, "shot"]
    assert fight.each("showdown_step", "winner") == [None, None]
    assert not fight.events("aspect_placed")


@pytest.mark.parametrize("step", ["staredown", "twitch", "draw"])
def test_the_winner_by_one_places_a_tagged_aspect_on_the_foe_with_no_invocations(step):
    marshal = sheet(fate_points=3, aspects=["Ice in the veins"])
    fight = showdown([0, 1, *WIDE], marshal=marshal).play(marshal=call(step), kid=fire())
    assert (marks(fight, "marshal"), marks(fight, "kid")) == ([(step, "outlaws")], [])
    assert not fight.asked("invoke")


@pytest.mark.parametrize(
    ("step", "marshal", "total"),
    [
        ("staredown", sheet(intimidation=3, resolve=5), 3),
        ("twitch", sheet(guns=2, sleight_of_hand=4, weapons=5), 2),
        ("twitch", sheet(carries=["sabre", "revolver"], guns=2, weapons=5), 5),
        ("clock", sheet(alertness=4, guns=5), 4),
        ("draw", sheet(guns=2, sleight_of_hand=4), 4),
        ("draw", sheet(guns=2, sleight_of_hand=1), 2),
    ],
)
def test_each_step_has_its_skill(step, marshal, total):
    fight = showdown([0, 0, *WIDE], marshal=marshal, kid=sheet(stress_boxes=30))
    assert totals(fight.play(marshal=call(step)), step) == [total, 0]


@pytest.mark.parametrize("step", [*STEPS, "shot"])
def test_a_perk_helps_its_own_step(step):
    perk = {"name": "Knack", "roll": step, "bonus": 1, "use": "stealth"}
    fight = showdown([0, 0] * 5, marshal=sheet(stealth=2, perks=[perk]))
    fight.play(marshal=[*map(call, STEPS), *([] if step == "shot" else [fire()])])
    assert {each: totals(fight, each)[0] for each in [*STEPS, "shot"]} == {
        each: 3 * (each == step) for each in [*STEPS, "shot"]
    }


@pytest.mark.parametrize(("dice", "spin"), [(0, 0), (1, 1)])
def test_resolve_has_two_more_places_nothing_and_gains_spin_by_more_than_three(dice, spin):
    fight = showdown([0, dice, 0, 0], kid=sheet(resolve=1))
    fight.play(marshal=call("staredown"), kid=stare("resolve"))
    assert totals(fight, "staredown") == [0, dice + 1 + 2]
    assert (fight.events("aspect_placed"), totals(fight, "shot")) == ([], [0, spin])


def test_intimidation_that_beats_resolve_places_its_aspect_and_gains_no_spin():
    fight = showdown([4, -4, *WIDE]).play(marshal=[call("staredown"), fire()], kid=stare("resolve"))
    assert (marks(fight, "kid"), fight.events("spin_gained")) == ([("staredown", "law")], [])


def test_if_both_pick_resolve_nothing_is_rolled():
    fight = showdown(WIDE).play(marshal=[call("staredown"), stare("resolve")], kid=stare("resolve"))
    assert totals(fight, "staredown") == []


def test_spin_goes_on_the_very_next_step():
    fight = showdown([0, 2, 1, 0, *WIDE])
    fight.play(marshal=[call("staredown"), call("twitch")], kid=stare("resolve"))
    assert (totals(fight, "twitch"), totals(fight, "shot")) == ([1, 1], [0, 0])


@pytest.mark.parametrize(("on", "bearer"), [("self", "marshal"), ("foe", "kid")])
def test_the_clocks_winner_places_it_where_he_likes_and_either_way_may_stake_it(on, bearer):
    fight = showdown([1, 0, 0, 0]).play(marshal=[call("clock"), place(on), fire(tags=1)])
    assert fight.each("aspect_placed", "actor") == [bearer]
    assert totals(fight, "shot") == [2, 0]


def test_an_aspect_placed_on_himself_is_his_to_invoke_and_never_his_foes():
    fight = showdown([1, 0, *WIDE, -4, 0], kid=sheet(fate_points=1))
    fight.play(marshal=[call("clock"), place("self"), fire()])
    boon = invoke(fight["marshal"].marks[0].name, free=True)
    fight.play(kid=attack("marshal"), marshal=[DEFEND, boon])
    assert not fight.asked("invoke", "kid")


def test_free_tags_stack_on_the_shot_and_by_default_he_stakes_them_all():
    fight = showdown([1, 0] * 4 + [0, 0], kid=mook()).play(marshal=[*map(call, STEPS)])
    assert fight.each("attack", "damage") == [0, 8]
    assert (fight.outcome, fight.game.round) == (("law", "last_standing"), 0)


def test_the_oldest_tags_are_staked_and_the_rest_carry_into_the_fight():
    fight = showdown([1, 0] * 3 + [-4, 0, -4, 4])
    fight.play(marshal=[call("twitch"), call("clock"), place("self"), call("draw"), fire(tags=2)])
    assert marks(fight, "kid") == [("twitch", None), ("draw", "law")]
    assert marks(fight, "marshal") == [("clock", None)]
    fight.play(kid=DEFEND, marshal=[attack("kid"), invoke(fight["kid"].marks[1].name, free=True)])


@pytest.mark.parametrize(("points", "most"), [(1, 1), (9, 3)])
def test_he_may_stake_a_fate_point_for_each_untagged_aspect_that_he_could_invoke(points, most):
    aspects = ["Cold eye", {"name": "Brawler", "skills": ["fists"]}]
    fight = showdown(
        [1, 0, *WIDE],
        zones=[{"name": "street", "aspects": ["Low sun"]}],
        marshal=sheet(fate_points=points, aspects=aspects),
        kid=sheet(start={"consequences": ["mild"]}),
    )
    (request,) = fight.play(marshal=call("draw")).asked("shot")
    assert set(request.options) == {fire(tags, fate) for tags in (0, 1) for fate in range(most + 1)}


def test_stakes_are_two_each_and_spent_win_or_lose_and_paid_to_nobody():
    hurt = {"fate_points": 2, "aspects": ["Cold eye"], "start": {"consequences": ["mild"]}}
    fight = showdown([0, 0], marshal=sheet(**hurt), kid=sheet(**hurt))
    fight.play(marshal=fire(fate=1), kid=fire(fate=2))
    assert totals(fight, "shot") == [2, 4]
    assert (fight["marshal"].fate_points, fight["kid"].fate_points) == (1, 0)


def test_the_higher_hits_for_the_margin_with_no_edge_no_spin_no_cover_and_no_range():
    kid = sheet(zone="alley", carries=["winchester"], guns=2)
    zones = row("street", "porch", "saloon", "corral", "alley", street=2)
    fight = showdown([-1, 1], zones=zones, kid=kid).play(marshal=absorb("mild"))
    assert (fight["marshal"].health, fight["kid"].health) == ((4 + 1 - 2,), ())
    assert (fight["marshal"].ammo["revolver"], fight["kid"].ammo["winchester"]) == (5, 11)
    assert not fight.events("spin_gained")


def test_attack_and_defence_perks_have_no_part_in_the_shot_but_armour_does():
    perks = [{"name": roll, "roll": roll, "bonus": 2} for roll in ("attack", "defence")]
    fight = showdown([3, 0], marshal=sheet(perks=perks), kid=sheet(perks=perks, armour=1))
    assert fight.play()["kid"].health == (2,)


def test_on_a_tie_both_go_wide_and_ordinary_combat_follows_with_everybody():
    fight = showdown(WIDE, kid=sheet(), boss=sheet()).play(marshal=PASS)
    assert fight.each("attack", "hit") == [False, False]
    assert fight.order == ["marshal", "kid", "boss"]


@pytest.mark.parametrize(
    ("marshal", "weapon", "damage"),
    [
        (sheet(carries=["revolver", "dynamite", "sabre"], ammo=0, weapons=1), "sabre", 4),
        (sheet(carries=[], fists=2), "fists", 3),
    ],
)
def test_the_shot_is_with_his_first_weapon_that_is_neither_thrown_nor_empty(
    marshal, weapon, damage
):
    blow = showdown([1, 0], marshal=marshal).play().events("attack")[-1]
    assert (blow.weapon, blow.damage) == (weapon, damage)
