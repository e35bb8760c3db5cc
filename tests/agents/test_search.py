"""The search player: its budget, its clock, its notes, and what it sees by playing ahead."""

from itertools import count
from random import Random

import pytest

from sixgun.agents import search
from sixgun.agents.catalogue import load_agent
from sixgun.agents.expert import expert
from sixgun.agents.search import Search, default_budget
from sixgun.agents.search.candidates import Candidate, SuccessiveHalving
from sixgun.agents.search.look_ahead import LookAhead
from sixgun.engine import Game, InputError, Option
from sixgun.engine.deadline import Deadline
from sixgun.engine.game import notes_on
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from support.brawls import any_legal, brawl, play_out
from support.matches import posses
from support.table import mook, position, row, sheet, table


def first_turn(scenario, deadline=None, keep_notes=True):
    deadlines = {each.name: deadline for each in scenario.combatants}
    game = Game.start(scenario, 1, deadlines, keep_notes)
    while game.pending[0].kind != "turn":
        game.answer([request.default for request in game.pending])
    return game


def race(worths, budget, priors=None):
    """Options of known worth, under luck that they share and a little that they don't."""
    options = [Option("move", zone=str(number)) for number in range(len(worths))]
    priors = priors or [0.0] * len(worths)
    contest = SuccessiveHalving(
        [Candidate(*each) for each in zip(options, priors, strict=True)], budget
    )

    def play(option, run):
        own = Random(f"{option.zone}/{run}").gauss(0, 0.1)
        return worths[int(option.zone)] + Random(run).gauss(0, 5) + own

    def scores(plans, runs):
        return [[play(option, run) for run in runs] for (option,) in plans]

    contest.run(scores, out_of_time=lambda: False)
    return contest


@pytest.mark.parametrize(
    ("name", "budget"), [("search", None), ("Search:200", 200), ("search: 7", 7)]
)
def test_its_name_sets_the_budget(name, budget):
    assert load_agent(name).budget == budget


@pytest.mark.parametrize("typed", ["x", "0", "-3", "2.5", "1e3", "²", "1000001", "9" * 5000, "1:2"])
def test_a_bad_budget_is_refused(typed):
    with pytest.raises(InputError, match="number of playouts from 1 to"):
        load_agent(f"search:{typed}")


def test_the_race_finds_a_small_edge_under_shared_luck():
    assert race([0.0, -0.1, 0.1, 0.0], 200).winner.option.zone == "2"


def test_the_race_stops_once_the_rest_are_beaten():
    assert race([1.0, 0.0, 0.0], 10_000).played < 50


def test_the_prior_settles_a_dead_heat():
    assert race([0.0, 0.0], 100, priors=[0.0, -1.0]).winner.option.zone == "0"


@pytest.mark.parametrize("budget", [2, 3, 7, 50])
def test_the_race_keeps_to_its_budget(budget):
    assert 2 <= race([0.0] * 6, budget).played <= budget


def test_a_playout_that_ends_the_fight_scores_its_result():
    fight = table("farwest", seed=1, marshal=mook(guns=8), kid=mook(guns=8, athletics=-2))
    shot = Option("attack", target="kid", weapon="revolver", shots=1)
    ahead = LookAhead(fight.request, seed=1)
    assert ahead.scores([(shot,), (Option("surrender"),)], range(2)) == [[1.0, 1.0], [0.0, 0.0]]


def test_it_sees_that_only_the_escape_can_win():
    """The marshal is doomed, but he can shoot the one man who could stop the runner."""
    zones = row("gate", "yard", "barn", exits=["gate"])
    swordsman = mook(weapons=8, zone="barn", carries=["greatsword"])
    cast = {
        "marshal": mook(guns=6, zone="yard", carries=["winchester"]),
        "kid": mook(weapons=6, zone="gate", carries=["knife"]),
        "boss": swordsman,
        "rustler": swordsman,
        "deputy": mook(zone="gate", goal="escape"),
    }
    fight = table("farwest", seed=1, zones=zones, **cast)
    assert Search("search", 200).decide(fight.request).target == "kid"


def test_the_same_seed_gives_the_same_fight_with_notes_or_without():
    def fought(keep_notes):
        agent = Search("search", 8)
        game = play_out(first_turn(posses("wild"), keep_notes=keep_notes), agent.decide)
        return game.events, agent.simulated

    events, simulated = fought(keep_notes=True)
    assert (events, simulated) == fought(keep_notes=False)
    assert simulated > 0


def test_it_says_what_it_tried():
    game = first_turn(posses("farwest"))
    Search("search", 30).decide(game.pending[0])
    verdict, *_, results = notes_on(game.pending[0])
    assert "playouts" in verdict
    assert " runs" in results.partition("with the same luck:")[2]


@pytest.mark.parametrize("deadline", [0.5, 2])
def test_the_deadline_cuts_it_short_and_it_says_so(monkeypatch, deadline):
    a_second_for_each_look = count().__next__
    monkeypatch.setattr(
        search, "Deadline", lambda seconds: Deadline(seconds, a_second_for_each_look)
    )
    game = first_turn(posses("farwest"), deadline)
    assert Search("search", 10_000).decide(game.pending[0]) in game.pending[0].options
    assert "cut short by the deadline" in notes_on(game.pending[0])[1]


def test_other_requests_are_left_to_the_expert():
    agent = Search()
    request = table("wild", seed=1, opening="duel", marshal=sheet(guns=5), kid=sheet()).request
    assert agent.decide(request) == expert(request)
    assert agent.simulated == 0


def test_the_default_budget_shrinks_as_the_fight_grows():
    def budget(a_side):
        document = position("wild", marshal=sheet(count=a_side), kid=sheet(count=a_side))
        return default_budget(first_turn(parse_scenario(document)).pending[0].view)

    assert budget(1) > budget(3) > budget(8) > budget(30)


@pytest.mark.parametrize("preset", PRESETS)
def test_it_answers_legally_in_any_brawl(preset):
    agent = Search("search", 4)
    for seed in range(4):
        document = brawl(Random(seed), {"preset": preset, "max_rounds": 6})
        game = Game.start(parse_scenario(document), seed)
        while game.pending:
            for request in game.pending:
                assert agent.decide(request) in request.options
            game.answer([any_legal(request) for request in game.pending])
    assert agent.simulated > 0
