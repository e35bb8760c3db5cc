"""Sneaking, being unseen, and being found."""

import pytest

from sixgun.engine.events import ShotWasted
from sixgun.engine.narration import Narrator
from support.choices import (
    DEFEND,
    FLEE,
    RELOAD,
    SHOOT,
    STEADY,
    WAIT,
    attack,
    intimidate,
    maneuver,
    move,
    point,
    sneak,
    spray,
    step,
    throw,
)
from support.table import row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", porch=1, saloon=1, exits=["saloon"])


def on_the_porch(kid=None, marshal=None, preset="wild", **setting):
    """The kid, who is faster, is on the porch; the marshal is in the street."""
    kid, marshal = sheet(zone="porch", **kid or {}), sheet(**marshal or {})
    return table(preset, zones=TOWN, kid=kid, marshal=marshal, **setting)


def gone(fudge=(), **setting):
    """The kid has crawled to the saloon unseen, and it is the marshal's turn."""
    return on_the_porch(fudge=[0, 0, *fudge], **setting).play(kid=sneak("saloon"))


def believed(fight, viewer="marshal"):
    """Where the viewer, whose turn it must be, takes the kid to be."""
    assert fight.waiting_on == [viewer]
    return fight.request.view["kid"].zone


@pytest.mark.parametrize(
    ("kid_in", "marshal_in", "ways"),
    [("porch", "street", ["street", "saloon"]), ("alley", "street", []), ("porch", "porch", [])],
)
def test_a_sneak_starts_from_cover_with_no_enemy_in_it(kid_in, marshal_in, ways):
    fight = table("wild", zones=TOWN, kid=sheet(zone=kid_in), marshal=sheet(zone=marshal_in))
    assert [option.zone for option in fight.offered("sneak")] == ways


@pytest.mark.parametrize(("dice", "seen_in"), [(1, "porch"), (0, "saloon")])
def test_stealth_meets_the_best_alertness_and_a_tie_is_enough(dice, seen_in):
    kid = {"stealth": 2, "fate_points": 1, "aspects": ["Sly"]}
    others = {"deputy": sheet(alertness=3), "boss": sheet(alertness=8)}
    fight = on_the_porch(
        kid, {"alertness": 1}, "frontier", rules={"flow": "turns"}, **others, fudge=[dice, 0]
    )
    fight.play(kid=sneak("saloon"))
    assert (fight["kid"].zone, believed(fight)) == ("saloon", seen_in)
    assert not fight.asked("invoke")


def test_a_latecomer_keeps_no_watch_until_he_arrives():
    assert believed(gone(deputy=sheet(alertness=8, arrives=2))) == "porch"


def test_a_sneak_into_an_enemys_zone_is_in_plain_sight():
    assert believed(on_the_porch(fudge=[4, -4]).play(kid=sneak("street"))) == "street"


def test_so_is_one_from_a_zone_that_an_enemy_has_just_entered():
    cast = {"marshal": sheet(), "kid": sheet(zone="porch")}
    fight = table(zones=TOWN, **cast, fudge=[4, -4]).play(
        kid=sneak("saloon"), marshal=move("porch")
    )
    assert believed(fight.play(kid=DEFEND)) == "saloon"


def test_a_sneak_looks_like_full_defence_but_gives_no_bonus():
    cast = {"marshal": sheet(), "kid": sheet(zone="porch")}
    fight = table("wild", rules={"flow": "interrupts"}, zones=TOWN, **cast, d6=[1], fudge=[0, 0])
    view = fight.play(kid=sneak("saloon")).request.view
    assert (view.declared[0].action, view["kid"].defending) == (DEFEND, True)
    assert fight.play(marshal=attack("kid")).modifiers == [-1]


def test_his_own_side_knows_where_he_is():
    assert believed(gone(boss=sheet(zone="alley")).play(marshal=DEFEND), "boss") == "saloon"


def test_spin_helps_a_sneak_and_is_spent_on_it():
    cast = {"marshal": sheet(), "kid": sheet(zone="porch")}
    fight = table("farwest", zones=TOWN, **cast, fudge=[0, 4, 0, 1])
    fight.play(marshal=attack("kid"), kid=sneak("saloon"))
    assert (believed(fight), fight["kid"].spin) == ("porch", False)


