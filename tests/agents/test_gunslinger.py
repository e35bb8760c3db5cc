from random import Random

import pytest

from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.lineup import line_up
from sixgun.arena import open_scenario
from sixgun.engine import Game
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.terms import Terms
from support.brawls import play_out
from support.choices import (
    BANDAGE,
    DEFEND,
    FLEE,
    QUICK_RELOAD,
    RELOAD,
    SHOOT,
    WAIT,
    attack,
    cover,
    intimidate,
    move,
    point,
    spray,
    step,
    throw,
)
from support.table import row, sheet, table


def position(preset, seed=1, **setting):
    return table(preset, seed=seed, **setting)


def choice(fight, actor="marshal"):
    assert fight.request.actor == actor
    return gunslinger(fight.request)


def path_of(fight, actor, rounds):
    """The zones that he goes through, while everybody else takes the default."""
    while fight.game.pending and fight.game.round <= rounds:
        pending = fight.game.pending
        fight.answer(
            [gunslinger(each) if each.actor == actor else each.default for each in pending]
        )
    return [event.zone for event in fight.events("moved") if event.actor == actor]


def ring(size):
    return [{"name": f"z{each}", "links": [f"z{(each + 1) % size}"]} for each in range(size)]


STREET = row("porch", "street", "barn", porch=2, barn=1)


@pytest.mark.parametrize(("preset", "way"), [("farwest", move), ("wild", step)])
def test_takes_cover(preset, way):
    marshal, kid = sheet(zone="street", guns=4, carries=["winchester"]), sheet(zone="barn")
    kid["skills"]["athletics"] = 3
    assert choice(position(preset, zones=STREET, marshal=marshal, kid=kid)) == way("porch")


def test_passes_up_cover_that_he_could_not_shoot_from():
    marshal = sheet(zone="street", guns=4, carries=["derringer"])
    fight = position("farwest", zones=STREET, marshal=marshal, kid=sheet(zone="barn"))
    assert choice(fight) == attack("kid", "derringer")


@pytest.mark.parametrize(("scramble", "expected"), [(9, QUICK_RELOAD), (2, RELOAD)])
def test_reloads_and_never_winds_himself_to_do_it(scramble, expected):
    marshal = sheet(zone="porch", ammo=0, has_scramble=scramble)
    kid = sheet(zone="barn", has_scramble=1)
    assert choice(position("wild", zones=STREET, marshal=marshal, kid=kid)) == expected


def test_reloads_the_gun_that_holds_most():
    empty = {"ammo": {"derringer": 0, "revolver": 0}}
    marshal = sheet(zone="porch", carries=["derringer", "revolver"], start=empty)
    fight = position("farwest", zones=STREET, marshal=marshal, kid=sheet(zone="barn"))
    assert choice(fight) == RELOAD


def test_draws_his_second_gun_rather_than_reload():
    marshal = sheet(carries=["revolver", "derringer"], ammo=0, guns=2)
    assert choice(position("farwest", marshal=marshal)) == attack("kid", "derringer")


@pytest.mark.parametrize("preset", PRESETS)
def test_closes_in_with_a_knife_and_uses_it(preset):
    marshal = sheet(zone="a", carries=["knife"], weapons=4)
    fight = position(preset, zones=row(*"abcd"), marshal=marshal, kid=sheet(zone="d"))
    assert path_of(fight, "marshal", rounds=4) == ["b", "c", "d"]
    assert set(fight.each("attack", "weapon")) == {"knife"}


@pytest.mark.parametrize("preset", ["farwest", "wild"])
def test_goes_in_after_an_enemy_who_is_dug_in(preset):
    marshal, kid = sheet(zone="barn", guns=2), sheet(zone="porch", athletics=2)
    fight = position(preset, zones=STREET, marshal=marshal, kid=kid)
    assert path_of(fight, "marshal", rounds=4) == ["street", "porch"]


def test_rushes_cover_rather_than_shoot_from_the_open():
    zones = row("street", "barn", barn=1)
    fight = position("wild", zones=zones, marshal=sheet(guns=2), kid=sheet(zone="barn"))
    assert choice(fight) == step("barn")


