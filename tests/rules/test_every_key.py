"""Every key of `[rules]` takes effect, is documented, and can't make a fight endless."""

import re
from pathlib import Path
from random import Random
from typing import get_type_hints

import msgspec
import pytest

from sixgun.engine import Game, InputError
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import Rules
from support import choices as c
from support.brawls import COMBINATIONS, brawl, play_out
from support.table import mook, position, row, sheet, table

TOWN = row("street", "porch", "saloon", "alley")
FIELDS = {
    name: msgspec.inspect.type_info(kind)
    for name, kind in get_type_hints(Rules, include_extras=True).items()
}
RANGES = {
    name: (kind.ge, kind.le)
    for name, kind in FIELDS.items()
    if isinstance(kind, msgspec.inspect.IntType)
}
SHOT = c.attack("kid")
TRIALS = {}


def trial(**changes):
    """Each key maps to (a new value, what the function gives by default, what it gives then)."""

    def register(function):
        TRIALS.update({key: (function, *expected) for key, expected in changes.items()})
        return function

    return register


def wild(rules, **setting):
    return table("wild", rules=rules, zones=TOWN, seed=0, **setting)


def farwest(rules, **setting):
    return wild({"preset": "farwest", "initiative": "scramble"} | rules, **setting)


@trial(preset=("staircase", "pools", "endurance"), harm=("stress", "pools", "stress"))
def harm(rules):
    (blow,) = wild(rules | {"flow": "turns"}).play(marshal=SHOT).events("attack")
    return "stress" if blow.defence else "endurance" if blow.card else "pools"


@trial(initiative=("cards", 0, 2))
def cards_dealt(rules):
    return len(wild(rules).events("card_dealt"))


@trial(flow=("interrupts", "marshal", "kid"))
def first_to_choose(rules):
    return wild(rules).request.actor


@trial(max_rounds=(3, 50, 3))
def rounds_of_idling(rules):
    return play_out(wild(rules).game, lambda request: request.default).round


@trial(max_beats=(2, 6, 2))
def beats_of_waiting(rules):
    fight = wild(rules, opening="standoff")
    play_out(fight.game, lambda request: request.default)
    return len(fight.events("beat_started"))


@trial(armour_penalty=(-3, 7, 5), drink_penalty=(0, 7, 9), cocaine_bonus=(5, 7, 16))
def scramble_rolled(rules):
    marshal = sheet(armour=1, drinks=2, cocaine=3)
    return wild(rules, marshal=marshal, in_order=False, d6=[4])["marshal"].scramble


@trial(
    step_cost=(5, 51, 48),
    quick_reload_cost=(4, 51, 49),
    steady_cost=(1, 51, 52),
    extra_shot_cost=(9, 51, 45),
)
def scramble_left(rules):
    extras = [c.step("porch"), c.QUICK_RELOAD, c.STEADY, c.EXTRA_SHOT]
    return wild(rules, marshal=sheet(ammo=0)).play(marshal=extras)["marshal"].scramble


@trial(max_steady=(5, 2, 5))
def steadies_allowed(rules):
    fight = wild(rules)
    while fight.offered("steady"):
        fight.play(marshal=c.STEADY)
    return len(fight.events("scramble_spent"))


@trial(max_extras=(3, 20, 3))
def steps_allowed(rules):
    fight = wild(rules)
    while steps := fight.offered("step"):
        fight.play(marshal=steps[0])
    return len(fight.events("scramble_spent"))


@trial(fallen_act=(True, 1, 2))
def sticks_thrown_by_one_whom_the_first_fells(rules):
    fight = wild(rules, marshal=mook(carries=["dynamite"]), d6=[6, 1])
    return len(fight.play(marshal=c.throw("street", sticks=2)).events("thrown"))


@trial(beaten_can_win=(True, None, "law"))
def winner_when_the_beaten_escape(rules):
    cast = {"deputy": sheet(), "marshal": sheet(goal="escape"), "kid": sheet(), "drifter": sheet()}
    objectives = {"objectives": [{"side": "law", "kind": "protect", "who": "deputy"}]}
    zones = row("street", exits=["street"])
    fight = table("wild", rules=rules, zones=zones, set_piece=objectives, **cast)
    return fight.play(deputy=c.SURRENDER).game.winner


