"""Props, triggers, and the effects that they share."""

import pytest

from sixgun.engine.model.field import CUT_OFF
from support.choices import DEFEND, SURRENDER, attack, move, shoot_at, sneak, step, take, use
from support.table import mook, row, sheet, table

TOWN = row("street", "bank", "alley", "corral", exits=["alley"], street=1)
BOX = {"name": "box", "zone": "bank", "portable": True}
KEG = {"name": "keg", "zone": "alley", "shot": {"blast": "dynamite"}}
BELL = {"say": "A bell rings."}
INTERRUPTS = {"flow": "interrupts"}


def scene(*, preset="wild", props=(), triggers=(), **setting):
    set_piece = {"props": list(props), "triggers": list(triggers)}
    return table(preset, zones=TOWN, set_piece=set_piece, **setting)


def lever(**effects):
    return [{"name": "lever", "zone": "street", "use": effects}]


def test_a_prop_is_taken_from_where_he_will_be_after_his_steps():
    fight = scene(props=[BOX], rules=INTERRUPTS).play(kid=DEFEND)
    assert not fight.offered("take")
    (box,) = fight.play(marshal=[step("bank"), take("box")]).request.view.props
    assert (box.zone, box.bearer) == ("", "marshal")


def test_the_faster_of_two_gets_it():
    cast = {"marshal": sheet(zone="bank"), "kid": sheet(zone="bank")}
    fight = scene(props=[BOX], rules=INTERRUPTS, **cast).play(kid=take("box"), marshal=take("box"))
    assert fight.story("prop_taken", "lost") == ["marshal prop_taken", "kid lost"]


@pytest.mark.parametrize(("last", "d6"), [(SURRENDER, []), (DEFEND, [6, 1])])
def test_it_is_dropped_where_its_bearer_falls_or_gives_up(last, d6):
    cast = {"marshal": mook(zone="bank"), "kid": sheet(), "deputy": sheet()}
    fight = scene(props=[BOX], **cast, d6=d6)
    fight.play(marshal=[take("box"), move("alley"), last], kid=[DEFEND] * 2, deputy=[DEFEND] * 2)
    if d6:
        fight.play(kid=attack("marshal"))
    (box,) = fight.request.view.props
    assert (box.zone, box.bearer) == ("alley", "")


@pytest.mark.parametrize(("keys", "times"), [({}, 1), ({"uses": 3}, 3)])
def test_a_prop_can_be_used_once_unless_it_says_otherwise(keys, times):
    fight = scene(props=[lever(**BELL)[0] | keys])
    fight.play(marshal=[use("lever")] * times, kid=[DEFEND] * times)
    assert (len(fight.events("said")), fight.offered("use")) == (times, [])


def test_new_cover_counts_at_once():
    fight = scene(props=lever(cover={"street": 2}), kid=sheet(zone="bank"), d6=[1])
    assert fight.play(marshal=use("lever"), kid=attack("marshal")).modifiers == [-2]


def test_an_opened_link_is_a_way_and_a_line_of_fire():
    fight = scene(props=lever(open=["street", "corral"]), kid=sheet(zone="corral"))
    fight.play(marshal=use("lever"))
    assert fight.offered("move") == [move("street"), move("alley")]
    assert fight.request.view["marshal"].distance == 1


def test_a_closed_link_can_cut_men_off_from_each_other():
    fight = scene(props=lever(close=["bank", "street"]), kid=sheet(zone="bank"))
    fight.play(marshal=use("lever"))
    assert fight.offered("attack", "move") == [move("alley")]
    assert fight.request.view["marshal"].distance == CUT_OFF


@pytest.mark.parametrize("way", [move("bank"), step("bank"), sneak("bank")])
def test_a_way_that_shuts_before_he_takes_it_is_lost(way):
    cast = {"marshal": sheet(), "deputy": sheet(), "kid": sheet(zone="corral")}
    fight = scene(props=lever(close=["bank", "street"]), rules=INTERRUPTS, **cast)
    deputy = [way, DEFEND] if way.kind == "step" else way
    fight.play(kid=DEFEND, deputy=deputy, marshal=use("lever"))
    assert (fight.each("lost", "why"), fight["deputy"].zone) == (["closed"], "street")


def test_a_shot_prop_costs_a_bullet_blasts_everybody_there_and_is_gone():
    cast = {"marshal": sheet(guns=8), "kid": sheet(zone="alley"), "deputy": mook(zone="alley")}
    fight = scene(props=[KEG], **cast, d6=[2, 4, 2, 1])
    assert fight.request.view.chance(shoot_at("keg")) == pytest.approx(5 / 6)
    fight.play(marshal=shoot_at("keg"))
    assert (fight.each("attack", "actor"), fight.modifiers) == (["", ""], [3, 3])
    assert (fight["kid"].blood, fight.each("taken_out", "by")) == (4, [None])
    assert (fight["marshal"].ammo["revolver"], fight.offered("shoot_at")) == (5, [])


@pytest.mark.parametrize("who", [sheet(carries=["derringer"]), sheet(ammo=0), sheet(carries=[])])
def test_shooting_a_prop_takes_a_loaded_gun_that_reaches(who):
    assert not scene(props=[KEG], marshal=who).offered("shoot_at")


