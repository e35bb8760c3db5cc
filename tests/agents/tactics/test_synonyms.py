import pytest

from sixgun.agents.tactics import synonyms
from sixgun.agents.tactics.actions import ACTIONS
from sixgun.agents.tactics.aims import ARMS, DESTINATIONS, TARGETS, THINGS
from sixgun.agents.tactics.conditions import parse_condition
from sixgun.agents.tactics.facts import FACTS
from sixgun.engine import InputError
from support.tactics import tactics


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('do = "flee", if = "health < 50%"', "did you mean 'vigour'?"),
        ('do = "flee", if = "helth < 50%"', "did you mean 'vigour'?"),
        ('do = "flee", if = "hurt"', "did you mean 'vigour < 100%'?"),
        ('do = "flee", if = "wounded"', "did you mean 'vigour < 100%'?"),
        ('do = "flee", if = "bullets = 0"', "did you mean 'ammo'?"),
        ('do = "attack", target = "closest"', "did you mean 'nearest'?"),
        ('do = "attack", target = "Weakest"', "did you mean 'most hurt'?"),
        ('do = "attack", weapon = "rifle"', "did you mean 'winchester'?"),
        ('do = "flee", when = "armed"', "unknown key 'when'; it belongs under the key 'if'"),
        ('do = "take cover"', 'do = "move", toward = "cover"'),
        ('do = "attack", target = "meanest one"', "leader, random"),
        ('do = "flee", if = "morale < 5"', "excess, step"),
    ],
)
def test_a_word_tried_first_leads_to_the_right_one_or_to_all(rule, message):
    with pytest.raises(InputError) as caught:
        tactics(rule)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("meanings", "known", "read_phrase"),
    [
        (synonyms.FOR_FACTS, FACTS, parse_condition),
        (synonyms.FOR_ACTIONS, ACTIONS, tactics),
        (synonyms.FOR_TARGETS, TARGETS, None),
        (synonyms.FOR_PLACES, DESTINATIONS, None),
        (synonyms.FOR_PROPS, THINGS, None),
        (synonyms.FOR_WEAPONS, ARMS, None),
    ],
)
def test_whatever_is_suggested_can_be_written(meanings, known, read_phrase):
    assert set(meanings).isdisjoint(known)
    for meant in meanings.values():
        assert meant in known or read_phrase(meant)