@trial(winded_endurance=(3, 4, 2))
def endurance_when_winded(rules):
    return wild(rules | {"harm": "endurance"}, kid=sheet(has_scramble=0))["kid"].endurance


@trial(
    steady_bonus=(3, 0, 2),
    ambush_bonus=(5, 0, 3),
    volley_penalty=(-4, 0, -3),
    full_defence_bonus=(1, 0, 1),
)
def modifier_on_a_volley(rules):
    fight = wild(rules, kid=sheet(zone="porch"), marshal=sheet(unseen=True))
    return fight.play(kid=c.DEFEND, marshal=[c.STEADY, c.attack("kid", shots=2)]).modifiers[0]


@trial(covering_fire_penalty=(0, [-1, -2], [0, -2]), suppressed_penalty=(-5, [-1, -2], [-1, -5]))
def modifiers_under_covering_fire(rules):
    fight = wild(rules | {"flow": "interrupts"}, deputy=sheet(), marshal=sheet(ammo=0))
    return fight.play(
        kid=c.attack("marshal"), marshal=c.RELOAD, deputy=c.cover("marshal")
    ).modifiers


@trial(max_unseen=(5, 3, 5))
def rounds_unseen(rules):
    fight = wild(rules, kid=sheet(zone="porch", unseen=True))
    while not fight.events("seen"):
        fight.play(marshal=c.DEFEND, kid=c.DEFEND)
    return fight.game.round - 1


@trial(
    attack_edge=(3, 7, 10),
    weapon_stress=(True, 7, 9),
    invoke_bonus=(5, 7, 10),
    mild_reduction=(3, 7, 6),
    major_reduction=(1, 7, 10),
    severe_reduction=(10, 7, 3),
)
def box_marked(rules):
    perks = [{"name": "Butcher", "roll": "attack", "bonus": 17}]
    marshal = sheet(carries=["sabre"], fate_points=1, aspects=["Lucky"], perks=perks)
    fight = farwest(rules, marshal=marshal, kid=sheet(stress_boxes=20), fudge=[0, 0])
    blow = [c.attack("kid", "sabre"), c.invoke("Lucky")]
    return fight.play(marshal=blow, kid=c.absorb("mild", "major", "severe"))["kid"].health[0]


@trial(spin_threshold=(4, 1, 0), spin_bonus=(3, 1, 3))
def modifier_after_a_defence_won_by_four(rules):
    return farwest(rules, fudge=[0, 4]).play(marshal=SHOT, kid=c.attack("marshal")).modifiers[1]


@trial(intimidate_range=(3, [], ["intimidate"]), rattle_range=(3, [], ["maneuver"]))
def tricks_from_three_zones_off(rules):
    fight = farwest(rules, kid=sheet(zone="alley"))
    return [option.kind for option in fight.offered("intimidate", "maneuver")]


@trial(shot_target=(4, 8, 7))
def blood_after_a_four(rules):
    return wild(rules, d6=[4, 1]).play(marshal=SHOT)["kid"].blood


@trial(bleed_damage=(3, 7, 5))
def blood_after_bleeding(rules):
    fight = wild(rules, kid=sheet(start={"bleeding": True}))
    return fight.play(marshal=c.DEFEND, kid=c.DEFEND)["kid"].blood


@trial(
    card_target=(9, [1, 2], [0, 2]),
    picture_value=(7, [1, 2], [1, 0]),
    number_damage=(2, [1, 2], [2, 2]),
    picture_damage=(3, [1, 2], [1, 3]),
)
def damage_of_an_eight_and_a_king(rules):
    fight = wild(rules | {"harm": "endurance"}, cards="8 K").play(marshal=[c.EXTRA_SHOT, SHOT])
    return fight.each("attack", "damage")


@trial(first_shot_bonus=(4, (0, 1), (4, 1)), first_shot_filth=(3, (0, 1), (0, 3)))
def modifier_and_filth_of_a_first_shot(rules):
    fight = wild(rules, opening="standoff", marshal=sheet(pointing={"target": "kid"}))
    return fight.play(marshal=c.SHOOT, kid=c.WAIT).modifiers[0], fight["marshal"].stats.filth


@trial(charge_blow=(True, 0, 1))
def blows_in_a_charge(rules):
    fight = wild(rules, marshal=sheet(carries=[]), kid=sheet(zone="porch"))
    return len(fight.play(marshal=c.move("porch")).events("attack"))


