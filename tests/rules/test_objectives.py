"""Winning and losing by a scenario's objectives."""

from random import Random

import pytest

from support.choices import DEFEND, FLEE, SURRENDER, attack, finish, move, take
from support.table import mook, row, sheet, table

TOWN = row("street", "bank", "alley", exits=["street", "alley"])
BOX = {"name": "box", "zone": "street", "portable": True}
LAW, OUTLAWS = ("law", "objective"), ("outlaws", "objective")


def fight_for(*objectives, preset="wild", props=(), **setting):
    set_piece = {"objectives": list(objectives), "props": list(props)}
    return table(preset, zones=TOWN, set_piece=set_piece, **setting)


def law(kind, **keys):
    return {"side": "law", "kind": kind, **keys}


def test_survive_is_met_when_that_round_ends_even_if_it_is_the_last():
    fight = fight_for(law("survive", rounds=2), rules={"max_rounds": 2})
    assert fight.play(marshal=[DEFEND, DEFEND], kid=DEFEND).outcome is None
    assert fight.request.view.objectives[0].progress == 1
    assert (fight.play(kid=DEFEND).outcome, fight.game.round) == (LAW, 2)


def test_the_last_side_standing_still_wins():
    fight = fight_for(law("survive", rounds=1)).play(marshal=SURRENDER)
    assert fight.outcome == ("outlaws", "last_standing")


def test_two_sides_that_meet_theirs_at_once_draw():
    fight = fight_for(law("survive", rounds=1), law("survive", rounds=1, side="outlaws"))
    assert fight.play(marshal=DEFEND, kid=DEFEND).outcome == (None, "all_objectives")


def test_a_hold_counts_only_rounds_running_that_end_with_his_side_alone_there():
    fight = fight_for(law("hold", zone="bank", rounds=2))
    fight.play(marshal=[move("bank"), DEFEND, DEFEND], kid=[DEFEND, move("bank"), move("alley")])
    assert [each.progress for each in fight.each("objective_changed", "objective")] == [1, 0, 1]
    assert fight.play(marshal=DEFEND, kid=DEFEND).outcome == LAW


def test_an_empty_zone_is_held_by_nobody():
    fight = fight_for(law("hold", zone="bank", rounds=1))
    assert fight.play(marshal=DEFEND, kid=DEFEND).outcome is None


def test_holding_a_zone_shows_one_who_is_unseen():
    fight = fight_for(law("hold", zone="bank", rounds=2), marshal=sheet(zone="bank", unseen=True))
    assert fight.play(marshal=DEFEND, kid=DEFEND).story("seen") == ["marshal seen"]


def test_take_out_needs_all_who_are_named_to_fall_or_give_up():
    cast = {"marshal": sheet(), "kid": mook(), "boss": sheet(), "rustler": sheet()}
    fight = fight_for(law("take_out", who=["kid", "boss"]), **cast, d6=[6, 1])
    assert fight.play(marshal=attack("kid")).outcome is None
    assert fight.play(boss=SURRENDER).outcome == LAW


@pytest.mark.parametrize(
    ("how", "outcome", "status"), [("knocked_out", LAW, "met"), ("killed", None, "failed")]
)
def test_killing_one_who_is_wanted_alive_fails_it(how, outcome, status):
    wanted = law("take_out", who="kid", alive=True)
    cast = {"marshal": sheet(), "kid": mook(), "boss": sheet()}
    fight = fight_for(wanted, preset="frontier", **cast, fudge=[4, 0])
    fight.play(boss=DEFEND, kid=DEFEND, marshal=[attack("kid"), finish(how)])
    assert fight.outcome == outcome
    assert fight.each("objective_changed", "objective")[-1].status == status


def test_a_fork_remembers_that_he_was_killed():
    wanted = law("take_out", who="kid", alive=True)
    cast = {"marshal": sheet(), "kid": mook(), "boss": sheet()}
    fight = fight_for(wanted, preset="frontier", **cast, fudge=[4, 0])
    fight.play(boss=DEFEND, kid=DEFEND, marshal=[attack("kid"), finish("killed")])
    assert fight.request.fork(Random(1)).pending


def test_the_last_man_wins_by_fleeing_with_the_prop():
    fight = fight_for(law("carry", prop="box"), props=[BOX])
    assert fight.play(marshal=[take("box"), FLEE], kid=DEFEND).outcome == LAW


def test_fleeing_without_it_wins_nothing():
    fight = fight_for(law("carry", prop="box"), props=[BOX])
    assert fight.play(marshal=FLEE).outcome == ("outlaws", "last_standing")


def test_an_enemy_who_flees_with_it_fails_it():
    cast = {"marshal": sheet(), "kid": sheet(), "boss": sheet()}
    fight = fight_for(law("carry", prop="box"), props=[BOX], **cast)
    fight.play(marshal=[DEFEND, DEFEND], kid=[take("box"), FLEE], boss=DEFEND)
    assert (fight.outcome, fight.request.view.objectives[0].status) == (None, "failed")


def test_a_side_loses_the_moment_that_its_charge_falls():
    cast = {"kid": sheet(), "marshal": sheet(), "deputy": mook()}
    fight = fight_for(law("protect", who="deputy"), **cast, d6=[6, 1])
    assert fight.play(kid=attack("deputy")).outcome == OUTLAWS


def test_his_surrender_loses_it_too():
    fight = fight_for(law("protect", who="deputy"), deputy=sheet(), marshal=sheet())
    assert fight.play(deputy=SURRENDER).outcome == OUTLAWS


def test_among_three_sides_the_loser_is_routed_and_the_others_fight_on():
    cast = {"deputy": sheet(), "marshal": sheet(zone="bank"), "kid": sheet(), "drifter": sheet()}
    fight = fight_for(law("protect", who="deputy"), **cast).play(deputy=SURRENDER)
    assert (fight["marshal"].status, fight.outcome) == ("surrendered", None)
    assert fight.play(kid=SURRENDER).game.winner == "loners"


def test_a_side_with_nobody_left_does_not_win_by_what_the_others_do():
    wanted = law("take_out", who="kid", side="loners")
    fight = fight_for(wanted, drifter=sheet(), kid=sheet(), marshal=sheet())
    assert fight.play(drifter=SURRENDER, kid=SURRENDER).outcome == ("law", "last_standing")


def test_but_it_does_by_a_shot_fired_as_its_last_man_falls():
    cast = {"marshal": mook(), "kid": mook(), "boss": sheet()}
    fight = fight_for(
        law("take_out", who="kid"), preset="staircase", in_order=False, cards="9 9 2 K K", **cast
    )
    assert fight.play(boss=DEFEND, marshal=attack("kid"), kid=attack("marshal")).outcome == LAW