def test_stays_put_when_closer_is_no_better():
    marshal, kid = sheet(carries=["winchester"], guns=0, fists=-2), sheet(zone="b", athletics=2)
    fight = position("farwest", zones=row("a", "b"), marshal=marshal, kid=kid)
    assert choice(fight).kind != "move"


def test_loses_patience_with_a_long_exchange_of_middling_shots():
    marshal, kid = sheet(zone="a", guns=6), sheet(zone="b", blood=1000)
    fight = position("wild", zones=row("a", "b", a=1, b=1), marshal=marshal, kid=kid)
    assert path_of(fight, "marshal", rounds=12) == []
    assert path_of(fight, "marshal", rounds=15) == ["b"]


@pytest.mark.parametrize("seed", range(5))
def test_hunts_a_hider_without_doubling_back(seed):
    marshal, kid = sheet(zone="a"), sheet(zone="f", unseen=True)
    setting = {"rules": {"max_unseen": 99}, "zones": row(*"abcdef")}
    fight = position("farwest", seed, **setting, marshal=marshal, kid=kid)
    assert path_of(fight, "marshal", rounds=5) == list("bcdef")
    assert fight.story("seen") == ["kid seen"]


def test_waits_for_an_enemy_who_has_yet_to_arrive():
    fight = position("farwest", zones=STREET, marshal=sheet(), kid=sheet(zone="barn", arrives=3))
    assert choice(fight) == DEFEND


def blaster(**facts):
    return sheet(carries=["dynamite", "derringer"], athletics=4, guns=2, **facts)


@pytest.mark.parametrize(("friend_at", "throws"), [("a", True), ("b", False)])
def test_spares_his_friends_the_dynamite(friend_at, throws):
    gang = {"kid": sheet(zone="b"), "boss": sheet(zone="b")}
    law = {"marshal": blaster(), "deputy": sheet(zone=friend_at)}
    fight = position("farwest", zones=row("a", "b"), **law, **gang)
    assert (choice(fight) == throw("b", 2)) == throws
    assert throws or choice(fight).kind != "throw"


def test_spares_himself_the_dynamite():
    fight = position("farwest", marshal=blaster(), kid=sheet(), boss=sheet())
    assert choice(fight).kind == "attack"


@pytest.mark.parametrize(("deputy_does", "charges"), [(DEFEND, True), (throw("b"), False)])
def test_does_not_charge_into_a_friends_dynamite(deputy_does, charges):
    law = {"marshal": sheet(carries=["knife"]), "deputy": blaster()}
    fight = position("staircase", zones=row("a", "b"), **law, kid=sheet(zone="b"))
    fight.play(kid=DEFEND, deputy=deputy_does)
    assert (choice(fight) == move("b")) == charges


def test_sprays_a_crowd():
    gang = {name: sheet(zone="b") for name in ("kid", "boss", "rustler")}
    marshal = sheet(carries=["gatling"], guns=3)
    assert choice(position("farwest", zones=row("a", "b"), marshal=marshal, **gang)) == spray("b")


@pytest.mark.parametrize("preset", PRESETS)
def test_heads_for_the_exit_when_escape_is_his_goal(preset):
    marshal = sheet(zone="b", goal="escape", guns=8)
    fight = position(preset, zones=row(*"abcd", exits="d"), marshal=marshal, kid=sheet(zone="a"))
    assert path_of(fight, "marshal", rounds=3) == ["c", "d"]
    assert fight.outcome == ("law", "escaped")


def test_never_flees_without_that_goal():
    fight = position("farwest", zones=row("a", exits="a"), marshal=sheet(marked=[1, 2, 3, 4, 5]))
    assert FLEE in fight.request.options
    assert choice(fight) == attack("kid")


def test_covers_a_friend_who_is_caught_in_the_open():
    cast = {
        "deputy": sheet(zone="porch", guns=4),
        "rustler": sheet(zone="barn"),
        "sheriff": sheet(zone="street"),
    }
    fight = position("staircase", zones=STREET, **cast)
    fight.play(sheriff=move("porch"), rustler=attack("sheriff"))
    assert choice(fight, "deputy") == cover("sheriff")