@trial(watch=(False, 3, 0))
def zones_to_watch(rules):
    return len(wild(rules).offered("watch"))


@trial(swing=(False, [0, -1], [0]), swing_penalty=(-3, [0, -1], [0, -3]))
def modifiers_of_two_who_go_for_one(rules):
    cast = {"marshal": sheet(), "deputy": sheet(), "kid": mook(), "boss": sheet()}
    fight = wild(rules | {"flow": "interrupts"}, **cast, d6=[6])
    away = c.move("porch")
    return fight.play(boss=away, kid=away, deputy=SHOT, marshal=SHOT).modifiers


@trial(blast_bonus=(5, [3, 3], [5, 5]))
def modifiers_of_a_blast(rules):
    trigger = {"when": {"round": 1}, "blast": "dynamite", "zone": "street"}
    return wild(rules, set_piece={"triggers": [trigger]}).modifiers


@trial(many_knocks_out=(False, ["knocked_out"], ["out_of_action"]))
def what_a_joker_does(rules):
    fight = wild(rules | {"harm": "endurance"}, cards="joker").play(marshal=SHOT)
    return fight.each("taken_out", "how")


@trial(duel_honor=(4, [1, -1], [4, -1]), refusal_honor=(-3, [1, -1], [1, -3]))
def honor_for_each_reply(rules):
    fights = [wild(rules, opening="duel").play(kid=reply) for reply in (c.ACCEPT, c.REFUSE)]
    return [fight["kid"].stats.honor for fight in fights]


@trial(staredown_resolve_bonus=(5, 2, 5))
def modifier_on_resolve(rules):
    fight = farwest(rules, opening="showdown").play(kid=[c.call("staredown"), c.stare("resolve")])
    return fight.each("showdown_step", "rolls")[0][1].modifier


@pytest.mark.parametrize("key", TRIALS)
def test_a_key_takes_effect(key):
    observe, value, by_default, when_set = TRIALS[key]
    assert (observe({}), observe({key: value})) == (by_default, when_set)


def test_no_key_is_without_a_trial():
    between_fights = {"major_days", "severe_days"}  # Tried on a trail, in tests/arena.
    assert set(TRIALS) | between_fights == set(Rules.__struct_fields__)


@pytest.mark.parametrize("key", RANGES)
def test_a_number_out_of_its_range_is_refused(key):
    low, high = RANGES[key]
    for value in (low - 1, high + 1):
        with pytest.raises(InputError, match=key):
            parse_scenario(position(rules={key: value}))


def test_no_extreme_setting_makes_a_fight_endless():
    rng = Random(0)
    settings = [{key: value} for key in RANGES for value in RANGES[key]]
    settings += [{key: RANGES[key][end] for key in RANGES} for end in (0, 1) for _ in range(60)]
    settings += [{key: rng.choice(RANGES[key]) for key in RANGES} for _ in range(120)]
    for seed, setting in enumerate(settings):
        rules, opening = COMBINATIONS[seed % len(COMBINATIONS)]
        rounds = min(setting.get("max_rounds", 8), 8)
        document = brawl(rng, rules | setting | {"max_rounds": rounds}, opening)
        if rounds < 8:
            document.pop("objectives", None)  # Some could never be met.
        scenario = parse_scenario(document, allow_late_arrivals=True)  # A log may hold one.
        assert play_out(Game.start(scenario, seed)).round <= rounds


def test_the_longest_fight_ends_even_if_everybody_spends_all_he_can():
    def dawdle(request):
        return next((each for each in request.options if each.kind == "step"), request.default)

    rules = {"max_rounds": RANGES["max_rounds"][1], "step_cost": 1}
    idlers = play_out(wild(rules).game, lambda request: request.default)
    assert idlers.round == rules["max_rounds"]
    assert play_out(wild(rules).game, dawdle).result(0, {}).reason in ("last_standing", "all_down")


def test_the_reference_lists_every_key_with_its_default_and_range():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    keys_table = page.partition("## Every key")[2]
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \| (.+?) \|", keys_table, re.MULTILINE)
    assert [key for key, _, _ in rows] == list(Rules.__struct_fields__)
    for key, default, allowed in rows:
        assert default == str(Rules()[key]).lower()
        if key in RANGES:
            assert allowed == "{} to {}".format(*RANGES[key])
