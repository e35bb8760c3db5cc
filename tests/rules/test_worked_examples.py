"""The examples that the three designers give in their posts."""

import pytest

from support.choices import (
    DEFEND,
    EXTRA_SHOT,
    PASS,
    SHOOT,
    STEADY,
    WAIT,
    absorb,
    attack,
    cover,
    move,
    point,
    sneak,
    spray,
    step,
    throw,
)
from support.table import mook, row, sheet, table

MAIN_STREET = row("jail", "store", "livery", "alley", jail=1, store=2, livery=1)


def main_street(cards="", rustler=None, sheriff=None, **script):
    """The Sheriff holds a 4, the Deputy a jack and the Rustler a 5."""
    return table(
        "staircase",
        zones=MAIN_STREET,
        sheriff=sheriff or sheet(),
        deputy=sheet(),
        rustler=(rustler or sheet()) | {"zone": "livery"},
        in_order=False,
        cards=f"4 J 5 {cards}",
        **script,
    )


def dash(fight):
    assert fight.waiting_on == ["sheriff"]
    assert fight.play(sheriff=move("store")).waiting_on == ["rustler"]
    assert fight.play(rustler=attack("sheriff")).waiting_on == ["deputy"]
    return fight.play(deputy=cover("sheriff")).story("attack", "taken_out", "moved")


def test_the_deputy_fires_then_the_rustler_and_then_the_sheriff_gets_across():
    fight = main_street("2 3")
    assert dash(fight) == ["deputy attack", "rustler attack", "sheriff moved"]
    assert fight.each("attack", "target") == ["rustler", "sheriff"]
    assert (fight.each("attack", "interrupts"), fight["sheriff"].zone) == ([False, True], "store")


def test_a_rustler_who_falls_to_the_covering_fire_never_shoots():
    assert dash(main_street("joker")) == ["deputy attack", "rustler taken_out"]


def test_a_sheriff_who_falls_in_the_open_never_gets_across():
    story = dash(main_street("2 K", rustler=sheet(guns=1), sheriff=mook()))
    assert story == ["deputy attack", "rustler attack", "sheriff taken_out"]


def test_a_rustler_who_crawls_away_is_long_gone_when_the_law_gets_there():
    fight = main_street("4 J 5 4 J 5", fudge=[0, 0])
    fight.play(sheriff=move("store"), rustler=sneak("alley"), deputy=move("store"))
    fight.play(sheriff=move("livery"), rustler=DEFEND, deputy=move("livery"))
    assert not fight.events("attack", "lost")
    assert (fight.request.view["rustler"].zone, fight["rustler"].zone) == (None, "alley")


@pytest.mark.parametrize(
    ("weapon", "act", "damage"),
    [
        ("revolver", attack("kid"), [1, 2, 20]),
        ("winchester", attack("kid", "winchester"), [2, 3, 20]),
        ("gatling", spray("store"), [3, 4, 20]),
        ("gatling", attack("kid", "gatling"), [4, 5, 20]),
        ("dynamite", throw("store"), [1, 2, 20]),
    ],
)
def test_one_two_or_many_with_each_weapon(weapon, act, damage):
    cast = {"marshal": sheet(carries=[weapon], guns=2), "kid": sheet(zone="store", endurance=20)}
    dealt = []
    for card in ("10", "Q", "joker"):
        fight = table("staircase", rules={"flow": "turns"}, zones=MAIN_STREET, cards=card, **cast)
        dealt += fight.play(marshal=act).each("attack", "damage")
    assert dealt == damage


def test_a_three_point_hit_marks_the_third_box_and_another_rolls_up_to_the_fourth():
    fight = table("farwest", marshal=sheet(), deputy=sheet(), fudge=[3, 0, 3, 0])
    assert fight.play(marshal=attack("kid"))["kid"].health == (3,)
    assert fight.play(deputy=attack("kid"))["kid"].health == (3, 4)


def test_a_mild_and_a_severe_consequence_take_eight_off_one_hit():
    fight = table("farwest", marshal=sheet(guns=5), fudge=[4, 0])
    kid = fight.play(marshal=attack("kid"), kid=absorb("mild", "severe"))["kid"]
    assert (fight.each("attack", "damage"), kid.health) == ([9], (1,))
    assert kid.consequences == ("mild", "severe")


def test_when_the_wolves_attack_two_scramble_buys_a_move_and_costs_next_rounds_place():
    wolf = sheet(carries=[], scramble=2, zone="store")
    fight = table("wild", zones=MAIN_STREET, kid=wolf, in_order=False, d6=[4, 3, 1])
    assert fight.order == ["kid", "marshal"]
    fight.play(kid=[step("jail"), attack("marshal", "fists")], marshal=DEFEND)
    assert (fight["kid"].scramble, fight.order) == (3, ["marshal", "kid"])


def test_the_egg_thief_who_is_let_draw_shoots_first_and_takes_a_shot_back():
    farmer = sheet(pointing={"target": "kid", "shots": 2})
    fight = table("wild", opening="standoff", marshal=farmer, in_order=False, d6=[5, 2, 1, 1, 5, 4])
    fight.play(marshal=[WAIT, PASS, WAIT, SHOOT], kid=[point("marshal"), SHOOT])
    assert fight.each("attack", "actor") == ["kid", "marshal", "marshal"]
    assert fight.order == ["marshal", "kid"]


def test_the_faster_gun_spends_his_excess_on_a_second_bullet_and_a_better_shot_roll():
    fight = table("wild", opening="duel", in_order=False, d6=[6, 1, 4, 4, 4, 4])
    assert fight.play(marshal=[EXTRA_SHOT, STEADY]).outcome == ("law", "last_standing")
