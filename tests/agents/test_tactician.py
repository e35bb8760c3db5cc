"""The tactician, from set positions and in small seeded matches."""

from random import Random

import pytest

from sixgun.agents.baselines import idle
from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.tactician import advise, tactician
from sixgun.engine import Game, Option
from sixgun.engine.game import notes_on
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from support.brawls import COMBINATIONS, any_legal, brawl, label, play_out
from support.choices import attack, cover, move, step, throw
from support.matches import posses, score
from support.table import mook, position, row, sheet, table

DEFEND = Option("defend")


def at(preset, **setting):
    return table(preset, seed=1, **setting)


def choice(fight):
    return tactician(fight.request)


def to_the_end(document, law=tactician, outlaws=tactician):
    game = Game.start(parse_scenario(document), 1)
    return play_out(game, lambda each: (law if each.view.me.side == "law" else outlaws)(each))


@pytest.mark.parametrize("preset", ["farwest", "wild"])
def test_he_finishes_the_man_nearest_to_falling(preset):
    hurt = sheet(guns=2, consequence_slots=0, marked=[2, 3, 4, 5], start={"blood": 2})
    fight = at(
        preset,
        marshal=sheet(guns=3, has_scramble=1),
        kid=sheet(guns=2, has_scramble=0),
        rustler=hurt | {"start": hurt["start"] | {"scramble": 0}},
    ).play()
    option, reason = advise(fight.request)
    assert option.target == "rustler"
    assert "to take him out" in reason


def test_between_two_as_frail_he_shoots_the_more_dangerous():
    fight = at("farwest", marshal=sheet(guns=3), kid=sheet(guns=0), boss=sheet(guns=5))
    option, reason = advise(fight.request)
    assert option == attack("boss")
    assert "the most dangerous" in reason


def test_he_interrupts_the_man_who_breaks_cover():
    dug_in = sheet(guns=2, zone="barn")
    zones = row("porch", "barn", "loft", barn=2, loft=2, porch=2)
    fight = at("staircase", zones=zones, marshal=sheet(guns=2), kid=dug_in, rustler=dug_in)
    fight.play(rustler=move("loft"), kid=attack("marshal"))
    assert choice(fight) == attack("rustler")


def test_he_leaves_a_man_whom_his_friends_will_surely_drop():
    ace = sheet(guns=8)
    fight = at("staircase", marshal=ace, deputy=ace, kid=mook(), rustler=sheet())
    fight.play(rustler=DEFEND, kid=attack("marshal", "fists"))
    fight.play(deputy=attack("kid"))
    assert choice(fight) == attack("rustler")


def test_he_covers_a_friend_in_danger():
    friend = sheet(guns=4, stress_boxes=2, consequence_slots=0)
    fight = at(
        "frontier",
        marshal=sheet(guns=1, has_scramble=3),
        kid=sheet(guns=1, has_scramble=2),
        deputy=friend | {"start": {"scramble": 1}},
    )
    fight.play(deputy=attack("kid"), kid=attack("deputy"))
    option, reason = advise(fight.request)
    assert option == cover("deputy")
    assert "gives the attack on deputy -2" in reason


def test_friends_who_choose_together_share_out_the_enemy():
    cast = {"marshal": sheet(guns=8, count=3), "kid": mook(count=3)}
    fight = at("staircase", in_order=False, cards="2 9", **cast)
    assert len({tactician(request).target for request in fight.game.pending}) == 3


def test_shot_at_by_three_he_lets_a_better_gun_answer():
    gang = dict.fromkeys(["kid", "rustler", "boss"], sheet(guns=2))
    law = {"deputy": sheet(guns=6, carries=["gatling"]), "marshal": sheet(guns=-2, fists=-2)}
    fight = at("staircase", rules={"full_defence_bonus": 5}, **law, **gang)
    fight.play(**dict.fromkeys(gang, attack("marshal")))
    assert choice(fight) == DEFEND


def test_alone_he_shoots_back_however_outmatched():
    fight = at("staircase", marshal=sheet(guns=0, fists=-2), kid=sheet(guns=6))
    assert choice(fight.play(kid=attack("marshal"))) == attack("kid")


