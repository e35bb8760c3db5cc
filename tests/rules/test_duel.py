"""WILD's quick-draw duel."""

import pytest

from sixgun.engine import InputError
from support.choices import ACCEPT, EXTRA_SHOT, REFUSE, SHOOT, STEADY, invoke
from support.table import mook, row, sheet, table


def duel(d6, preset="wild", **setting):
    setting["rules"] = {"first_shot_bonus": 2} | setting.get("rules", {})
    return table(preset, opening="duel", in_order=False, d6=d6, **setting)


def quick(bonus, **facts):
    return sheet(perks=[{"name": "Greased holster", "roll": "duel", "bonus": bonus}], **facts)


@pytest.mark.parametrize("kid", [sheet(carries=["knife", "dynamite"]), sheet(ammo=0)])
def test_both_need_a_gun(kid):
    with pytest.raises(InputError, match="gun"):
        duel([], kid=kid)


def test_the_challenged_may_refuse_for_one_honor_and_the_fight_starts_as_usual():
    fight = duel([1, 2])
    assert (fight.request.actor, fight.request.default) == ("kid", ACCEPT)
    fight.play(kid=REFUSE)
    assert (fight["marshal"].stats.honor, fight["kid"].stats.honor) == (0, -1)
    assert (fight.events("attack"), fight.order) == ([], ["kid", "marshal"])


def test_the_higher_scramble_shoots_first_at_plus_two_and_the_other_fires_one_back():
    fight = duel([3, 2, 1, 1], kid=sheet(scramble=2)).play()
    assert (fight.each("attack", "actor"), fight.modifiers) == (["kid", "marshal"], [2, 0])
    for name in ("marshal", "kid"):
        assert (fight[name].stats.honor, fight[name].stats.filth) == (1, 0)
        assert fight[name].ammo["revolver"] == 5


def test_equal_totals_are_rolled_again():
    assert duel([3, 3, 4, 3, 1, 1]).play().each("attack", "actor") == ["marshal", "kid"]


def test_armour_drink_and_cocaine_count_in_the_draw():
    fight = duel([4, 1, 1, 1], marshal=sheet(armour=1, drinks=1), kid=sheet(cocaine=1)).play()
    assert fight.each("scramble_rolled", "total") == [2, 3]


def test_one_taken_out_does_not_fire():
    assert duel([2, 1, 3, 1], kid=mook()).play().outcome == ("law", "last_standing")


def test_cover_and_range_do_not_count():
    zones = row("street", "porch", "saloon", "alley", alley=2)
    assert duel([2, 1, 1, 1], zones=zones, kid=sheet(zone="alley")).play().modifiers == [2, 0]


def test_the_shot_is_from_his_first_loaded_gun():
    marshal = sheet(carries=["shotgun", "knife", "derringer", "revolver"], ammo=0)
    assert duel([2, 1, 1, 1], marshal=marshal).play().each("attack", "weapon")[0] == "derringer"


def test_the_excess_buys_steady_and_an_extra_shot():
    fight = duel([6, 1, 1, 1, 1], marshal=sheet(scramble=9))
    fight.play(marshal=[STEADY, EXTRA_SHOT, STEADY])
    assert [request.options for request in fight.asked("duel")] == [
        (STEADY, EXTRA_SHOT, SHOOT),
        (STEADY, EXTRA_SHOT, SHOOT),
        (STEADY, SHOOT),
    ]
    assert fight.modifiers == [4, 4, 0]


@pytest.mark.parametrize(
    ("marshal", "kid", "dice", "excess"),
    [
        (sheet(), sheet(), [6, 4], 2),
        (quick(5), sheet(), [2, 1], 2),
        (sheet(), sheet(drinks=5), [3, 1], 3),
        (quick(9, drinks=3), sheet(), [1, 1], 0),
    ],
)
def test_the_excess_is_the_difference_but_no_more_than_his_total_less_perks(
    marshal, kid, dice, excess
):
    fight = duel([*dice, 6, 6], marshal=marshal, kid=kid | {"stats": kid["stats"] | {"blood": 1}})
    assert fight.play().each("outdrew", "excess") == [excess]
    offered = [option for request in fight.asked("duel") for option in request.options]
    assert (STEADY in offered, EXTRA_SHOT in offered) == (excess >= 2, excess >= 3)


def test_a_derringer_has_no_extra_shot():
    fight = duel([6, 1, 1, 1], marshal=sheet(carries=["derringer"])).play()
    assert fight.asked("duel")[0].options == (STEADY, SHOOT)


def test_under_scramble_they_keep_what_is_left_less_the_perks_and_others_then_join_in():
    fight = duel([5, 4, 1, 1, 6], marshal=quick(3), kid=quick(1), boss=sheet()).play(marshal=STEADY)
    assert (fight["marshal"].scramble, fight["kid"].scramble) == (3, 4)
    assert fight.order == ["boss", "kid", "marshal"]


def test_under_another_initiative_that_is_rolled_afresh():
    fight = duel([2, 1], "farwest", fudge=[-4, 0, -4, 0, 0, 3]).play()
    assert fight.order == ["kid", "marshal"]


def test_a_point_paid_for_the_opponents_aspect_goes_to_him_when_the_opening_ends():
    kid = sheet(start={"consequences": ["mild"]})
    fight = duel([2, 1], "frontier", marshal=sheet(fate_points=1), kid=kid, fudge=[-4, 4, -4, 0])
    fight.play(marshal=invoke(fight["kid"].marks[0].name))
    assert (fight.game.round, fight["kid"].fate_points) == (1, 1)