def test_nothing_is_invoked_against_a_blast_and_nobody_finishes_its_victim():
    victim = mook(zone="alley", fate_points=3, aspects=["Lucky"])
    fight = scene(preset="frontier", props=[KEG], kid=victim, fudge=[0, 0])
    fight.play(kid=DEFEND, marshal=shoot_at("keg"))
    assert {request.kind for request in fight.history} == {"turn"}
    assert fight.each("taken_out", "how") == ["out_of_action"]


def test_a_round_trigger_fires_once_before_anybody_acts_in_it():
    fight = scene(triggers=[{"when": {"round": 2}, **BELL}])
    fight.play(marshal=[DEFEND] * 3, kid=[DEFEND] * 3)
    told = [event.event for event in fight.events("round_started", "said", "order_set")]
    assert told[2:5] == ["round_started", "said", "order_set"]
    assert told.count("said") == 1


def test_entering_is_not_starting_there_and_may_be_limited_to_some():
    trigger = {"when": {"enters": "bank", "who": "outlaws"}, **BELL}
    cast = {"marshal": sheet(), "boss": sheet(zone="bank"), "kid": sheet()}
    fight = scene(triggers=[trigger], **cast).play(marshal=move("bank"), boss=DEFEND)
    assert not fight.events("said")
    assert fight.play(kid=move("bank")).events("said")


def test_one_who_springs_a_trigger_is_seen():
    cast = {"marshal": sheet(unseen=True), "kid": sheet(zone="corral")}
    fight = scene(triggers=[{"when": {"enters": "bank"}, **BELL}], **cast)
    assert fight.play(marshal=move("bank")).story("seen") == ["marshal seen"]


def test_a_trigger_sprung_by_a_step_fires_after_the_turn_in_a_fork_too():
    fight = scene(triggers=[{"when": {"enters": "bank"}, **BELL}]).play(marshal=step("bank"))
    fork = fight.request.fork()
    fork.answer([DEFEND])
    assert not fight.events("said")
    assert "said" in [event.event for event in fork.events]


def test_taking_a_prop_springs_its_trigger():
    trigger = {"when": {"taken": "box"}, "rout": "kid"}
    fight = scene(props=[BOX], triggers=[trigger], marshal=sheet(zone="bank"))
    assert fight.play(marshal=take("box")).outcome == ("law", "last_standing")


def test_the_routed_flee_from_an_exit_and_otherwise_surrender():
    cast = {"boss": sheet(), "kid": sheet(zone="alley"), "rustler": sheet()}
    fight = scene(triggers=[{"when": {"down": "boss"}, "rout": "outlaws"}], **cast)
    fight.play(marshal=DEFEND, boss=SURRENDER)
    assert [fight[name].status for name in ("kid", "rustler")] == ["fled", "surrendered"]


def test_the_last_mans_fall_can_bring_on_another_who_acts_from_the_next_round():
    cast = {"kid": sheet(), "marshal": sheet(), "boss": sheet(zone="alley")}
    fight = scene(triggers=[{"when": {"down": "kid"}, "bring": "boss"}], **cast)
    assert fight.request.view["boss"].is_waiting
    fight.play(kid=SURRENDER, marshal=DEFEND)
    assert (fight["boss"].zone, fight.order) == ("alley", ["marshal", "boss"])


def test_one_who_waits_to_be_brought_does_not_keep_his_side_in_the_fight():
    cast = {"kid": sheet(), "marshal": sheet(), "boss": sheet()}
    fight = scene(props=lever(bring="boss"), **cast).play(kid=SURRENDER)
    assert fight.outcome == ("law", "last_standing")
    assert fight.game.result(0, {}).combatants["boss"].how == "offstage"


def test_a_latecomer_is_brought_sooner_and_only_once():
    cast = {"marshal": sheet(), "kid": sheet(), "boss": sheet(arrives=2)}
    fight = scene(props=lever(bring="boss"), **cast).play(marshal=use("lever"))
    assert fight["boss"].zone == "street"
    assert fight.play(kid=DEFEND).each("entered", "actor").count("boss") == 1


def test_one_trigger_can_set_off_another_but_none_undoes_an_objective():
    triggers = [{"when": {"down": "kid"}, **BELL}, {"when": {"round": 1}, "rout": "kid"}]
    assert scene(triggers=triggers, kid=sheet(), boss=sheet()).events("said")
    wanted = [{"side": "law", "kind": "take_out", "who": "kid"}]
    set_piece = {"objectives": wanted, "triggers": [{"when": {"down": "kid"}, "rout": "law"}]}
    fight = table("wild", set_piece=set_piece, kid=sheet(), boss=sheet())
    fight.play(marshal=DEFEND, kid=SURRENDER)
    assert (fight.outcome, fight["marshal"].status) == (("law", "objective"), "standing")


def test_ground_that_is_so_already_is_not_said_to_change():
    fight = scene(props=lever(cover={"street": 1}, open=["street", "bank"]))
    assert not fight.play(marshal=use("lever")).events("cover_changed", "link_changed")


def test_an_attack_through_a_way_that_has_shut_is_lost_for_that():
    cast = {"marshal": sheet(), "kid": sheet(zone="bank")}
    fight = scene(props=lever(close=["bank", "street"]), rules=INTERRUPTS, **cast)
    assert fight.play(kid=attack("marshal"), marshal=use("lever")).each("lost", "why") == ["closed"]