def test_he_cannot_sneak_while_unseen_nor_again_until_he_has_chosen_a_hostile_act():
    fight = gone(kid={"ammo": 5}, d6=[1]).play(marshal=DEFEND)
    assert not fight.offered("sneak")
    assert not fight.play(kid=RELOAD, marshal=DEFEND).offered("sneak")
    assert fight.play(kid=attack("marshal"), marshal=DEFEND).offered("sneak")


def test_a_failed_sneak_counts_as_one():
    fight = on_the_porch(fudge=[0, 1]).play(kid=sneak("saloon"), marshal=DEFEND)
    assert not fight.offered("sneak")


@pytest.mark.parametrize(
    ("act", "bullets"),
    [
        (attack("kid", "gatling"), 1),
        (spray("porch"), 1),
        (intimidate("kid"), 0),
        (maneuver("kid", "aim"), 0),
        (move("porch"), 0),
        (throw("porch"), 0),
    ],
)
def test_an_act_aimed_at_where_he_was_rolls_nothing_and_finds_him_gone(act, bullets):
    fight = gone(marshal={"carries": ["gatling", "dynamite"]}, rules={"harm": "stress"})
    fight.play(marshal=act, kid=DEFEND)
    assert (believed(fight), fight["marshal"].ammo["gatling"]) == (None, 40 - bullets)
    assert not fight.offered("attack", "spray", "intimidate", "maneuver", "steady")
    assert fight.request.view["kid"].distance is None


def test_a_whole_volley_at_an_empty_place_costs_one_bullet():
    assert gone().play(marshal=attack("kid", shots=2))["marshal"].ammo["revolver"] == 5


def test_only_the_side_that_looked_learns_that_he_is_gone():
    fight = gone(deputy=sheet(), drifter=sheet()).play(marshal=attack("kid"))
    assert believed(fight, "deputy") is None
    assert believed(fight.play(deputy=DEFEND), "drifter") == "porch"


def test_a_third_side_hears_a_wasted_shot_but_not_whose_place_was_empty():
    request = gone(drifter=sheet()).play(marshal=attack("kid")).request
    assert (request.actor, request.view["marshal"].ammo["revolver"]) == ("drifter", 5)
    assert request.events[-1] == ShotWasted("marshal", "", "revolver", 5)
    assert str(*Narrator().tell(request.events[-1])) == "marshal fires, and hits nothing."


def test_one_who_creeps_back_to_where_he_was_last_seen_can_be_shot_there():
    fight = gone(d6=[6, 1]).play(marshal=[DEFEND, attack("kid")], kid=move("porch"))
    assert fight.each("attack", "hit") == [True]


@pytest.mark.parametrize("choice", [move("alley"), DEFEND])
def test_moving_and_defending_keep_him_unseen_and_look_like_defence(choice):
    fight = gone().play(marshal=DEFEND, kid=choice)
    assert (believed(fight), fight.request.view.declared[0].action) == ("porch", DEFEND)


def test_a_flight_looks_like_defence_until_it_has_happened():
    cast = {"marshal": sheet(), "kid": sheet(zone="saloon", unseen=True), "boss": sheet()}
    fight = table(zones=TOWN, **cast).play(boss=DEFEND, kid=FLEE)
    assert (believed(fight), fight.request.view.declared[1].action) == (None, DEFEND)
    fight.play(marshal=DEFEND, boss=DEFEND)
    assert fight.request.view["kid"].status == "fled"


@pytest.mark.parametrize("plan", [[RELOAD], [step("porch"), DEFEND], [STEADY, attack("marshal")]])
def test_he_is_seen_the_moment_he_chooses_anything_else(plan):
    cast = {"marshal": sheet(), "kid": sheet(zone="saloon", unseen=True, ammo=5)}
    assert believed(table(zones=TOWN, **cast).play(kid=plan)) == "saloon"


