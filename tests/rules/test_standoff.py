"""WILD's standoff."""

import pytest

from support.choices import BACK_DOWN, PASS, SHOOT, WAIT, point
from support.table import mook, row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", porch=1)


def standoff(preset="wild", **setting):
    setting["rules"] = {"first_shot_bonus": 2} | setting.get("rules", {})
    return table(preset, opening="standoff", zones=TOWN, **setting)


def covering(target, shots=1, **facts):
    return sheet(pointing={"target": target, "shots": shots}, **facts)


def shots(fight):
    return [(each.actor, each.target, each.roll.modifier) for each in fight.events("attack")]


def test_all_choose_at_once_and_only_one_who_is_pointing_may_shoot():
    marshal, kid = standoff(marshal=covering("kid")).game.pending
    assert set(kid.options) == {point("marshal"), point("marshal", shots=2), WAIT, BACK_DOWN}
    assert (SHOOT in marshal.options, marshal.default) == (True, WAIT)


def test_he_points_a_loaded_gun_at_an_enemy_in_range_with_up_to_its_rate_of_fire():
    marshal = sheet(carries=["revolver", "gatling", "knife", "dynamite"], ammo=1)
    fight = standoff(
        "frontier", marshal=marshal, deputy=sheet(), kid=sheet(), boss=sheet(zone="alley")
    )
    points = {option for option in fight.game.pending[0].options if option.kind == "point"}
    gatling = {point(name, "gatling", dice) for name in ("kid", "boss") for dice in (1, 2, 3, 4)}
    assert points == {point("kid")} | gatling


def test_whoever_shoots_shoots_first_with_the_dice_in_his_hand_and_gains_filth():
    fight = standoff(marshal=covering("kid", 2), kid=covering("marshal"), d6=[1, 1])
    fight.play(marshal=SHOOT, kid=[WAIT, PASS])
    assert shots(fight) == [("marshal", "kid", 2 - 1)] * 2
    assert (fight["marshal"].stats.filth, fight["kid"].stats.filth) == (1, 0)


def test_range_and_cover_count():
    marshal = covering("kid", carries=["derringer"])
    fight = standoff(marshal=marshal, kid=sheet(zone="porch"), d6=[1])
    assert fight.play(marshal=SHOOT, kid=WAIT).modifiers == [2 - 2 - 1]


def test_among_several_a_scramble_roll_decides_with_ties_rolled_again():
    cast = {
        "marshal": covering("kid", scramble=1),
        "kid": covering("marshal"),
        "boss": covering("marshal"),
    }
    fight = standoff(**cast, d6=[4, 5, 1, 2, 6, 1]).play(marshal=SHOOT, kid=SHOOT, boss=SHOOT)
    assert shots(fight) == [("kid", "marshal", 2)]
    assert [fight[name].ammo["revolver"] for name in cast] == [6, 5, 6]
    assert [fight[name].stats.filth for name in cast] == [0, 1, 0]


def test_a_man_may_be_shot_as_he_draws_and_has_one_bullet_back():
    fight = standoff(marshal=covering("kid"), d6=[1, 1])
    fight.play(marshal=[WAIT, SHOOT], kid=[point("marshal", shots=2), SHOOT])
    assert [request.kind for request in fight.history[2:4]] == ["react", "return_fire"]
    assert shots(fight) == [("marshal", "kid", 2), ("kid", "marshal", 0)]
    assert fight["marshal"].stats.filth == 1


def test_only_those_pointing_at_him_may_and_they_are_asked_together():
    cast = {"marshal": covering("kid"), "deputy": covering("kid"), "sheriff": covering("boss")}
    fight = standoff(**cast, kid=sheet(), boss=sheet(), d6=[1, 2, 1])
    fight.answer([WAIT, WAIT, WAIT, point("marshal"), WAIT])
    assert fight.waiting_on == ["marshal", "deputy"]
    assert shots(fight.play(marshal=SHOOT, deputy=SHOOT)) == [("deputy", "kid", 2)]


def test_shifting_aim_is_not_drawing():
    fight = standoff(marshal=covering("kid"), kid=covering("marshal"))
    fight.play(marshal=WAIT, kid=point("marshal", shots=2))
    assert (fight.asked("react"), fight["kid"].pointing.shots) == ([], 2)


