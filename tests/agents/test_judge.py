"""The judge's chances, and the expert who plays by it."""

import subprocess
import sys
from importlib.resources import files
from random import Random

import pytest

from sixgun.agents.expert import expert
from sixgun.agents.expert.showdown_shot import optimal_mix, stake_game
from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.judge import observed_options, opinion_of, who_wins, win_chances
from sixgun.agents.judge.outcomes import guessed_chances
from sixgun.agents.judge.ratings import ratings_of_all
from sixgun.agents.playouts.lineups import all_as
from sixgun.agents.playouts.runner import Playouts
from sixgun.agents.tactician import tactician
from sixgun.agents.testing import position as position_in
from sixgun.arena import open_scenario
from sixgun.engine import Game, replace
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from support.brawls import COMBINATIONS, any_legal, brawl, label, play_out
from support.matches import score
from support.table import mook, position, row, sheet, table

every_preset = pytest.mark.parametrize("preset", PRESETS)


def laws_chance(preset, **setting):
    return win_chances(table(preset, seed=1, **setting).game.pending[0].view)["law"]


@every_preset
def test_more_men_mean_better_chances(preset):
    three_to_one = laws_chance(preset, marshal=sheet(), sheriff=sheet(), deputy=sheet())
    one_to_three = laws_chance(preset, kid=sheet(), rustler=sheet(), boss=sheet())
    even = who_wins(parse_scenario(position(preset)), precision=0.05).win["law"]
    assert three_to_one > 0.8 > even > 0.2 > one_to_three


def test_a_clock_counts_for_the_side_that_it_favours():
    def with_clock(side):
        clock = {"objectives": [{"side": side, "kind": "survive", "rounds": 2}]}
        return laws_chance("frontier", set_piece=clock)

    assert with_clock("law") > 0.75 > 0.25 > with_clock("outlaws")


def _played_out(view):
    lineup = all_as("gunslinger", [who.name for who in view.everybody])
    game = Playouts(view, lineup).play(0).game
    return {who.side: float(who.side == game.winner) for who in view.everybody}


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS, ids=label)
def test_it_judges_any_brawl_and_the_expert_answers_it(rules, opening):
    scenario = parse_scenario(brawl(Random(f"{rules}{opening}"), rules, opening))

    def checked(request):
        opinion = opinion_of(request)
        for chances in (who_wins(request.view, effort=0).win, _played_out(request.view)):
            assert set(chances) == set(scenario.sides)
            assert 0 <= min(chances.values()) <= sum(chances.values()) <= 1.0002
        assert {each.option for each in opinion.ratings} == set(observed_options(request))
        assert expert(request) in request.options
        assert expert(request).kind != "surrender"
        return any_legal(request)

    assert play_out(Game.start(scenario, 1), checked).decisions


def test_an_opinions_chances_are_the_views():
    request = table("wild", seed=1).game.pending[0]
    assert opinion_of(request).chances == win_chances(request.view)


def test_the_network_guesses_the_same_whoever_is_asked():
    request = table("staircase", seed=1, drifter=sheet()).game.pending[0]
    view = request.view
    views = [
        replace(view, me=me, allies=(), enemies=tuple(it for it in view.everybody if it is not me))
        for me in view.everybody
    ]
    first, *others = guessed_chances(views)
    assert len(first) == 3
    assert others == [first, first]


def test_it_judges_a_crowd():
    document = position("frontier", marshal=mook(count=60), kid=mook(count=15))
    request = Game.start(parse_scenario(document), 1).pending[0]
    assert win_chances(request.view)["law"] > 0.8
    assert expert(request) in request.options


def test_a_position_gets_the_same_figures_alone_or_in_a_batch():
    """The library sums a batch in another order, as another machine might."""
    questions = []

    def remembered(request):
        questions.append((request.view, request.options))
        return gunslinger(request)

    play_out(Game.start(open_scenario("mission-siege"), 1), remembered)
    assert ratings_of_all(questions) == [ratings_of_all([each])[0] for each in questions]
    views = [view for view, _ in questions]
    assert guessed_chances(views) == [guessed_chances([view])[0] for view in views]


def test_the_weights_are_under_a_megabyte():
    weights = [files("sixgun.agents.judge") / name for name in ("weights.npz", "outcomes.npz")]
    assert sum(len(each.read_bytes()) for each in weights) < 1_000_000


def test_a_fight_without_it_does_not_import_numpy():
    script = """if True:
        import sys
        from sixgun.arena import run_fight
        run_fight("main-street", seed=1, agents={"law": "tactician"})
        assert "numpy" not in sys.modules
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_expert_beats_the_tactician_in_a_contest():
    assert score(open_scenario("contest-hill"), expert, tactician, pairs=40) > 0.6


def test_the_expert_takes_the_hill_when_nobody_stops_him():
    hill = {"objectives": [{"side": "law", "kind": "hold", "zone": "hill", "rounds": 2}]}
    cast = {"marshal": sheet(zone="road"), "kid": sheet(zone="town", stress_boxes=9)}
    zones = row("hill", "road", "creek", "ridge", "pass", "town")
    fight = table(seed=1, zones=zones, set_piece=hill, **cast)
    play_out(fight.game, lambda it: expert(it) if it.actor == "marshal" else it.default)
    assert fight.outcome == ("law", "objective")


def test_rock_paper_scissors_is_mixed_evenly():
    mix = optimal_mix([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    assert mix == pytest.approx([1 / 3] * 3, abs=0.01)


def test_a_lopsided_game_gets_its_known_mix():
    assert optimal_mix([[3, -1], [-2, 1]]) == pytest.approx([3 / 7, 4 / 7], abs=0.01)


@pytest.mark.parametrize("fate", [1, 3, 6])
def test_no_fixed_stake_exploits_the_experts_mix(fate):
    settings = {f"{who}.stats.fate_points": fate for who in ("Marshal Reed", "Silas Crake")}
    spot = position_in("high-noon", "Marshal Reed", kind="shot", settings=settings)
    games = []
    spot.ask(lambda request: games.append(request) or request.default)
    _, payoffs = stake_game(games[-1])
    mix = optimal_mix(payoffs)
    his_mix = optimal_mix([[-each for each in column] for column in zip(*payoffs, strict=True)])

    def mean(values, shares):
        return sum(value * share for value, share in zip(values, shares, strict=True))

    my_worst = min(mean(column, mix) for column in zip(*payoffs, strict=True))
    the_most_that_any_mix_is_sure_of = max(mean(stakes, his_mix) for stakes in payoffs)
    spread = max(map(max, payoffs)) - min(map(min, payoffs))
    assert the_most_that_any_mix_is_sure_of - my_worst < 0.01 * spread
