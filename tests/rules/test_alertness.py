"""Far West's initiative."""

from support.choices import DEFEND, PASS, invoke
from support.table import sheet, table


def rolled(fudge, **setting):
    return table("farwest", in_order=False, fudge=fudge, **setting)


def keen(*aspects, **facts):
    return sheet(aspects=list(aspects), **{"fate_points": len(aspects)} | facts)


def test_each_rolls_fudge_plus_alertness_once_for_the_fight_and_the_highest_goes_first():
    fight = rolled([2, 0], kid=sheet(alertness=3))
    assert [fight[name].initiative for name in ("marshal", "kid")] == [2, 3]
    fight.play(kid=[DEFEND] * 2, marshal=[DEFEND] * 2)
    assert fight.each("order_set", "order") == [(("kid",), ("marshal",))] * 3


def test_ties_go_to_the_higher_resolve():
    fight = rolled([0, 0], kid=sheet(resolve=1)).play(kid=[DEFEND] * 20, marshal=[DEFEND] * 20)
    assert set(fight.each("order_set", "order")) == {(("kid",), ("marshal",))}


def test_those_still_tied_draw_lots_each_round():
    fight = rolled([0, 0]).play(kid=[DEFEND] * 20, marshal=[DEFEND] * 20)
    orders = set(fight.each("order_set", "order"))
    assert orders == {(("kid",), ("marshal",)), (("marshal",), ("kid",))}


def test_all_invoke_at_the_same_time_with_every_roll_on_the_table():
    fight = rolled([0, 1], marshal=keen("Light sleeper"), kid=keen("Jumpy"))
    assert fight.waiting_on == ["marshal", "kid"]
    assert [request.view.margin for request in fight.game.pending] == [-1, 1]
    fight.play(marshal=invoke("Light sleeper"))
    assert (fight.order, fight["marshal"].fate_points) == (["marshal", "kid"], 0)


def test_initiative_may_be_rerolled():
    fight = rolled([-4, 1, 3], marshal=keen("Light sleeper", alertness=1))
    assert fight.play(marshal=invoke("Light sleeper", "reroll"))["marshal"].initiative == 4


def test_waves_go_on_for_those_who_invoke_and_a_pass_is_final():
    fight = rolled([0, 1], marshal=keen("Light sleeper", "Old hand", "Wary"), kid=keen("Jumpy"))
    fight.play(marshal=[invoke("Old hand"), invoke("Wary"), PASS], kid=PASS)
    assert [request.view.margin for request in fight.asked("invoke", "marshal")] == [-1, 1, 3]
    assert len(fight.asked("invoke", "kid")) == 1


def test_his_own_and_his_zones_aspects_serve_but_nothing_of_an_enemys():
    zones = [{"name": "roof", "aspects": ["High up"]}, {"name": "yard", "aspects": ["Mud"]}]
    marshal = keen("Wary", {"name": "Dead shot", "skills": ["guns"]})
    kid = sheet(zone="yard", aspects=["Jumpy"], start={"consequences": ["mild"]})
    fight = rolled([0, 1], zones=zones, marshal=marshal, kid=kid)
    assert {option.aspect for option in fight.offered("invoke")} == {"Wary", "High up"}


def test_there_are_no_extras():
    assert not rolled([1, 0], marshal=sheet(scramble=9)).offered("steady", "extra_shot", "step")
