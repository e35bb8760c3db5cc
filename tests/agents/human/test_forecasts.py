"""What a choice is said to risk, and what a hint comes to."""

from collections import Counter
from itertools import cycle

import pytest

from sixgun.agents.presentation.briefing import Briefing
from sixgun.agents.presentation.forecast import Forecast, Forecaster, Foreknowledge
from sixgun.agents.presentation.hints import hint_for
from sixgun.agents.presentation.intents import in_a_sentence
from sixgun.agents.presentation.risk_words import words_for, words_for_allies
from sixgun.agents.tactics import tactics_from_text
from sixgun.engine.events import Attack, Roll, RoundStarted
from sixgun.engine.model.set_piece import Watch
from sixgun.engine.rules.actions import EXTRAS
from support.choices import DEFEND, EXTRA_SHOT, RELOAD, attack, move, step, watch
from support.corral import game_of
from support.menus import entries_of

ZONES = [{"name": "street", "cover": 2}, {"name": "porch", "cover": 2}, {"name": "roof"}]
EFFORT = 1000
NOTHING = Foreknowledge()


def gunfight(ada, bart, preset="wild", flow="interrupts", **document):
    """Ada has one Blood, so that any hit fells her. The two numbers are their Scramble."""
    start = {"scramble": ada, "ammo": {"revolver": 3}}
    return game_of(
        {"name": "Ada", "side": "law", "stats": {"blood": 1}, "start": start},
        {"name": "Bart", "side": "gang", "zone": "roof", "start": {"scramble": bart}}
        | {"skills": {"guns": 4}, "stats": {"blood": 50}, "weapons": ["winchester"]},
        rules={"preset": preset, "flow": flow},
        zones=ZONES,
        **document,
    )


def forecast(request, *plan, bart='turn = [{ do = "attack", shots = 1 }]'):
    known = Foreknowledge({"Bart": tactics_from_text("bart", bart)})
    return Forecaster(request, known, EFFORT).of_plans([plan])[0]


def falls(forecast):
    return forecast.fell / forecast.runs


def test_a_faster_enemy_who_has_yet_to_declare_catches_her_stepping():
    game = gunfight(ada=3, bart=9)
    request = game.pending[0]
    staying, stepping = forecast(request, RELOAD), forecast(request, step("porch"))
    assert staying.attacks == Counter(shot=staying.runs)
    assert falls(stepping) > falls(staying) + 0.2
    for choices, foreseen in (([RELOAD], staying), ([step("porch"), RELOAD], stepping)):
        game = gunfight(ada=3, bart=9)
        for choice in choices:
            game.answer([choice])
        exact = game.pending[0].view.chance(attack("Ada", "winchester"))
        assert falls(foreseen) == pytest.approx(exact, abs=0.05)


def test_a_held_shot_is_counted_only_for_a_move_that_crosses_it():
    game = gunfight(ada=3, bart=9, flow="turns")
    game.answer([watch("porch", "winchester")])
    request, idle = game.pending[0], 'turn = [{ do = "defend" }]'
    exact = request.view.watch_odds(Watch("Bart", "porch", "winchester"), request.view.me).chance
    assert falls(forecast(request, move("porch"), bart=idle)) == pytest.approx(exact, abs=0.05)
    assert forecast(request, RELOAD, bart=idle).is_safe


def test_being_winded_costs_another_round_under_fire():
    game = gunfight(ada=3, bart=9)
    winded = forecast(game.pending[0], EXTRA_SHOT)
    assert winded.hurt == winded.runs
    assert winded.attacks.total() > 1.5 * winded.runs


def test_a_blast_at_the_start_of_the_next_round_is_seen_coming():
    trigger = {"when": {"round": 2}, "blast": "dynamite", "zone": "street"}
    request, idle = (
        gunfight(9, 3, triggers=[trigger], flow="turns").pending[0],
        'turn = [{ do = "defend" }]',
    )
    assert words_for(forecast(request, RELOAD, bart=idle).risk).words.startswith("1 blast coming, ")
    assert forecast(request, move("porch"), bart=idle).is_safe


def test_a_forecast_and_a_hint_repeat_and_move_no_dice():
    seen, unseen = gunfight(3, 9), gunfight(3, 9)
    request = seen.pending[0]
    forecasts = [Forecaster(request, NOTHING, EFFORT).of_options() for _ in range(2)]
    assert forecasts[0] == forecasts[1]
    assert hint_for(request, NOTHING, None) == hint_for(request, NOTHING, None)
    assert request.peek() == unseen.pending[0].peek()
    for game in (seen, unseen):
        while game.pending and game.round < 4:
            game.answer([each.options[0] for each in game.pending])
    assert seen.events == unseen.events


def test_an_ambush_is_not_given_away():
    bart = {"name": "Bart", "side": "gang", "zone": "roof", "unseen": True}
    ada = {"name": "Ada", "side": "law", "stats": {"scramble": 20}}
    request = game_of(ada, bart, zones=ZONES, rules={"preset": "wild"}).pending[0]
    assert not Forecaster(request, NOTHING, EFFORT).of_plans([(DEFEND,)])[0].is_safe
    assert (
        Forecaster(request, Foreknowledge(lurking=["Bart"]), EFFORT)
        .of_plans([(DEFEND,)])[0]
        .is_safe
    )


def test_a_great_crowd_gets_none():
    ada = {"name": "Ada", "side": "law", "stats": {"scramble": 20}}
    game = game_of(ada, {"name": "Bart", "side": "gang", "count": 30}, rules={"preset": "wild"})
    assert Forecaster(game.pending[0], NOTHING).of_options() == {}