def test_bandages_himself_before_he_bleeds_to_death():
    marshal = sheet(start={"bleeding": True, "blood": 1})
    assert choice(position("wild", marshal=marshal)) == BANDAGE


def test_frightens_one_whom_he_cannot_hit():
    fight = position("farwest", marshal=sheet(intimidation=2), kid=sheet(athletics=8))
    assert choice(fight) == intimidate("kid")


@pytest.mark.parametrize(("honor", "last_beat"), [(0, SHOOT), (1, WAIT)])
def test_only_honor_keeps_him_from_shooting_a_holstered_man(honor, last_beat):
    marshal = sheet(honor=honor, pointing={"target": "kid"})
    fight = position("wild", rules={"max_beats": 1}, opening="standoff", marshal=marshal)
    assert gunslinger(fight.game.pending[0]) == last_beat


@pytest.mark.parametrize("opening", [None, "standoff"])
def test_file_order_does_not_pick_his_enemy_among_three_sides(opening):
    cast = {"marshal": sheet(guns=8), "kid": sheet(), "drifter": sheet()}
    fights = [position("staircase", seed, opening=opening, **cast) for seed in range(20)]
    if opening is None:
        fights = [fight.play(drifter=DEFEND, kid=DEFEND) for fight in fights]
    chosen = {gunslinger(fight.game.pending[0]) for fight in fights}
    assert {each.target for each in chosen} == {"kid", "drifter"}
    assert opening is None or point("kid", shots=2) in chosen


def test_two_knives_on_a_ring_of_zones_meet():
    cast = {"marshal": sheet(carries=["knife"]), "kid": sheet(carries=["knife"], zone="z3")}
    fight = position("staircase", zones=ring(6), **cast)
    play_out(fight.game, gunslinger)
    assert fight.outcome[1] != "max_rounds"


def random_fight(rng):
    zones = ring(rng.randint(3, 8))
    for zone in zones:
        zone["cover"] = rng.randint(0, 2)
    arms = ["knife", "sabre", "revolver", "derringer", "shotgun", "winchester", "dynamite"]
    combatants = [
        {
            "name": f"gun {number}",
            "side": "ab"[number % 2],
            "zone": rng.choice(zones)["name"],
            "weapons": rng.sample(arms, rng.randint(1, 2)),
            "skills": {"guns": rng.randint(2, 4), "weapons": 3, "fists": 2, "athletics": 1},
            "stats": {"scramble": rng.randint(0, 4), "stress_boxes": 3, "consequence_slots": 1},
            "unseen": rng.random() < 0.2,
        }
        for number in range(rng.randint(2, 4))
    ]
    rules = {"preset": rng.choice(list(PRESETS))}
    return parse_scenario({"rules": rules, "zones": zones, "combatants": combatants})


def test_gunslingers_never_reach_a_stalemate():
    for seed in range(200):
        game = Game.start(random_fight(Random(seed)), seed)
        play_out(game, gunslinger)
        assert game.result(seed, {}).reason != "max_rounds", seed


@pytest.mark.parametrize("preset", PRESETS)
def test_scores_85_percent_against_random_from_both_seats(preset):
    arena, scores = open_scenario("arena-3v3", {"rules.preset": preset}), []
    for mine, theirs in [("north", "south"), ("south", "north")]:
        with line_up(arena, {mine: "gunslinger", theirs: "random"}) as lineup:
            for seed in range(50):
                winner = run_in_bulk(Encounter(arena, seed, lineup, Terms(strict=True))).winner
                scores.append({mine: 1, theirs: 0, None: 0.5}[winner])
    assert sum(scores) / len(scores) >= 0.85


@pytest.mark.parametrize(
    ("coming", "cover", "leaves"),
    [(spray("a"), 0, True), (spray("a"), 2, False), (throw("a"), 2, True), (DEFEND, 0, False)],
)
def test_leaves_a_zone_that_is_about_to_be_swept(coming, cover, leaves):
    kid = sheet(zone="b", carries=["gatling", "dynamite"])
    fight = position(
        "staircase", zones=row("c", "a", "b", a=cover), marshal=sheet(zone="a", guns=4), kid=kid
    )
    fight.play(kid=coming)
    assert (choice(fight).kind == "move") == leaves
