import pytest

from sixgun.agents.tactics.answers import ANSWERS
from sixgun.agents.testing import every_kind_of_request
from sixgun.agents.testing.positions import KINDS
from sixgun.engine.phrases import describe
from support.tactics import street, tactics


def answered(kind, answer):
    decisions = every_kind_of_request(tactics(more=f"[answers]\n{kind} = {answer}"))
    decision = next(each for each in decisions if each.kind == kind)
    assert decision.fault is None
    return decision


def test_every_kind_of_request_but_a_turn_has_answers():
    assert {"turn", *ANSWERS} == set(KINDS)


@pytest.mark.parametrize(
    ("kind", "word", "choice"),
    [
        ("invoke", "bonus", "for a bonus"),
        ("invoke", "reroll", "for a reroll"),
        ("absorb", "most", "take mild + major + severe"),
        ("absorb", "none", "take no consequence"),
        ("absorb", "severe", "take severe"),
        ("finish", "Out of action", "out of action"),
        ("winded", "brain", "drain brain"),
        ("joker", "bank", "bank the joker"),
        ("many", "play", "play the joker"),
        ("standoff", "back down", "back down"),
        ("standoff", "shoot", "shoot"),
        ("react", "shoot", "shoot"),
        ("return_fire", "shoot", "shoot"),
        ("challenge", "refuse", "refuse"),
        ("duel", "steady", "steady the hand"),
        ("call", "call", "call for the staredown"),
        ("staredown", "resolve", "stare with resolve"),
        ("clock", "foe", "place it on the foe"),
        ("shot", "everything", "2 fate points"),
        ("shot", "nothing", "0 tags and 0 fate points"),
    ],
)
def test_a_word_gives_its_answer(kind, word, choice):
    assert choice in describe(answered(kind, f'"{word}"').choice)


def test_answers_can_be_rules():
    rules = '[{ if = "step = draw", do = "pass" }, { if = "target guns >= 3", do = "call" }]'
    assert answered("call", rules).notes == ("pass: no, step staredown; call: yes",)


def test_shoot_draws_first_and_point_gives_way_once_he_is_pointing():
    standoff = {"opening.kind": "standoff"}
    holstered = street(standoff, kind="standoff")
    pointing = street(standoff | {"rustler.pointing.target": "Deputy"}, kind="standoff")
    assert holstered.ask(tactics(more='answers.standoff = "shoot"')).does("point")
    aimed = tactics(more='answers.standoff = [{ do = "point", target = "farthest" }, "shoot"]')
    assert holstered.ask(aimed).does("point at Deputy")
    assert pointing.ask(aimed).does("shoot")


@pytest.mark.parametrize(
    ("attack_dice", "word", "choice"),
    [
        (-3, "decisive", "invoke"),
        (-4, "decisive", "pass"),
        (0, "decisive", "pass"),
        (-3, "free", "pass"),
    ],
)
def test_a_fate_point_is_spent_only_if_it_decides_the_roll(attack_dice, word, choice):
    # Guns 4 and an edge of 2, against Athletics 4 with dice of 0: at -3 he is short by 2.
    settings = {"rules.harm": "stress", "rules.attack_edge": 2, "rules.flow": "turns"}
    settings |= {"sheriff.skills.athletics": 4, "script.fudge": [attack_dice, 0]}
    spot = street(settings, kind="invoke", after={"rustler": "attack Sheriff"})
    assert spot.ask(tactics(more=f'answers.invoke = "{word}"')).choice.kind == choice
