"""The held shot, and the swing."""

import pytest

from sixgun.engine import Watch
from support.choices import DEFEND, EXTRA_SHOT, FLEE, STEADY, attack, move, sneak, step, watch
from support.table import mook, row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", "corral", porch=2, saloon=2, exits=["saloon"])
INTERRUPTS = {"flow": "interrupts"}


def wild(**setting):
    return table("wild", zones=TOWN, **setting)


def test_it_is_offered_for_each_loaded_gun_and_zone_in_its_reach():
    guns = sheet(carries=["revolver", "derringer", "knife", "dynamite"], ammo=0)
    offered = wild(marshal=guns).offered("watch")
    assert offered == [watch("street", "derringer"), watch("porch", "derringer")]


def test_he_fires_once_at_the_first_enemy_to_enter_who_has_no_cover():
    cast = {"marshal": sheet(), "kid": sheet(zone="saloon"), "boss": sheet(zone="saloon")}
    fight = wild(**cast, d6=[1]).play(marshal=watch("porch"), kid=move("porch"), boss=move("porch"))
    assert fight.story("moved", "attack") == ["kid moved", "marshal attack", "boss moved"]
    assert (fight.modifiers, fight["marshal"].ammo["revolver"]) == ([0], 5)


@pytest.mark.parametrize("way_out", [move("alley"), step("alley"), FLEE])
def test_one_who_is_shot_down_as_he_leaves_stays_where_he_was(way_out):
    cast = {"marshal": sheet(), "kid": mook(zone="saloon"), "boss": sheet(zone="corral")}
    fight = wild(**cast, d6=[6, 1]).play(marshal=watch("saloon"), kid=way_out)
    assert (fight["kid"].status, fight["kid"].zone) == ("taken_out", "saloon")
    assert fight.waiting_on == ["boss"]


def test_one_who_falls_on_a_step_loses_his_attack_and_his_other_steps():
    cast = {"marshal": sheet(), "kid": mook(zone="saloon"), "boss": sheet(zone="corral")}
    fight = wild(rules=INTERRUPTS, **cast, d6=[6, 1])
    kid = [step("porch"), step("street"), attack("marshal")]
    fight.play(boss=DEFEND, kid=kid, marshal=watch("porch"))
    assert fight.story("moved", "attack") == ["kid moved", "marshal attack"]


def test_friends_and_those_who_stay_put_are_let_be():
    cast = {"marshal": sheet(), "deputy": sheet(), "kid": sheet(zone="porch")}
    fight = wild(**cast).play(marshal=watch("porch"), deputy=move("porch"), kid=DEFEND)
    assert not fight.events("attack")


def test_it_ends_with_his_next_turn():
    fight = wild(kid=sheet(zone="saloon")).play(marshal=watch("porch"))
    assert fight.request.view.watches == (Watch("marshal", "porch", "revolver"),)
    fight.play(kid=[DEFEND, move("porch")], marshal=DEFEND)
    assert not fight.events("attack")


def test_under_interrupts_a_slow_mans_watch_lasts_into_the_next_round():
    fight = wild(rules=INTERRUPTS, kid=sheet(zone="saloon"), marshal=sheet(), d6=[1])
    fight.play(marshal=[watch("porch"), DEFEND], kid=[DEFEND, move("porch")])
    assert fight.each("attack", "manner") == ["watch"]


@pytest.mark.parametrize(
    ("ammo", "next_turn", "shots"),
    [(2, attack("kid", shots=2), 2), (1, attack("kid"), 1), (1, watch("porch"), 1)],
)
def test_what_he_has_declared_meanwhile_makes_do_with_the_bullets_left(ammo, next_turn, shots):
    cast = {"kid": sheet(zone="saloon"), "marshal": sheet(ammo=ammo)}
    fight = wild(rules=INTERRUPTS, **cast, d6=[1] * shots)
    kid = [DEFEND, move("porch"), move("saloon")]
    fight.play(marshal=[watch("porch"), next_turn, DEFEND], kid=kid)
    assert (len(fight.events("attack")), fight["marshal"].ammo["revolver"]) == (shots, 0)


def test_it_ends_when_he_falls():
    cast = {"marshal": mook(), "kid": sheet(), "boss": sheet(), "deputy": sheet()}
    fight = wild(**cast, d6=[6, 1])
    fight.play(marshal=watch("porch"), kid=attack("marshal"), boss=move("porch"))
    assert fight.each("attack", "actor") == ["kid"]


@pytest.mark.parametrize(("stealth", "shots"), [(4, []), (-4, ["kid"])])
def test_a_sneak_is_shot_at_only_if_he_is_seen(stealth, shots):
    fight = wild(kid=sheet(zone="saloon"), fudge=[stealth, 0], d6=[1] * len(shots))
    fight.play(marshal=watch("porch"), kid=sneak("porch"))
    assert fight.each("attack", "target") == shots


def test_a_latecomer_walks_into_it():
    cast = {"marshal": sheet(), "kid": sheet(), "boss": sheet(zone="porch", arrives=2)}
    fight = wild(**cast, d6=[1]).play(marshal=watch("porch"), kid=DEFEND)
    assert fight.each("attack", "target") == ["boss"]


def test_the_view_gives_its_odds():
    fight = wild(marshal=sheet(guns=2), kid=sheet(zone="saloon")).play(marshal=watch("saloon"))
    view = fight.request.view
    assert view.watch_odds(view.watches[0], view.me).chance == pytest.approx(2 / 6)


def second_shooter(*choices, boss, d6):
    cast = {"marshal": sheet(), "deputy": sheet(), "kid": mook(), "boss": boss}
    fight = wild(rules=INTERRUPTS, **cast, d6=[6, 1, *d6])
    return fight.play(
        boss=move("porch"), kid=move("porch"), deputy=[*choices], marshal=attack("kid")
    )


def test_an_attack_on_the_fallen_swings_to_another_there_with_all_that_was_bought():
    fight = second_shooter(STEADY, EXTRA_SHOT, attack("kid", shots=2), boss=sheet(), d6=[1, 1, 1])
    assert fight.each("attack", "target") == ["kid", "boss", "boss", "boss"]
    assert fight.modifiers[1:] == [1 - 1 - 1, 1 - 1 - 1, 1 - 1]


def test_it_never_swings_to_another_zone():
    fight = second_shooter(attack("kid"), boss=sheet(zone="saloon"), d6=[])
    assert (fight.story("lost"), fight["deputy"].ammo["revolver"]) == (["deputy lost"], 6)


def test_the_swing_is_drawn_by_lot_among_those_seen():
    targets = set()
    for seed in range(12):
        cast = {"marshal": sheet(), "deputy": sheet(), "kid": mook(zone="porch")}
        cast |= {name: sheet(zone="porch") for name in ("boss", "rustler")}
        cast["drifter"] = sheet(zone="saloon", unseen=True)
        fight = wild(rules=INTERRUPTS, **cast, d6=[6, 1], seed=seed)
        others = dict.fromkeys(["boss", "rustler", "kid", "drifter"], DEFEND)
        fight.play(**others, deputy=attack("kid"), marshal=attack("kid"))
        targets.update(fight.each("swung", "target"))
    assert targets == {"boss", "rustler"}
