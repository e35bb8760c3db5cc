import pytest

from sixgun.engine.words import unknown

KNOWN = ["guns", "law", "run", "beat", "slowest", "knife", "gunslinger", "high-noon", "x"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("gun", "guns"),
        ("lwa", "law"),
        ("RNU", "run"),
        ("knive", "knife"),
        ("gnuslingr", "gunslinger"),
        ("highnoon", "high-noon"),
        ("high", "high-noon"),
    ],
)
def test_a_typo_gets_a_suggestion(typed, meant):
    assert unknown("word", typed, KNOWN).endswith(f"did you mean {meant!r}?")


@pytest.mark.parametrize("typed", ["health", "closest", "rifle", "y", ""])
def test_a_faint_likeness_gets_the_choices(typed):
    assert unknown("word", typed, KNOWN).endswith(f"choose from {', '.join(KNOWN)}")


def test_a_synonym_comes_before_a_likeness():
    assert unknown("word", "bolt", ["boot", "flee"], {"bolt": "flee"}).endswith("'flee'?")


def test_a_long_list_is_cut_short():
    message = unknown("name", "nobody", [f"{'a' * 90} {number}" for number in range(200)])
    assert message.endswith(", ...")
    assert len(message) < 960