@pytest.mark.parametrize(
    ("harm", "miss", "hit"),
    [
        ("stress", {"fudge": [-2, 0]}, {"fudge": [-1, 0]}),
        ("pools", {"d6": [4]}, {"d6": [5, 1]}),
        ("endurance", {"cards": "7"}, {"cards": "8"}),
    ],
)
def test_dynamite_shows_him_only_if_it_hurts_him(harm, miss, hit):
    cast = {"marshal": sheet(carries=["dynamite"]), "kid": sheet(zone="porch", unseen=True)}
    for script, seen_in in ((miss, None), (hit, "porch")):
        fight = table("wild", rules={"harm": harm}, zones=TOWN, **cast, **script)
        assert believed(fight.play(marshal=throw("porch"), kid=DEFEND)) == seen_in


def test_bleeding_gives_him_away():
    fight = gone(kid={"start": {"bleeding": True}}).play(marshal=DEFEND, kid=DEFEND)
    assert believed(fight) == "saloon"


def test_he_is_seen_when_he_shares_a_zone_with_an_enemy():
    assert believed(gone().play(marshal=[step("porch"), step("saloon")])) == "saloon"
    assert believed(on_the_porch({"unseen": True}).play(kid=move("street"))) == "street"
    assert believed(table("wild", kid=sheet(unseen=True))) == "open ground"


def test_a_latecomer_who_walks_in_on_him_sees_him():
    fight = gone(deputy=sheet(zone="saloon", arrives=2)).play(marshal=DEFEND)
    assert fight.each("seen", "zone") == ["saloon"]


def rounds_unseen(fight):
    while not fight.events("seen"):
        fight.play(**{fight.request.actor: DEFEND})
    return fight.game.round - 1


def test_he_is_seen_at_the_end_of_the_third_round_after_the_one_in_which_he_hid():
    assert rounds_unseen(gone()) == 4


@pytest.mark.parametrize(("arrives", "last_round"), [(1, 3), (3, 5)])
def test_an_ambusher_counts_as_having_hidden_the_round_before_he_enters(arrives, last_round):
    assert rounds_unseen(on_the_porch({"unseen": True, "arrives": arrives})) == last_round


def test_an_ambusher_has_no_known_zone_and_cannot_be_targeted():
    fight = on_the_porch({"unseen": True}).play(kid=DEFEND)
    assert (believed(fight), fight.offered("attack")) == (None, [])


def test_an_attack_in_a_turn_begun_unseen_has_two_more_even_after_an_extra():
    fight = on_the_porch({"unseen": True}, d6=[1, 1, 1])
    fight.play(kid=[step("saloon"), attack("marshal", shots=2)], marshal=move("porch"))
    assert fight.play(kid=attack("marshal")).modifiers == [2 - 1 - 1, 2 - 1 - 1, -1]


@pytest.mark.parametrize(
    ("weapon", "act"),
    [("gatling", spray("street")), ("dynamite", throw("street")), ("knife", move("street"))],
)
def test_only_an_attack_has_the_ambush_bonus(weapon, act):
    fight = on_the_porch({"unseen": True, "carries": [weapon]}, d6=[1], rules={"charge_blow": True})
    assert fight.play(kid=act).modifiers == [0]


@pytest.mark.parametrize("opening", ["duel", "showdown"])
def test_duellists_are_seen(opening):
    fight = on_the_porch({"unseen": True}, preset="frontier", opening=opening)
    assert fight.story("seen") == ["kid seen"]


@pytest.mark.parametrize(("choice", "seen_in"), [(WAIT, None), (point("marshal"), "porch")])
def test_in_a_standoff_only_waiting_keeps_him_unseen(choice, seen_in):
    fight = on_the_porch({"unseen": True}, opening="standoff").play(kid=choice, marshal=WAIT)
    assert fight.asked("standoff", "marshal")[-1].view["kid"].zone == seen_in


def test_an_ambusher_who_goes_to_shoot_a_man_drawing_is_seen_even_if_he_is_too_slow():
    covering = {"pointing": {"target": "marshal"}}
    fight = on_the_porch(
        {"unseen": True, **covering}, boss=sheet(**covering), opening="standoff", d6=[1, 6, 1]
    )
    fight.play(kid=[WAIT, SHOOT], boss=[WAIT, SHOOT], marshal=point("boss"))
    assert fight.story("seen", "attack") == ["kid seen", "boss attack"]
