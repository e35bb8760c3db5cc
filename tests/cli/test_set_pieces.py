"""What the commands say of objectives, props and watches."""

import re
from pathlib import Path

import pytest

from sixgun.arena import run_fight
from sixgun.engine import Option
from support.holdup import holdup


@pytest.fixture
def starter(sixgun):
    """The starter scenario, with its set piece uncommented."""
    sixgun("new", "scenario", "mine")
    path = Path("mine.toml")
    head, heading, examples = path.read_text("utf-8").partition("# What the fight is about")
    path.write_text(head + heading + re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", examples), "utf-8")
    return path


def test_check_sums_up_the_starters_examples(sixgun, starter):
    assert sixgun("check", starter).stdout.splitlines() == [
        "mine.toml: ok (scenario, mine: 4 combatants, 3 zones, 3 props, 1 trigger)",
        "  law can win if they last for 6 rounds",
        "  outlaws can win if they get away with the strongbox",
    ]


def test_sim_counts_each_objective_apart(sixgun, starter):
    text = sixgun(
        "sim", starter, "-n", 4, "--workers", 1, "--agent", "law=idle", "--agent", "outlaws=idle"
    ).stdout
    table = text.partition("How each objective stands at the end\n")[2].splitlines()
    assert re.fullmatch(r"\s*law +last for 6 rounds +100.0% +0.0% +0.0%", table[1])
    assert re.fullmatch(r"\s*outlaws +get away with the strongbox +0.0% +0.0% +100.0%", table[2])


def test_plain_lines_say_how_things_stand_before_a_turn(sixgun, starter):
    text = sixgun("play", starter, "--seed", 1, input="quit\n").stdout
    assert "  Objective: law can win if they last for 6 rounds (0/6)\n" in text
    assert "  Prop: strongbox: at jail; can be taken\n" in text


def test_why_shows_the_scene_as_it_stood(sixgun):
    def watcher(request):
        watch = Option("watch", zone="street", weapon="revolver")
        return watch if watch in request.options else request.default

    run_fight(holdup(), seed=1, agents={"law": "idle", "gang": watcher}, log="a.jsonl")
    text = sixgun("why", "a.jsonl", "--who", "Ada", "--round", 2).stdout
    for part in ("5 rounds (1/5)", "keg: at yard", "Watch: Kid on street", "offstage"):
        assert part in text
    assert "yard, cut off" in sixgun("why", "a.jsonl", "--who", "Ada", "--round", 4).stdout


def test_list_says_what_a_fight_is_about(sixgun):
    assert re.search(r"contest-hill .*; hold\n", sixgun("list").stdout)
