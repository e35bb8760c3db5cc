"""The kit's own checks must be able to fail."""

import pytest

from support.choices import DEFEND, attack, move
from support.table import table, tables_in_use


@pytest.mark.parametrize(
    ("preset", "script", "error"),
    [
        ("farwest", {"fudge": [0, 0, 0]}, "1 fudge left over"),
        ("farwest", {"fudge": [0]}, "1 fudge used but not scripted"),
        ("wild", {"d6": [1], "d3": [1]}, "1 d3 left over"),
        ("wild", {}, "1 d6 used but not scripted"),
        ("staircase", {"cards": "2 3"}, "1 cards left over"),
        ("staircase", {}, "1 cards used but not scripted"),
    ],
)
def test_a_script_that_does_not_fit_is_noticed(preset, script, error):
    fight = table(preset, rules={"flow": "turns"}, **script).play(marshal=attack("kid"))
    tables_in_use.clear()
    assert fight.script_errors() == [error]


def test_an_illegal_choice_is_noticed():
    with pytest.raises(AssertionError, match="is not among"):
        table("wild").play(marshal=move("nowhere"))


def test_a_choice_that_is_never_asked_for_is_noticed():
    with pytest.raises(AssertionError, match="never asked for"):
        table("wild").play(kid=DEFEND)