def test_when_somebody_shoots_nobody_is_asked_about_a_draw():
    fight = standoff(marshal=covering("kid"), kid=sheet(), boss=covering("marshal"), d6=[1])
    assert not fight.play(marshal=WAIT, kid=point("marshal"), boss=SHOOT).asked("react")


def test_if_he_is_let_draw_he_may_shoot_in_the_next_beat():
    fight = standoff(marshal=covering("kid"), d6=[1])
    fight.play(marshal=[WAIT, PASS, WAIT], kid=[point("marshal"), SHOOT])
    assert shots(fight) == [("kid", "marshal", 2)]


def test_the_shot_back_is_at_the_shooter_with_the_dice_in_his_hand():
    cast = {"marshal": covering("kid"), "deputy": sheet(), "kid": covering("deputy", 2)}
    fight = standoff(**cast, d6=[1, 1, 1]).play(marshal=SHOOT, deputy=WAIT, kid=[WAIT, SHOOT])
    assert shots(fight)[1:] == [("kid", "marshal", -1)] * 2
    assert fight["kid"].stats.filth == 0


def test_there_is_no_shot_back_if_the_gun_in_his_hand_is_out_of_range():
    marshal = covering("kid", zone="saloon")
    kid = covering("deputy", carries=["derringer", "winchester"])
    fight = standoff(marshal=marshal, deputy=sheet(), kid=kid, d6=[1])
    assert not fight.play(marshal=SHOOT, deputy=WAIT, kid=WAIT).asked("return_fire")


def test_one_who_was_holstered_uses_his_first_loaded_gun_in_range():
    kid = sheet(carries=["shotgun", "derringer", "revolver", "winchester"], ammo=0)
    fight = standoff(marshal=covering("kid", zone="saloon"), kid=kid, d6=[1, 1])
    fight.play(marshal=SHOOT, kid=[WAIT, SHOOT])
    assert fight.each("attack", "weapon") == ["revolver", "revolver"]


def test_one_taken_out_has_no_shot_back():
    fight = standoff(marshal=covering("kid", 2), kid=mook(), d6=[4, 1]).play(
        marshal=SHOOT, kid=WAIT
    )
    assert (fight.outcome, fight.game.round) == (("law", "last_standing"), 0)
    assert fight["marshal"].ammo["revolver"] == 5


def test_then_initiative_is_rolled_with_wounds_and_spent_bullets_kept():
    fight = standoff(marshal=covering("kid"), in_order=False, d6=[3, 2, 1, 6])
    fight.play(marshal=SHOOT, kid=WAIT)
    assert (fight.order, fight["kid"].blood) == (["kid", "marshal"], 6)
    assert (fight["marshal"].ammo["revolver"], fight["marshal"].pointing) == (5, None)


def test_backing_down_holsters_and_it_is_peace_only_when_all_do_in_one_beat():
    fight = standoff(marshal=covering("kid")).play(marshal=[BACK_DOWN, WAIT], kid=[WAIT, BACK_DOWN])
    assert SHOOT not in fight.game.pending[0].options
    assert fight.play(marshal=BACK_DOWN, kid=BACK_DOWN).outcome == (None, "peace")


def test_six_beats_without_a_shot_end_in_peace():
    assert standoff().play(marshal=[WAIT] * 6, kid=[WAIT] * 6).outcome == (None, "peace")


@pytest.mark.parametrize(
    ("preset", "script"), [("frontier", {"fudge": [-4, 0] * 2}), ("staircase", {"cards": "A A"})]
)
def test_a_standoff_fires_several_bullets_under_any_harm(preset, script):
    fight = standoff(preset, marshal=covering("kid", 2), **script, in_order=preset == "frontier")
    assert fight.play(marshal=SHOOT, kid=WAIT)["marshal"].ammo["revolver"] == 4


@pytest.mark.parametrize(("preset", "bonus"), [("wild", 0), ("frontier", 2)])
def test_wild_gives_the_first_shot_no_bonus(preset, bonus):
    fight = table(
        preset, rules={"harm": "pools"}, opening="standoff", marshal=covering("kid"), seed=0
    )
    assert fight.play(marshal=SHOOT, kid=WAIT).modifiers[0] == bonus
