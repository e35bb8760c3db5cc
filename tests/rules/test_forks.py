"""Forks: the fight rebuilt from a view, to play ahead in."""

from random import Random

import pytest

from sixgun.engine import Game
from sixgun.engine.loading.scenario import parse_scenario
from support.brawls import RULESETS, any_legal, brawl, label, play_out
from support.choices import (
    DEFEND,
    EXTRA_SHOT,
    QUICK_RELOAD,
    RELOAD,
    STEADY,
    attack,
    cover,
    move,
    sneak,
    step,
)
from support.table import row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", porch=1)
ALL_RULES = pytest.mark.parametrize("rules", RULESETS, ids=label)
FLOWS = pytest.mark.parametrize("flow", ["turns", "interrupts"])


def counterpart(fork, request):
    return next(each for each in fork.pending if each.actor == request.actor)


def events_of(game, name):
    return [event for event in game.events if event.event == name]


def random_game(rules, seed):
    return Game.start(parse_scenario(brawl(Random(f"{rules}{seed}"), rules)), seed)


@ALL_RULES
def test_at_any_turn_a_fork_asks_the_same_question_and_plays_to_an_end(rules):
    rng = Random(0)
    forked = []

    def decide(request):
        if request.kind == "turn":
            fork = request.fork(rng)
            twin = counterpart(fork, request)
            assert (twin.options, twin.default) == (request.options, request.default)
            assert twin.view == request.view
            forked.append(fork)
        return any_legal(request)

    for seed in range(6):
        play_out(random_game(rules, seed), decide)
    for fork in rng.sample(forked, 10):
        assert play_out(fork).round <= 12


@ALL_RULES
def test_playing_ahead_leaves_the_real_fight_alone(rules):
    def look_ahead(request):
        if request.kind == "turn" and request.view.round < 3:
            play_out(request.fork(Random(0)))
        return any_legal(request)

    undisturbed = play_out(random_game(rules, 1))
    assert play_out(random_game(rules, 1), look_ahead).events == undisturbed.events


@FLOWS
def test_a_fork_in_mid_turn_keeps_what_was_bought(flow):
    marshal, kid = sheet(ammo=0, unseen=True), sheet(zone="alley", blood=99, ammo=0)
    fight = table("wild", rules={"flow": flow}, zones=TOWN, marshal=marshal, kid=kid)
    if flow == "interrupts":
        fight.play(kid=RELOAD)
    fight.play(marshal=[step("porch"), QUICK_RELOAD, STEADY, EXTRA_SHOT])
    fork = fight.request.fork(Random(0))
    assert fork.pending[0].options == fight.request.options
    fork.answer([attack("kid")])
    marshal = fork.combatants()[0]
    assert (marshal.zone, marshal.ammo["revolver"], marshal.scramble) == ("porch", 4, 60 - 9)
    assert [each.roll.modifier for each in events_of(fork, "attack")] == [1 + 2 - 1] * 2


def test_a_fork_carries_out_what_was_declared_before_it():
    cast = {"deputy": sheet(), "marshal": sheet(blood=99), "kid": sheet(blood=99)}
    fight = table("wild", rules={"flow": "interrupts"}, zones=TOWN, **cast)
    fork = fight.play(kid=attack("marshal"), marshal=move("porch")).request.fork(Random(0))
    fork.answer([cover("marshal")])
    shots = [(each.actor, each.roll.modifier) for each in events_of(fork, "attack")]
    assert shots == [("deputy", -1), ("kid", -2 - 1)]


def test_under_turns_a_fork_does_not_repeat_the_turns_already_taken():
    fight = table("wild", d6=[1]).play(marshal=attack("kid"))
    fork = fight.request.fork(Random(0))
    fork.answer([DEFEND])
    assert (events_of(fork, "attack"), fork.round, fork.pending[0].actor) == ([], 2, "marshal")


@pytest.mark.parametrize(
    ("preset", "script"),
    [("wild", {"d6": [6]}), ("farwest", {"fudge": [4]}), ("staircase", {"cards": "K"})],
)
def test_a_fork_knows_nothing_of_the_dice_or_cards_to_come(preset, script):
    def first_rolls(fight):
        rolls = []
        for seed in range(20):
            fork = fight.request.fork(Random(seed))
            fork.answer([attack("kid")])
            rolls.append(events_of(fork, "attack")[0].roll.dice)
        return rolls

    loaded = first_rolls(table(preset, rules={"flow": "turns"}, seed=1, **script))
    assert loaded == first_rolls(table(preset, rules={"flow": "turns"}, seed=2))
    assert len(set(loaded)) > 3


def test_by_default_a_forks_dice_are_not_the_fights_own():
    matches = 0
    for seed in range(120):
        fight = table("wild", seed=seed)
        fork = fight.request.fork()
        fork.answer([attack("kid")])
        (real,) = fight.play(marshal=attack("kid")).each("attack", "roll")
        matches += real.dice == events_of(fork, "attack")[0].roll.dice
    assert 8 <= matches <= 32  # One in six, give or take three standard deviations.


def test_a_fork_draws_only_cards_that_are_still_in_the_deck():
    fight = table("staircase", marshal=sheet(jokers=2), in_order=False, cards="K K K K")
    fight.play(marshal=DEFEND, kid=DEFEND)
    for seed in range(5):
        fork = fight.game.pending[0].fork(Random(seed))
        while fork.round < 2 + 25:
            fork.answer([DEFEND] * len(fork.pending))
        cards = [event.card for event in events_of(fork, "card_dealt")]
        assert (len(cards), {"K", "joker"} & set(cards[:48])) == (50, set())


@pytest.mark.parametrize("secret", [{"unseen": True}, {"arrives": 2}])
def test_a_fork_guesses_where_a_lost_enemy_is_and_the_truth_makes_no_difference(secret):
    def guesses(zone):
        request = table("wild", zones=TOWN, kid=sheet(zone=zone, **secret)).request
        kids = [request.fork(Random(seed)).combatants()[1] for seed in range(20)]
        return [kid.zone or kid.secrets.entry for kid in kids]

    assert guesses("porch") == guesses("alley")
    assert set(guesses("porch")) == {"porch", "saloon", "alley"}


def test_in_a_fork_one_who_has_crawled_away_is_where_he_was_last_seen():
    fight = table("wild", zones=TOWN, kid=sheet(zone="porch"), marshal=sheet(), fudge=[0, 0])
    fork = fight.play(kid=sneak("saloon")).request.fork(Random(0))
    assert {each.name: each.zone for each in fork.combatants()}["kid"] == "porch"


def test_only_a_turn_can_be_forked():
    with pytest.raises(ValueError, match="only a turn"):
        table(opening="duel").request.fork()
