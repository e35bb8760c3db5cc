import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixgun.agents.tactics.conditions import parse_condition
from sixgun.agents.tactics.facts import FACTS
from sixgun.engine import InputError
from support.tactics import street, tactics

POSSE = {
    "rustler.start.endurance": 3,
    "rustler.start.ammo.revolver": 4,
    "rustler.stats.honor": -2,
    "sheriff.start.endurance": 4,
}


def holds(condition, settings=POSSE, action="surrender"):
    spot = street(settings, after={"sheriff": "reload", "deputy": "attack Rustler"})
    return spot.ask(tactics(f'if = "{condition}", do = "{action}"')).choice.kind == action


@pytest.mark.parametrize(
    "condition",
    [
        *("vigour = 60%", "ammo = 4", "all ammo = 4", "scramble = 0", "fate = 1", "jokers = 0"),
        *("consequences = 0", "blood = 8", "guns = 4", "honor = -2", "filth = 0", "armed"),
        *("not bleeding", "not unseen", "not escaping", "name = rustler", "cover = 1"),
        *("zone = Wagon", "exit distance = 0", "distance = 1", "allies = 0", "allies here = 0"),
        *("allies lost = 0", "ally vigour = 100%", "enemies = 2", "enemies seen = 2"),
        *("enemies here = 0", "outnumbered", "under fire", "round = 1", "quiet = 0"),
        *("initiative = cards", "flow = interrupts", "harm = endurance", "luck < 100%"),
        *("chance > 75%", "damage > 1"),
    ],
)
def test_facts(condition):
    opposite = condition[4:] if condition.startswith("not ") else f"not {condition}"
    assert holds(condition)
    assert not holds(opposite)


@pytest.mark.parametrize(
    ("condition", "is_true"),
    [
        ("target vigour = 80% and target distance = 1 and target cover = 0 and crowd = 1", True),
        ("target vigour = 80% and target distance = 2", False),
        ("target ammo = 5 and target guns = 3", True),
    ],
)
def test_facts_about_a_target_are_about_the_same_one(condition, is_true):
    assert holds(condition, action="attack") == is_true


def test_and_binds_tighter_than_or():
    assert holds("armed or bleeding and unseen")
    assert not holds("bleeding and armed or unseen")


@pytest.mark.parametrize(
    "typed",
    [
        "vigor<=50%",
        "  VIGOUR  =<  50 % ",
        "vigour \u2264 0.5",
        "vigour\u00a0<=\u00a0.5",
        "vigour <= \uff15\uff10\uff05",
        "vigour <= +50.0%",
    ],
)
def test_ways_of_typing_one_condition(typed):
    assert parse_condition(typed) == parse_condition("vigour <= 50%")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Enemies_Here == 1", "enemies here = 1"),
        ("honour is not \u22121", "honor != -1"),
        ("zone = 'Horse-and-Hound'", "zone = horse_and_hound"),
        ("role is Defense", "role = defence"),
        ("bleeding = yes", "bleeding"),
    ],
)
def test_other_spellings(typed, clean):
    assert parse_condition(typed) == parse_condition(clean)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("vigur < 50%", "did you mean 'vigour'"),
        ("vigour < 50", "write 50%"),
        ("vigour < 0,5", 'something like "vigour < 50%"'),
        ("ammo < 50%", "not a percentage"),
        ("ammo", "needs a comparison"),
        ("ammo = nan", "something like"),
        ("1 < ammo", "not a condition"),
        ("ammo >< 1", "compared with one of"),
        ("zone > jail", "compared with one of = !="),
        ("harm = stres", "did you mean 'stress'"),
        ("(armed or unseen) and bleeding", "not a condition"),
        ("armed and", "unknown fact"),
        ("", "not a condition"),
        ("__import__('os').getcwd()", "not a condition"),
        ("armed or " * 50 + "armed", "longer than the limit"),
    ],
)
def test_mistakes_are_named(typed, message):
    with pytest.raises(InputError, match=message):
        parse_condition(typed)


ODDS_AND_ENDS = "< <= = != >= > is not and or % - . 0 1 50 0.5 1e9 yes stress ' ( \u2264"
SCRAPS = st.sampled_from([*FACTS, *ODDS_AND_ENDS.split()])


@given(st.lists(SCRAPS | st.text(max_size=3), max_size=8), st.sampled_from([" ", ""]))
def test_any_text_is_a_condition_or_a_message(scraps, gap):
    try:
        condition = parse_condition(gap.join(scraps))
    except InputError:
        return
    assert all(parse_condition(each.text).alternatives == ((each,),) for each in condition)