def test_he_steps_into_cover_and_still_fires():
    zones = row("wall", "street", "yard", wall=2)
    marshal = sheet(guns=4, zone="street", has_scramble=3, carries=["winchester"], blood=20)
    kid = sheet(guns=4, zone="yard", has_scramble=1, carries=["winchester"], blood=20)
    fight = at("wild", zones=zones, marshal=marshal, kid=kid)
    assert choice(fight) == step("wall")
    assert choice(fight.play(marshal=choice(fight))).kind == "attack"


def test_he_spends_spare_scramble_but_is_not_winded_for_little():
    def with_purse(scramble):
        marshal = sheet(guns=2, has_scramble=scramble, scramble=-3)
        return choice(at("wild", marshal=marshal, kid=sheet(has_scramble=1, blood=30))).kind

    assert with_purse(9) in ("steady", "extra_shot")
    assert with_purse(2) == "attack"


def test_an_empty_gun_is_reloaded_and_quickly_if_he_can():
    def with_purse(scramble):
        marshal, kid = sheet(guns=3, ammo=0, has_scramble=scramble), sheet(zone="b", has_scramble=0)
        return choice(at("wild", zones=row("a", "b"), marshal=marshal, kid=kid).play()).kind

    assert (with_purse(1), with_purse(4)) == ("reload", "quick_reload")


@pytest.mark.parametrize(("deputy_at", "kind"), [("street", "throw"), ("barn", "attack")])
def test_dynamite_is_for_a_crowd_with_no_friend_in_it(deputy_at, kind):
    marshal = sheet(guns=2, athletics=1, carries=["revolver", "dynamite"])
    gang = {"kid": sheet(zone="barn"), "rustler": sheet(zone="barn")}
    friend = mook(guns=5, zone=deputy_at)
    fight = at("farwest", zones=row("street", "barn"), marshal=marshal, deputy=friend, **gang)
    assert choice(fight).kind == kind


def test_he_keeps_out_of_a_blast_that_has_been_declared():
    zones = row("street", "barn")
    blaster = sheet(athletics=6, carries=["revolver", "dynamite"])
    fencer = sheet(weapons=1, carries=["knife"], endurance=2)
    kid = sheet(zone="barn", endurance=9)
    fight = at("staircase", zones=zones, marshal=fencer, deputy=blaster, kid=kid)
    fight.play(kid=DEFEND, deputy=throw("barn", 2))
    assert choice(fight).kind != "move"


def test_he_bandages_a_wound_that_would_drop_him_this_round():
    marshal = sheet(start={"blood": 1, "bleeding": True}, has_scramble=1)
    fight = at("wild", marshal=marshal, kid=sheet(has_scramble=0)).play()
    assert choice(fight).kind == "bandage"


@pytest.mark.parametrize(
    ("dice", "defence", "effect"), [(0, 0, "bonus"), (-4, -1, "reroll"), (0, 4, "")]
)
def test_fate_goes_on_a_roll_that_it_can_turn(dice, defence, effect):
    marshal = sheet(fate_points=1, aspects=["Dead eye"])
    fight = at("farwest", marshal=marshal, kid=mook(), fudge=[dice, defence]).play()
    fight.answer([attack("kid")])
    assert choice(fight).effect == effect


def test_fate_saves_him_from_being_taken_out():
    kid = mook(fate_points=2, aspects=["Lucky", "Quick"])
    fight = at("farwest", marshal=sheet(), kid=kid, fudge=[4, 1]).play()
    fight.answer([attack("kid")])
    while fight.request.kind == "invoke":
        fight.answer([choice(fight)])
    assert fight["kid"].standing


@pytest.mark.parametrize(("stress", "taken"), [(2, ()), (6, ("mild",))])
def test_he_takes_a_consequence_only_when_it_pays(stress, taken):
    fight = at("farwest", marshal=sheet(guns=stress), kid=sheet(), fudge=[0, 0])
    fight.answer([attack("kid")])
    assert choice(fight).consequences == taken


