"""The words of `sim` agree with its figures."""

from pathlib import Path

import pytest

CAMP = """
rules = { max_rounds = 2 }
zones = [{ name = "camp" }, { name = "road", exit = true }]
props = [{ name = "bell", use = { bring = "Sleeper" } }]
combatants = [
  { name = "Scout", side = "rescuers", zone = "road" },
  { name = "Sentry", side = "bandits", stats = { stress_boxes = 0, consequence_slots = 0 } },
  { name = "Sleeper", side = "bandits", count = 3, stats = { consequence_slots = 0 } },
"""
BLAST = 'triggers = [{ when = { round = 1 }, blast = "dynamite", zone = "camp" }]\n'
GUARD_THE_SENTRY = 'objectives = [{ side = "bandits", kind = "protect", who = "Sentry" }]\n'


@pytest.fixture
def told(sixgun):
    def sim(more, *flags, others=""):
        Path("camp.toml").write_text(f"{CAMP}{others}]\n{more}")
        idle = ("--agent", "rescuers=idle", "--agent", "bandits=idle")
        fights = ("-n", 4, "--seed", 1, "--set", "rules.blast_bonus=20")
        done = sixgun("sim", "camp.toml", *fights, *idle, *flags)
        return " ".join(done.stdout.split())

    return sim


def test_a_side_is_wiped_out_only_if_all_of_it_is_taken_out(told):
    assert "bandits are taken out; all who came on 100.0%" in told(BLAST)
    all_on = told(BLAST, "--set", "props.bell.use={ say = 'Clang.' }")
    assert "bandits are taken out; wiped out 100.0%" in all_on


def test_those_who_flee_or_give_up_are_not_said_to_be_down(told):
    words = told('triggers = [{ when = { round = 1 }, rout = ["Scout", "Sentry"] }]')
    assert "taken out killed fled gave up" in words
    assert "Scout 0.0% 0.0% 100.0% 0.0%" in words
    assert "Sentry 0.0% 0.0% 0.0% 100.0%" in words
    assert " down" not in words


def test_an_objective_is_counted_alike_among_two_sides_or_three(told):
    failed = "met failed open bandits keep Sentry standing 0.0% 100.0% 0.0%"
    assert failed in told(BLAST + GUARD_THE_SENTRY)
    law = '{ name = "Marshal", side = "law", zone = "road", agent = "idle" }'
    assert failed in told(BLAST + GUARD_THE_SENTRY, others=law)


def test_a_standoff_that_is_waited_out_is_not_said_to_end_in_backing_down(told):
    assert "no shot fired 100.0%" in told('opening = { kind = "standoff" }')
