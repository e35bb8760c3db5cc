"""The bundled lessons: each is lost by ignoring its idea, and won by using it."""

import pytest

from sixgun.agents.presentation.menus import menu_of
from sixgun.solo.trail import load_trail
from support.pupils import PUPILS, results, share_won, shoots

SEEDS = range(100)


@pytest.mark.parametrize("lesson", [stop.name for stop in load_trail("lessons").stops])
def test_the_idea_decides_the_lesson(lesson):
    ignoring, using = (share_won(results(lesson, pupil, SEEDS)) for pupil in PUPILS[lesson])
    assert ignoring <= 0.3
    assert using >= 0.75


def test_the_first_question_has_three_verbs_and_surrender():
    verbs = []

    def listener(request):
        verbs.append({option.kind for option in request.options})
        return shoots(request)

    results("Dry Wells", listener, [0])
    assert verbs[0] == {"attack", "move", "defend", "surrender"}


@pytest.mark.parametrize(
    ("lesson", "labels"),
    [
        ("Dry Wells", {"move to stone wall"}),
        ("Twin Forks", {"extra shot", "steady +1"}),
        ("Gallows Pass", {"steady +1"}),
        ("Perdition Flats", {"call the staredown, clock and draw"}),
    ],
)
def test_the_first_menu_leads_with_what_the_story_says_to_choose(lesson, labels):
    menus = []

    def listener(request):
        menus.append({group.label for group in menu_of(request).groups if group.leads})
        return shoots(request)

    results(lesson, listener, [0])
    assert labels <= next(menu for menu in menus if "pass" not in menu)
