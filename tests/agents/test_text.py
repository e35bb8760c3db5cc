"""A seat in words: what its prompt holds, and what is made of a reply."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from sixgun.agents.presentation.menus import menu_of
from sixgun.agents.text import parse_answer, prompt_for
from sixgun.arena import open_scenario
from sixgun.engine import Game, InputError
from sixgun.engine.loading.files import bundled
from support.choices import DEFEND, RELOAD, STEADY, attack, move
from support.corral import game_of, requests_of


@cache
def adas_turn():
    ada = {"name": "Ada", "side": "law", "start": {"scramble": 9, "ammo": {"revolver": 4}}}
    foes = [
        {"name": "Cal Reno", "side": "gang", "zone": "street", "start": {"scramble": 2}},
        {"name": "Bandit", "side": "gang", "zone": "rocks", "count": 2, "start": {"scramble": 1}},
        {"name": "Dob", "side": "gang", "zone": "far hill", "start": {"scramble": 1}},
    ]
    names = ("street", "rocks", "creek", "ridge", "mesa", "far hill")
    zones = [{"name": name, "cover": 1} for name in names]
    rules = {"preset": "wild", "flow": "turns"}
    return game_of({**ada, "zone": "street"}, *foes, rules=rules, zones=zones).pending[0]


def said(reply):
    request = adas_turn()
    options = {"cal": attack("Cal Reno"), "rocks": move("rocks"), "reload": RELOAD}
    numbers = {name: request.options.index(option) + 1 for name, option in options.items()}
    return parse_answer(request, reply.format(**numbers))


@pytest.mark.parametrize(
    "reply",
    [
        "{rocks}",
        " **{rocks}.** \r\n",
        "({rocks})",
        "Option #{rocks}",
        "<answer>{rocks}</answer>",
        "@bot {rocks} pls",
        "{cal}... actually no, {rocks}",
        "I think I'll take {rocks}, then we shall see.",
        "I'll go with {rocks}, since 2 of them have a 33% chance at me.",
        "Choice {cal} is tempting. But I choose option {rocks}!",
        "I pick {cal}. No, wait. Final answer: {rocks}",
        "<think>Maybe {cal}? Or {reload}.</think>\n{rocks}",
        "Let me see.\n1. Cal is close.\n2. I have 4 bullets.\n\nAnswer:\n{rocks}",
        "In round 1, with 9 Scramble, cover matters.\n\n{rocks}",
        '{{"choice": {rocks}, "why": "cover 1"}}',
        "The answer is $\\boxed{{{rocks}}}$.",
        "{rocks}. move to rocks: cover 1\nIt keeps Bandit 2 close.",
        "{rocks} - move to the rocks",
        "move to rocks",
        "Well partner, I reckon I'll move to the rocks and wait.",
        "I'm moving to the rocks because Cal Reno will shoot.",
        "I won't surrender. Move to the rocks instead of shooting Cal.",
        "Should I reload? No. Cal might flee, so I will walk to the rocks.",
        "Option {cal} is too risky; I'd take {rocks}.",
        "I would recommend {rocks}. If you prefer aggression, choose {cal}.",
        "Move to the rocks. If he survives, choose {cal}.",
    ],
)
def test_a_chatty_reply_is_understood(reply):
    assert said(reply) == move("rocks")


@pytest.mark.parametrize(
    ("reply", "option"),
    [
        ("I shoot Bandit 2.", attack("Bandit 2")),
        ("I choose to attack Bandit 1 with my revolver", attack("Bandit 1")),
        ("Shoot Cal twice!", attack("Cal Reno", shots=2)),
        ("attack Bandit 1 (revolver, 2 shots)", attack("Bandit 1", shots=2)),
        ("Steady, then shoot Cal.", STEADY),
        ("Shoot Cal after steadying", STEADY),
        ("I'll steady and shoot Bandit 2", STEADY),
        ("Attack Cal with a steady hand.", STEADY),
        ("Time to reload, I think.", RELOAD),
        ("DEFEND", DEFEND),
    ],
)
def test_numbers_in_names_and_volleys_are_no_choices(reply, option):
    assert said(reply) == option


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("", "names none"),
        ("Howdy! There are 3 of them, and I have 4 bullets.", "names none"),
        ("I will never surrender.", "names none"),
        ("<think>I choose {cal}, or", "names none"),
        ("I refuse to surrender", "names none"),
        ("No way I'm surrendering", "names none"),
        ("anything but {cal}", "names none"),
        ("Surrender, Cal!", "names none"),
        ("Tell Cal to surrender", "names none"),
        ("Is surrendering an option?", "names none"),
        ("should i surrender", "names none"),
        ("Attacking Cal is a poor idea.", "names none"),
        ("{cal} or {rocks} idk", "could mean"),
        ("flee is what a coward does", "names none"),
        ("+1", "names none"),
        ("<3", "names none"),
        ("-1", "names none"),
        ("1.5", "names none"),
        ("0", "no choice 0"),
        ("I choose 999.", "no choice 999"),
        ("{cal} or {rocks}", "could mean"),
        ("{reload}. move to rocks", "could mean"),
        ("I shoot.", "could mean"),
        ("I shoot Dob.", "Dob is"),
        ("Shoot Cal 9 times", "at most 2 shots"),
        pytest.param("x" * 100_001, "over 100,000", id="long"),
    ],
)
def test_a_reply_that_is_unclear_gets_a_reason_to_send_back(reply, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        said(reply)
    assert str(refusal.value).endswith(f"from 1 to {len(adas_turn().options)}.")


def test_no_reply_at_all_and_the_prompt_sent_back_are_refused():
    for reply in (None, prompt_for(adas_turn())):
        with pytest.raises(InputError):
            parse_answer(adas_turn(), reply)


@cache
def samples():
    """Each request with its prompt, from a random fight of every bundled scenario."""
    games = [Game.start(open_scenario(name), 3) for name in bundled()]
    return [(it, prompt_for(it)) for game in games for it in requests_of(game, 3, 14)]


def test_prompts_are_short_and_stand_alone():
    assert fmean(len(prompt) for _, prompt in samples()) < 3000
    for request, prompt in samples():
        view = request.view
        assert prompt.startswith(f"You are {request.actor}, ")
        assert all(zone.name in prompt for zone in view.zones)
        assert all(each.name in prompt for each in view.enemies if each.standing and each.zone)


def test_each_line_of_a_prompt_means_its_own_option():
    rng = Random(1)
    for request, prompt in samples():
        index = rng.randrange(len(request.options))
        label = menu_of(request).choices[index].label
        (line,) = [it for it in prompt.splitlines() if it.startswith(f"{index + 1}. ")]
        for reply in (str(index + 1), line, label, f"I choose {label}."):
            assert parse_answer(request, reply) == request.options[index], reply


def test_a_prompt_does_not_say_where_a_hidden_man_is():
    ada = {"name": "Ada", "side": "law", "start": {"scramble": 1}}
    bart = {"name": "Bart", "side": "gang", "zone": "loft", "unseen": True}
    zones = [{"name": "street"}, {"name": "loft", "cover": 1}]
    game = game_of(ada, bart, rules={"preset": "wild"}, zones=zones)
    request = next(it for it in requests_of(game, 1, 9) if it.actor == "Ada")
    about_bart = [line for line in prompt_for(request).splitlines() if "Bart" in line]
    assert "unseen" in about_bart[0]
    assert "loft" not in " ".join(about_bart)