@pytest.mark.parametrize(
    ("forecast", "words"),
    [
        (Forecast(100, Counter(shot=290), hurt=80, fell=41), "3 shots coming, 40% you fall"),
        (Forecast(20, Counter(shot=20), hurt=9, fell=7), "1 shot coming, 40% you fall"),
        (Forecast(100, Counter(blow=30), hurt=21, fell=1), "maybe 1 blow, 20% you're hurt"),
        (Forecast(100, Counter(shot=100), hurt=100, fell=100), "1 shot coming, >95% you fall"),
        (Forecast(100, lost=62), "no shots coming, 60% the fight is lost"),
    ],
)
def test_no_more_precision_is_shown_than_there_is(forecast, words):
    assert words_for(forecast.risk).words == words


def test_a_hint_is_a_whole_turn_with_its_price():
    ada = {"name": "Ada", "side": "law", "start": {"scramble": 12}}
    bart = {"name": "Bart", "side": "gang", "start": {"scramble": 1}}
    request = game_of(ada, bart, rules={"preset": "wild"}).pending[0]
    hint = hint_for(request, NOTHING, Forecaster(request, NOTHING, EFFORT))
    *extras, action = hint.plan
    cost = sum(request.view.extra_cost(each.kind) for each in extras)
    assert action.kind not in EXTRAS
    assert f"It costs {cost} of your 12 Scramble." in hint.words
    assert "% to win, with tactician playing for you" in hint.words


def test_a_hint_counts_on_what_a_known_enemy_will_do():
    ada = {"name": "Ada", "side": "law", "skills": {"guns": 0}, "start": {"scramble": 9}}
    bart = {"name": "Bart", "side": "gang", "skills": {"guns": 5}, "start": {"scramble": 1}}
    request = game_of(ada, bart, rules={"flow": "turns"}).pending[0]
    quitter = tactics_from_text("bart", 'turn = [{ do = "surrender" }]')
    assert "over 95% to win" in hint_for(request, Foreknowledge({"Bart": quitter}), None).words
    assert "over 95% to win" not in hint_for(request, NOTHING, None).words


def test_a_forecast_knows_what_an_enemy_remembers():
    """Bart shoots only if nobody has been hit lately, and Ada was hit last round."""
    bart = 'turn = [{ if = "quiet >= 1", do = "attack" }, { do = "defend" }]'
    agents = {"Bart": tactics_from_text("bart", bart)}
    game = gunfight(ada=3, bart=9)
    while game.round < 3:
        game.answer([each.default for each in game.pending])
    request, roll = game.pending[0], Roll("Bart", "guns", 6, 0, 0, 6)
    hit = Attack("Bart", "Ada", "winchester", True, 1, False, "attack", 1, roll)
    story = [RoundStarted(2), hit, RoundStarted(3)]
    for told, is_safe in ((story, True), ((), False)):
        forecaster = Forecaster(request, Foreknowledge(agents, told), EFFORT)
        assert forecaster.of_plans([(RELOAD,)])[0].is_safe == is_safe


SAFE, GRAZED = Forecast(100), Forecast(100, Counter(shot=100), hurt=60)
DEADLY = Forecast(100, Counter(shot=200), hurt=90, fell=40)


@pytest.mark.parametrize(
    ("forecasts", "brief"),
    [
        ([SAFE, SAFE], "no shots"),
        ([SAFE, GRAZED], "0-60% hurt"),
        ([GRAZED, DEADLY, SAFE], "0-40% fall"),
        ([DEADLY, DEADLY], "40% fall"),
    ],
)
def test_a_group_of_choices_shows_the_range_of_their_risks(forecasts, brief):
    zones = [{"name": "street", "links": ["porch", "roof", "yard"]}, *ZONES[1:], {"name": "yard"}]
    ada = {"name": "Ada", "side": "law", "stats": {"scramble": 20}}
    game = game_of(ada, {"name": "Bart", "side": "gang"}, rules={"preset": "wild"}, zones=zones)
    request = game.pending[0]
    moves = [option for option in request.options if option.kind == "move"]
    risks = {it: each.risk for it, each in zip(moves, cycle(forecasts))}
    (entry,) = [it for it in entries_of(request, risks) if it.label == "move to..."]
    assert entry.risk.brief == brief


@pytest.mark.parametrize(
    ("falls", "words"),
    [
        ([{"Wren": 40, "Amos": 1}], "40% Wren falls"),
        ([{"Amos": 10, "Bo": 5, "Wren": 40}], "40% Wren falls, 10% Amos falls"),
        ([{"Wren": 60}, {}], "0-60% Wren falls"),
        ([{}], ""),
    ],
)
def test_the_allies_likeliest_to_fall_are_named(falls, words):
    forecasts = [Forecast(100, allies_hurt=Counter(it), allies_fell=Counter(it)) for it in falls]
    assert words_for_allies([each.risk for each in forecasts]) == words


@pytest.mark.parametrize(
    ("ada", "habitual", "told"),
    [(3, ["Bart"], "Likely, by their habits: Bart attacks YOU."), (3, [], ""), (12, ["Bart"], "")],
)
def test_a_known_habit_shows_what_one_who_has_yet_to_declare_will_likely_do(ada, habitual, told):
    game = gunfight(ada=ada, bart=9)
    if game.pending[0].actor == "Bart":
        game.answer([attack("Ada", "winchester")])
    request, bart = game.pending[0], tactics_from_text("bart", 'turn = [{ do = "attack" }]')
    known = Foreknowledge({"Bart": bart}, habitual=habitual)
    menu = Briefing(request, request, known, effort=EFFORT).forecast()
    assert in_a_sentence(request.view, menu.likely) == told
