"""Every refusal gives its reason, and a whole turn is checked before any of it is played."""

import pytest

from sixgun.agents.human.complaints import why_refused
from sixgun.agents.presentation.names import letters
from sixgun.agents.text.typed import meant_by
from sixgun.agents.text.whole_turns import parts_of, plan_meant_by
from sixgun.engine.after_extras import after_extras
from support.choices import EXTRA_SHOT, STEADY, attack, step
from support.corral import game_of, melee, requests_of


def adas_turn(scramble=9, **rules):
    return game_of(
        {"name": "Ada", "side": "law", "start": {"scramble": scramble}},
        {"name": "Tom", "side": "law", "start": {"scramble": 1}},
        {"name": "Dob", "side": "gang", "zone": "rocks", "start": {"scramble": 1}},
        {"name": "Cal", "side": "gang", "zone": "ridge", "start": {"scramble": 1}},
        rules={"flow": "turns", **rules},
        zones=[{"name": name} for name in ("street", "rocks", "creek", "ridge")],
        props=[{"name": "strongbox", "zone": "creek", "portable": True}],
    ).pending[0]


def test_a_step_past_the_limit_on_extras_is_told_the_limit():
    request = adas_turn(max_extras=0)
    assert "at most 0 steps" in why_refused(request, "step to rocks", letters(request.view))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shoot dob twice", "one bullet. One more costs 3 Scramble: `extra shot, then shoot dob`."),
        ("shoot cal", "Cal is 3 away, and none of your weapons reaches so far."),
        ("shoot b", "Cal is 3 away"),
        ("shoot tom", "Tom is on your side."),
        ("shoot bod", "'bod' is not one that you can `shoot`. There is: Dob."),
        ("shoot dib", "did you mean Dob?"),
        ("shoot dob with winchester", "You have no winchester."),
        ("shoot dob slowly", "'slowly' doesn't go with it."),
        ("shot dob", "did you mean `shoot`?"),
        ("move creek", "creek doesn't join street. The way there is by rocks."),
        ("move street", "You are at street already."),
        ("take strongbox", "The strongbox: at creek; can be taken."),
        ("reload", "no gun that needs loading"),
        ("fan dob", "`fan` takes a perk that you don't have."),
        ("flee", "only from a zone that is an exit"),
        ("sneak rocks", "only from cover"),
        ("cover me", "`order NAME cover me`"),
        ("tom hold", "begin with `order`"),
    ],
)
def test_the_reason(line, reason):
    request = adas_turn()
    assert meant_by(request, line, letters(request.view)) == []
    assert reason in why_refused(request, line, letters(request.view))


def test_an_extra_that_he_cannot_afford():
    assert why_refused(adas_turn(2), "extra shot", {}).endswith("costs 3 Scramble, and you have 2.")


def whole_turn(request, line):
    return plan_meant_by(request, parts_of(line, request), {}, lambda request: request, why_refused)


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("step to rocks, then shoot cal", (step("rocks"), attack("Cal"))),
        ("step rocks and shoot cal", (step("rocks"), attack("Cal"))),
        ("steady, extra shot; Then shoot dob", (STEADY, EXTRA_SHOT, attack("Dob"))),
    ],
)
def test_a_whole_turn_in_one_line(line, plan):
    assert whole_turn(adas_turn(), line) == plan


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move rocks then shoot cal", "`step to rocks` costs Scramble, and leaves you your action"),
        ("steady then move rocks", "After `steady +1`: You have paid to aim"),
        ("step rocks then shoot", "Say which."),
    ],
)
def test_a_whole_turn_that_cannot_be_played(line, reason):
    assert reason in whole_turn(adas_turn(), line)


LINES = (
    *("shoot", "shoot 9", "throw jail 9", "spray", "punch bandit 1 twice", "aim tom", "x", "a"),
    *("?!", "cover bandit", "watch moon", "fire 9 9", "take severe", "spend 9 fate", "use", "s z"),
)


@pytest.mark.parametrize(
    "fight", [("frontier", "showdown"), ("wild", "standoff"), ("staircase", None)]
)
def test_any_line_at_any_question_gets_a_sentence(fight):
    for request in requests_of(melee(*fight, 1), 1, 25):
        for line in LINES:
            if not meant_by(request, line):
                assert why_refused(request, line, letters(request.view)).endswith((".", "?"))


def test_a_shared_name_means_the_one_who_is_on_offer():
    request = game_of(
        {"name": "Ada", "side": "law", "weapons": ["revolver", "musket"], "start": {"scramble": 9}},
        {"name": "Hand Cal", "side": "gang", "arrives": 3},
        {"name": "Hand Dob", "side": "gang", "start": {"scramble": 1}},
        rules={"flow": "turns"},
        weapons={"musket": {"skill": "guns", "range": [0], "ammo": 1}},
    ).pending[0]
    assert "no second bullet" in whole_turn(request, "extra shot, then shoot hand with musket")


@pytest.mark.parametrize("flow", ["turns", "interrupts"])
def test_a_whole_turn_whose_action_is_the_only_one_left(flow):
    game = game_of(
        {"name": "Ada", "side": "law", "weapons": ["revolver"], "start": {"scramble": 4}},
        {"name": "Dob", "side": "gang", "zone": "rocks", "start": {"scramble": 5}},
        rules={"flow": flow},
        zones=[{"name": "street"}, {"name": "rocks"}],
    )
    while game.pending[0].actor != "Ada":
        game.answer([game.pending[0].default])
    request = game.pending[0]
    assert after_extras(request, [EXTRA_SHOT]).options == (attack("Dob"),)
    assert whole_turn(request, "extra shot, then shoot dob") == (EXTRA_SHOT, attack("Dob"))
    assert "only `attack Dob" in whole_turn(request, "extra shot, then defend")
