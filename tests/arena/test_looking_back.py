"""The review at the table."""

import re

import pytest

from sixgun.arena import run_fight
from sixgun.arena.reviews.looking_back import EFFORT, QUICK_EFFORT, look_back
from support.corral import scenario_of


def first_words(bart, effort):
    scenario = scenario_of(
        {"name": "Ada", "side": "law", "skills": {"guns": 2}},
        {"name": "Bart", "side": "gang", "skills": {"guns": 5}},
    )
    events = []
    agents = {"Ada": lambda request: request.default, "Bart": bart}
    run_fight(scenario, seed=1, agents=agents, listeners=[events.append])
    return look_back(events, ["Ada"], effort).passages[1].text


@pytest.mark.parametrize("effort", [EFFORT, QUICK_EFFORT])
def test_the_chance_at_the_start_is_against_the_foe_as_he_really_plays(effort):
    assert int(re.search(r"(\d+)% to win", first_words("gunslinger", effort))[1]) < 30
    assert first_words("idle", effort) == (
        "At the first decision you had over 95% to win, "
        "with tactician playing for you and the others as they really do."
    )
