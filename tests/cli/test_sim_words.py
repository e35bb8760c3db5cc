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
  { name = "Sleeper", side = "bandits", count = 3 },
"""
BLAST = 'triggers = [{ when = { round = 1 }, blast = "dynamite", zone = "camp" }]\n'
GUARD_THE_SENTRY = 'objectives = [{ side = "bandits", kind = "protect", who = "Sentry" }]\n'


@pytest.fixture
def told(sixgun):
    def sim(more, *flags, others=""):
        Path("camp.toml").write_text(f"{CAMP}{others}]\n{more}")
        idle = ("--agent", "rescuers=idle", "--agent", "bandits=idle")
        done = sixgun("sim", "camp.toml", "-n", 4, "--set", "rules.blast_bonus=20", *idle, *flags)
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


def test_a_failure_to_protect_is_told_alike_for_any_name_and_says_when_it_wins(told):
    failure = "see bandits fail to keep Sentry standing"
    assert f"rescuers 100.0% {failure} How" in told(BLAST + GUARD_THE_SENTRY)
    law = '{ name = "Marshal", side = "law", zone = "road", agent = "idle" }'
    among_three = told(BLAST + GUARD_THE_SENTRY, others=law)
    assert f"rescuers 0.0% {failure}, if no third side is left by then" in among_three


def test_a_standoff_that_is_waited_out_is_not_said_to_end_in_backing_down(told):
    assert "no shot fired 100.0%" in told('opening = { kind = "standoff" }')
