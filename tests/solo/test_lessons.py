"""The bundled lessons: each is lost by ignoring its idea, and won by using it."""

import pytest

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
