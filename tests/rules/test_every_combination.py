"""Random legal play through every ruleset and opening."""

from pathlib import Path
from random import Random
from typing import get_args

import pytest

from sixgun.engine import events
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import verify
from sixgun.engine.log.writer import log_to
from sixgun.engine.option_kinds import RequestKind
from support.brawls import COMBINATIONS, any_legal, brawl, label, stage
from support.ledger import Ledger

SEEDS = range(8)
FAULT_RATE = 0.03  # In every third fight, where the first fault forfeits the seat.


def referee(rules, opening, seed, listener=lambda event: None):
    """Play one random fight, checking it at every request."""
    scenario = parse_scenario(brawl(Random(f"{rules}{opening}{seed}"), rules, opening))
    ledger, failures = Ledger(scenario), []

    def decide(request):
        try:
            check_request(request)
            if request.kind == "turn":
                ledger.check(game.combatants())
                ledger.check_deck(request.view)
                check_the_field(game.combatants())
        except AssertionError as failure:  # The engine would take it for the bot's fault.
            failures.append(failure)
        if seed % 3 == 0 and request.rng.random() < FAULT_RATE:
            return "nonsense"
        return any_legal(request)

    game, run = stage(scenario, seed, decide, [ledger, listener], max_faults=1)
    result = run()
    if failures:
        raise failures[0]
    assert seed % 3 == 0 or not result.faults
    check_result(scenario, result, game.combatants())
    if not result.faults:  # A forfeit may end it with a bullet in the air.
        ledger.check(game.combatants())
    return result


def check_request(request):
    assert len(set(request.options)) == len(request.options) > 1
    assert request.default in request.options
    assert request.view.me.status != "surrendered"
    assert request.view.me.standing or request.kind in ("invoke", "finish", "many")
    assert all(0 <= request.view.chance(option) <= 1 for option in request.options)


def check_the_field(combatants):
    for each in combatants:
        assert (each.vigour == 0) == (each.status == "taken_out")
        assert not each.standing or min(each.blood, each.brain, each.belly, each.endurance) > 0
        assert len(each.consequences) <= each.stats.consequence_slots
        if each.standing and each.zone and each.secrets.hiding:
            company = {
                other.side for other in combatants if other.standing and other.zone == each.zone
            }
            assert company == {each.side}


def check_result(scenario, result, combatants):
    standing = {each.side for each in combatants if each.standing and not each.is_waiting}
    escaped = {each.side for each in combatants if each.status == "fled" and each.goal}
    assert result.rounds <= scenario.rules.max_rounds
    assert not any(each.fate_owed for each in combatants)
    statuses = zip(scenario.objectives, result.objectives, strict=True)
    not_done = {
        it.side
        for it, status in statuses
        if it.required and status != ("open" if it.kind == "protect" else "met")
    }
    if result.reason == "effect":
        (verdict,) = [it for it in scenario.triggers if it.win or it.lose]
        assert result.winner == verdict.win if verdict.win else result.winner != verdict.lose
    elif result.reason in ("objective", "all_objectives"):
        assert scenario.objectives
        assert result.winner not in not_done
    elif escaped - not_done or len(standing) < 2:
        claimants = escaped - not_done or standing - not_done
        assert result.winner == (min(claimants) if len(claimants) == 1 else None)
    else:
        assert result.winner is None
        assert (result.reason, result.rounds) in [
            ("peace", 0),
            ("max_rounds", scenario.rules.max_rounds),
        ]


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS, ids=label)
def test_each_fight_ends_with_nothing_conjured_or_lost_and_its_log_verifies(rules, opening):
    path = Path("fight.jsonl")
    for seed in SEEDS:
        with log_to(path) as writer:
            result = referee(rules, opening, seed, writer)
        log = read_log(path)
        assert log.ending == result
        verify(log)


def test_those_fights_reach_every_request_every_event_and_the_usual_endings():
    seen, reasons = [], set()
    for rules, opening in COMBINATIONS:
        reasons |= {referee(rules, opening, seed, seen.append).reason for seed in SEEDS}
    assert set(events.Event.__subclasses__()) == set(map(type, seen))
    assert {event.kind for event in seen if event.event == "decided"} == set(get_args(RequestKind))
    assert reasons >= {"last_standing", "escaped", "objective", "effect", "max_rounds"}
