"""A side that has lost never wins, and one who has left the fight does nothing more."""

from random import Random

import pytest

from support import choices as c
from support.table import mook, row, sheet, table

TOWN = row("street", "bank", "alley", exits=["street", "alley"])
GUARD_THE_DEPUTY = {"side": "law", "kind": "protect", "who": "deputy"}
BOX = {"name": "box", "bearer": "marshal"}
FATED = {"fate_points": 3, "aspects": ["Lucky"]}


def scene(*objectives, preset="wild", props=(), triggers=(), **setting):
    set_piece = {"objectives": list(objectives), "props": list(props), "triggers": list(triggers)}
    return table(preset, zones=TOWN, set_piece=set_piece, **setting)


def three_sides(*objectives, **setting):
    """The deputy, whom the law must protect, gives up at once."""
    cast = {"deputy": sheet(), "kid": sheet(), "drifter": sheet(), "marshal": sheet()}
    return scene(GUARD_THE_DEPUTY, *objectives, **cast | setting).play(deputy=c.SURRENDER)


def test_the_beaten_win_nothing_by_being_routed_through_an_exit():
    carry = {"side": "law", "kind": "carry", "prop": "box"}
    fight = three_sides(carry, props=[BOX], marshal=sheet(goal="escape"))
    assert (fight["marshal"].status, fight.outcome) == ("fled", None)
    assert fight.play(kid=c.SURRENDER).outcome == ("loners", "last_standing")


def test_nor_in_a_fork():
    future = three_sides(marshal=sheet(goal="escape")).request.fork(Random(1))
    future.answer([c.SURRENDER])
    assert (future.winner, future.result(0, {}).reason) == ("loners", "last_standing")


def test_once_they_are_routed_anothers_last_man_wins_by_escape():
    assert three_sides(kid=sheet(goal="escape")).play(kid=c.FLEE).outcome == ("outlaws", "escaped")


def test_once_they_are_routed_the_last_mans_fall_still_brings_on_his_friend():
    fight = three_sides(boss=sheet(), triggers=[{"when": {"down": "kid"}, "bring": "boss"}])
    assert (fight.play(kid=c.SURRENDER).outcome, fight["boss"].zone) == (None, "street")


def test_a_rout_that_beats_another_side_routs_that_one_too():
    cast = [("deputy", "law"), ("marshal", "law"), ("kid", "outlaws"), ("drifter", "loners")]
    sheets = {name: sheet(side=side, zone="bank") for name, side in [*cast, ("boss", "bosses")]}
    guard_the_marshal = {"side": "outlaws", "kind": "protect", "who": "marshal"}
    fight = scene(GUARD_THE_DEPUTY, guard_the_marshal, **sheets).play(deputy=c.SURRENDER)
    assert (fight["kid"].status, fight.waiting_on) == ("surrendered", ["drifter"])


def test_one_who_escapes_as_his_enemy_is_beaten_wins():
    cast = {"deputy": sheet(), "kid": sheet(goal="escape"), "marshal": sheet()}
    fight = scene(GUARD_THE_DEPUTY, preset="staircase", in_order=False, cards="9 9 2", **cast)
    fight.play(marshal=c.DEFEND, deputy=c.SURRENDER, kid=c.FLEE)
    assert fight.outcome == ("outlaws", "escaped")


def test_one_whom_an_effect_routs_through_an_exit_has_escaped():
    fight = scene(kid=sheet(goal="escape"), triggers=[{"when": {"round": 1}, "rout": "kid"}])
    assert fight.outcome == ("outlaws", "escaped")


def test_one_whom_his_own_stick_fells_is_asked_nothing_and_throws_no_more():
    cast = {"marshal": mook(carries=["dynamite"], **FATED), "kid": mook()}
    cast |= {"deputy": sheet(zone="alley"), "boss": sheet(zone="alley")}
    fight = scene(preset="farwest", **cast, fudge=[4, 0, 4, 0])
    fight.play(marshal=c.throw("street", sticks=2))
    assert fight.story("thrown", "taken_out") == [
        "marshal thrown",
        "marshal taken_out",
        "kid taken_out",
    ]
    assert all(request.view.me.standing for request in fight.history)
    assert fight["marshal"].ammo["dynamite"] == 1


def at_once(seed, **setting):
    """The marshal and the kid are simultaneous, and the boss is slower."""
    cards = {"rules": {"harm": "stress"}, "in_order": False, "cards": "9 9 2", "seed": seed}
    return scene(preset="staircase", **cards, **setting).play(boss=c.DEFEND)


def test_one_who_falls_in_the_same_moment_still_makes_his_attacks_choices():
    cast = {"marshal": mook(guns=8, **FATED), "kid": mook(guns=8, **FATED), "boss": sheet()}
    fight = at_once(0, **cast).play(marshal=c.attack("kid"), kid=c.attack("marshal"))
    assert [it.kind for it in fight.history if not it.view.me.standing] == ["invoke", "finish"]


def test_one_who_is_routed_in_the_same_moment_does_not_fire():
    keg, shots = {"name": "keg", "shot": {"rout": "kid"}}, set()
    for seed in range(8):
        fight = at_once(seed, props=[keg], marshal=sheet(), kid=sheet(), boss=sheet())
        fight.play(marshal=c.shoot_at("keg"), kid=c.attack("marshal"))
        shots.add(tuple(fight.story("attack", "fled")))
    assert shots == {("kid attack", "kid fled"), ("kid fled",)}


def test_a_charge_passes_over_one_whom_the_charger_has_just_felled():
    riposte = {"name": "Riposte", "on": "dodge", "gain": "shot"}
    cast = {"kid": mook(zone="bank"), "marshal": sheet(carries=["knife"], perks=[riposte])}
    fight = scene(rules={"charge_blow": True}, **cast, boss=sheet(zone="alley"), d6=[1, 6, 1])
    fight.play(kid=c.watch("bank"), marshal=c.move("bank"))
    assert fight.each("attack", "manner") == ["watch", "free_shot"]


def test_one_who_forfeits_on_a_step_goes_no_further():
    cast = {"kid": sheet(), "marshal": sheet(**FATED), "deputy": sheet()}
    fight = scene(preset="frontier", **cast, fudge=[-4, 4]).play(deputy=c.DEFEND)
    fight.play(marshal=[c.step("bank"), c.step("alley"), c.attack("kid")])
    fight.answer([c.watch("bank")])
    fight.game.forfeit(["marshal"])
    fight.answer([c.PASS])
    assert fight.story("moved", "attack") == ["marshal moved", "kid attack"]


@pytest.mark.parametrize("flow", ["turns", "interrupts"])
def test_scramble_that_keeps_coming_back_buys_only_so_many_steps(flow):
    wings = {"name": "Wings", "on": "step", "gain": "scramble", "bonus": 20}
    fight = scene(rules={"flow": flow, "max_rounds": 3}, marshal=sheet(perks=[wings] * 20))
    while fight.game.pending:
        steps = fight.offered("step") if fight.waiting_on == ["marshal"] else []
        fight.answer([steps[0] if steps else c.DEFEND])
    assert (len(fight.events("moved")), fight.outcome) == (3 * 20, (None, "max_rounds"))


def test_at_the_limit_he_may_still_aim_and_a_fork_knows_that_he_is_there():
    fight = scene(rules={"max_extras": 1}, marshal=sheet(ammo=2)).play(marshal=c.step("bank"))
    extras = fight.offered("step", "quick_reload", "steady", "extra_shot")
    assert extras == [c.STEADY, c.EXTRA_SHOT]
    assert fight.request.fork(Random(1)).pending[0].options == fight.request.options
