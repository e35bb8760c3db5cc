"""The review at the table."""

import re

from sixgun.agents.baselines import idle
from sixgun.solo.table.fight_review import EFFORT, review_of
from support.corral import scenario_of
from support.fights import events_of


def chance_at_the_start(habits):
    scenario = scenario_of(
        {"name": "Ada", "side": "law", "skills": {"guns": 2}},
        {"name": "Bart", "side": "gang", "skills": {"guns": 5}},
    )
    review = review_of(scenario, events_of(scenario), ["Ada"], habits, EFFORT)
    return int(re.search(r"had about (\d+)% to win", review.passages[1].text)[1])


def test_beating_a_foe_whose_habit_is_to_stand_there_is_not_luck():
    assert chance_at_the_start({}) < 30
    assert chance_at_the_start({"Bart": lambda: idle}) > 90
