"""The playout runner, its shared dice, and the one function that says who will win."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from sixgun.agents import line_up
from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.judge import who_wins
from sixgun.agents.playouts.lineups import all_as, assumed_for, names_in
from sixgun.agents.playouts.runner import Playouts
from sixgun.agents.playouts.shared_dice import BLOCK, Luck, SharedDice
from sixgun.arena import Bulk, open_scenario, run_fight, simulate
from sixgun.engine import Game, Option
from sixgun.engine.events import Attack, Decided
from sixgun.engine.game import stream
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.log import read_log
from sixgun.engine.log.branch_points import BranchPoints
from sixgun.engine.log.rerun import steps_in
from support.table import mook, position, row, sheet


def gunslingers(scenario):
    return all_as("gunslinger", [each.name for each in scenario.combatants])


def drawn(run, purpose="dice/1/Ada", count=3):
    rng = Luck(SharedDice(1), run).stream(purpose)
    return tuple(rng.random() for _ in range(count))


def test_luck_never_repeats_however_many_runs_there_are():
    dice = SharedDice(1)
    firsts = {Luck(dice, run).stream("dice").random() for run in range(20_000)}
    assert len(firsts) == 20_000


def test_a_run_has_the_same_luck_each_time_and_a_block_spreads_each_roll_evenly():
    assert drawn(5) == drawn(5) != drawn(5, "dice/1/Bart")
    for column in zip(*[drawn(run) for run in range(BLOCK, 2 * BLOCK)], strict=True):
        assert sorted(int(number * BLOCK) for number in column) == list(range(BLOCK))


def test_plans_that_part_ways_meet_the_same_luck_in_the_next_mans_turn():
    cast = {"marshal": sheet(has_scramble=30), "kid": sheet(has_scramble=9, blood=99)}
    scenario = parse_scenario(position("wild", **cast))
    view = Game.start(scenario, 1).pending[0].view
    playouts = Playouts(view, gunslingers(scenario))

    def his_first_roll(run, shots):
        plan = (Option("attack", target="kid", weapon="revolver", shots=shots),)
        events = playouts.play(run, {(1, "marshal"): plan}).game.events
        return next(it.roll.dice for it in events if isinstance(it, Attack) and it.actor == "kid")

    rolls = [his_first_roll(run, shots=1) for run in range(12)]
    assert rolls == [his_first_roll(run, shots=2) for run in range(12)]
    assert len(set(rolls)) > 3


@pytest.mark.parametrize("name", ["wolves", "three-graves", "high-noon", "dry-gulch"])
def test_a_scenarios_chances_are_those_that_sim_finds(name):
    scenario = open_scenario(name)
    odds = simulate(scenario, 800, seed=1, bulk=Bulk(workers=1))
    with line_up(scenario) as agents:
        estimate = who_wins(scenario, agents)
    assert estimate.error < 0.03
    assert estimate.win == pytest.approx({it: n / 800 for it, n in odds.wins.items()}, abs=0.07)


@pytest.mark.parametrize("name", ["high-noon", "quick-draw", "three-graves", "arena-2v2"])
def test_any_kind_of_request_gets_the_chances_of_the_real_position(name):
    """A view lacks a little of a roll that is under way, so this holds only on average."""
    run_fight(name, seed=4, log="fight.jsonl")
    log = read_log("fight.jsonl")
    points, gaps, seen = BranchPoints(log), [], Counter()
    seqs = iter(line.seq for line in log.lines if isinstance(line.event, Decided))
    for step in steps_in(log):
        seq, request = min(next(seqs) for _ in step.requests), step.requests[0]
        seen[request.kind] += 1
        if seen[request.kind] == 1:
            ask = partial(who_wins, agents=gunslingers(points.scenario), precision=0.035)
            side = request.view.me.side
            gaps.append(abs(ask(request.view).win[side] - ask(points.before(seq)).win[side]))
    assert len(seen) > 1
    assert sum(gaps) / len(gaps) < 0.07


def test_a_branch_keeps_to_the_log_as_far_as_its_line_and_no_further():
    run_fight("arena-2v2", seed=1, log="fight.jsonl")
    log = read_log("fight.jsonl")
    points = BranchPoints(log)
    told = [it.event for it in log.lines[1:-1] if not isinstance(it.event, Decided)]
    for line in [it for it in log.lines if isinstance(it.event, Attack)][:6]:
        point, futures = points.before(line.seq + 1), set()
        for seed in range(5):
            game = point.game(partial(stream, seed))
            while game.pending:
                game.answer([gunslinger(request) for request in game.pending])
            assert game.events[: point.events] == told[: point.events]
            assert game.events[point.events - 1] == line.event
            futures.add(repr(game.events))
        assert len(futures) > 1


def test_a_side_that_the_clock_has_beaten_has_no_chance_at_all():
    clock = {"objectives": [{"side": "outlaws", "kind": "survive", "rounds": 2}]}
    cast = {"marshal": sheet(guns=6, zone="a"), "kid": mook(zone="h", carries=["knife"])}
    document = position("staircase", zones=row(*"abcdefgh"), set_piece=clock, **cast)
    view = Game.start(parse_scenario(document), 1).pending[0].view
    assert who_wins(view).win == {"law": 0, "outlaws": 1}


def test_the_network_is_trusted_only_to_cut_off_playouts_between_experts():
    scenario = open_scenario("arena-3v3")
    view = Game.start(scenario, 1).pending[0].view
    assert not who_wins(view, effort=0).is_reliable
    among_experts = who_wins(view, effort=6000)
    among_others = who_wins(view, gunslingers(scenario), effort=300)
    assert min(among_experts.playouts, among_others.playouts) > 0
    assert among_experts.error < 0.15 < among_others.error


def test_people_and_code_get_a_stand_in_and_a_playout_counts_no_rule_as_fired():
    scenario = open_scenario("arena-2v2")
    first, second, third, fourth = (each.name for each in scenario.combatants)
    casting = {first: lambda request: 1 / 0, second: "search:9", third: "coward", fourth: "random"}
    with line_up(scenario, casting) as agents:
        assumed = names_in(assumed_for(agents))
        assert list(assumed.values()) == ["tactician", "expert", "coward", "random"]
        assert who_wins(scenario, agents, effort=10_000).assumes == assumed
        assert not any(agents[third].fired.values())


def test_asking_moves_neither_the_fights_dice_nor_the_seats():
    asked, left_alone = (Game.start(open_scenario("main-street"), 1) for _ in range(2))
    who_wins(asked.pending[0].view, effort=5000)
    rng = Random(1)
    while asked.pending:
        picks = [rng.randrange(len(each.options)) for each in asked.pending]
        for game in (asked, left_alone):
            game.answer([it.options[pick] for it, pick in zip(game.pending, picks, strict=True)])
    assert asked.events == left_alone.events


def test_the_rest_of_an_attack_counts_in_the_middle_of_it():
    run_fight("arena-2v2", seed=4, log="fight.jsonl")
    requests = (step.requests[0] for step in steps_in(read_log("fight.jsonl")))
    view = next(it.view for it in requests if it.kind == "absorb" and it.view.unfired)
    assert (view.unfired.target, len(view.unfired.edges)) == (view.me.name, 1)
    lineup = all_as("gunslinger", [who.name for who in view.everybody])
    story = Playouts(view, lineup).play(0).game.events
    first = next(event for event in story if isinstance(event, Attack))
    assert (first.actor, first.target) == (view.unfired.actor, view.me.name)