@pytest.mark.parametrize(("target", "kind"), [("kid", "pass"), ("boss", "play")])
def test_a_banked_joker_is_kept_for_the_toughest(target, kind):
    cast = {"marshal": sheet(jokers=1), "kid": sheet(endurance=2), "boss": sheet(endurance=9)}
    fight = at("staircase", cards="10", **cast).play(boss=DEFEND, kid=DEFEND)
    fight.answer([attack(target)])
    assert choice(fight).kind == kind


@pytest.mark.parametrize(("guns", "kind"), [(5, "accept"), (-2, "refuse")])
def test_he_accepts_only_a_fair_duel(guns, kind):
    fight = at("wild", opening="duel", marshal=sheet(guns=3), kid=sheet(guns=guns))
    assert choice(fight).kind == kind


def test_in_a_standoff_he_draws_and_then_fires():
    fight = at("wild", opening="standoff", marshal=sheet(), kid=sheet())
    for kind in ("point", "shoot"):
        mine, his = fight.game.pending
        assert tactician(mine).kind == kind
        fight.answer([tactician(mine), his.default])


@pytest.mark.parametrize(("intimidation", "kind"), [(4, "call"), (0, "pass")])
def test_he_calls_for_a_step_that_favours_him(intimidation, kind):
    cast = {"marshal": sheet(intimidation=intimidation), "kid": sheet(intimidation=2)}
    fight = at("farwest", opening="showdown", in_order=False, **cast)
    assert tactician(fight.game.pending[0]).kind == kind


@pytest.mark.parametrize("preset", PRESETS)
def test_a_runner_makes_for_the_exit(preset):
    zones = row("cell", "yard", "gate", exits=["gate"])
    game = to_the_end(position(preset, zones=zones, marshal=sheet(goal="escape")), outlaws=idle)
    assert game.result(0, {}).reason == "escaped"


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("weapon", ["sabre", "derringer", "winchester"])
def test_two_dug_in_far_apart_come_to_blows(preset, weapon):
    zones = row(*"abcdefghijkl", a=2, l=2)
    ends = {"marshal": "a", "kid": "l"}
    cast = {
        name: sheet(zone=zone, carries=[weapon], guns=3, weapons=3) for name, zone in ends.items()
    }
    assert to_the_end(position(preset, zones=zones, **cast)).result(0, {}).reason != "max_rounds"


def test_he_goes_looking_for_a_man_who_can_hide_for_ever():
    cast = {"marshal": sheet(guns=8), "kid": mook(zone="e", unseen=True)}
    document = position("wild", rules={"max_unseen": 1000}, zones=row(*"abcde"), **cast)
    assert to_the_end(document, outlaws=idle).winner == "law"


def test_three_sides_fight_it_out():
    cast = {name: sheet(guns=3) for name in ("marshal", "kid", "drifter")}
    assert to_the_end(position("wild", **cast)).winner is not None


def test_thirty_a_side_fight_it_out():
    zones = row("north", "street", "south", north=1, south=1)
    cast = {"marshal": mook(count=30, guns=2), "kid": mook(count=30, guns=2, zone="south")}
    game = to_the_end(position("frontier", zones=zones, **cast))
    assert game.winner is not None
    assert game.round < 10


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS, ids=label)
def test_his_advice_is_legal_and_short_and_leaves_no_trace(rules, opening):
    for seed in range(2):
        scenario = parse_scenario(brawl(Random(f"{rules}{opening}{seed}"), rules, opening))
        game = Game.start(scenario, seed, keep_notes=True)
        while game.pending:
            states = [request.rng.getstate() for request in game.pending]
            advice = [advise(request) for request in game.pending]
            assert states == [request.rng.getstate() for request in game.pending]
            assert not any(map(notes_on, game.pending))
            for request, (option, reason) in zip(game.pending, advice, strict=True):
                assert option in request.options
                assert 0 < len(reason) < 160
                assert tactician(request) == option
            for index, (_, reason) in enumerate(advice):
                assert notes_on(game.pending[index])[0] == reason
            game.answer([any_legal(request) for request in game.pending])


@pytest.mark.parametrize("preset", PRESETS)
def test_he_beats_the_gunslinger(preset):
    assert score(posses(preset), tactician, gunslinger, pairs=50) > 0.55
