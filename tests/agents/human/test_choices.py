"""What a menu says of each choice, and which questions are never put."""

import pytest

from sixgun.agents.human import menus, stakes
from sixgun.agents.human.panels import question_rows
from sixgun.agents.human.prompt import Prompt
from sixgun.agents.human.questions import question_for
from sixgun.agents.human.rulebook import rules_on, topics
from sixgun.agents.human.small import why_small
from sixgun.agents.human.street import board
from sixgun.engine import Option
from sixgun.engine.events import ShowdownStep
from support.corral import game_of, melee, requests_of

SHOOT_BART = Option("attack", target="Bart", weapon="revolver", shots=1)


def gists(request):
    return {entry.label: entry.gist for entry in menus.flat(request, request.options)}


def scrambling(mine, his):
    ada = {"name": "Ada", "side": "law", "start": {"scramble": mine}}
    bart = {"name": "Bart", "side": "gang", "start": {"scramble": his}}
    return game_of(ada, bart, rules={"preset": "wild"}).pending[0]


def test_an_extra_shows_its_price_and_next_rounds_place():
    assert gists(scrambling(7, 4))["steady +1"] == "costs 2, still 1st"
    assert gists(scrambling(5, 4))["steady +1"] == "costs 2, then 2nd"
    assert gists(scrambling(3, 1))["extra shot"] == "costs 3: winds you!"


def test_an_attack_shows_its_chance():
    shown = gists(scrambling(7, 4))
    assert shown["attack Bart (revolver)"] == "33%"  # A 5 or a 6.
    assert shown["attack Bart (revolver, 2 shots)"] == "17% each"


def test_a_near_certainty_is_not_shown_as_one():
    assert [stakes.percent(each) for each in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


def after_a_shot(attack, defence, ada=None, bart=None):
    """Ada shoots at Bart, and these are their dice."""
    game = game_of(
        {"name": "Ada", "side": "law", **(ada or {})},
        {"name": "Bart", "side": "gang", **(bart or {})},
        rules={"preset": "farwest"},
        script={"fudge": [4, -4, attack, defence]},
    )
    while game.pending[0].kind == "invoke":
        game.answer([request.default for request in game.pending])
    game.answer([SHOOT_BART])
    return game.pending[0]


def test_each_consequence_shows_what_it_leaves():
    request = after_a_shot(4, -2, bart={"start": {"health": [4]}})
    shown = gists(request)
    assert shown["take no consequence"] == "you are taken out!"
    assert shown["take mild"] == "marks Health box 5"
    assert shown["take severe"] == "soaks it all"
    assert why_small(request) is None


def test_a_hit_that_nothing_can_soak_is_not_asked_about():
    request = after_a_shot(4, -4, bart={"stats": {"consequence_slots": 1}})
    assert request.kind == "absorb"
    assert why_small(request)


LUCKY = {"aspects": ["Lucky"], "stats": {"fate_points": 1}}
FRAIL = {"stats": {"consequence_slots": 0, "stress_boxes": 1}}


@pytest.mark.parametrize(
    ("dice", "sheets", "asked"),
    [
        ((0, 0), {"ada": LUCKY}, True),  # +2 would make it a hit.
        ((-4, 3), {"ada": LUCKY}, True),  # So would one reroll in 81.
        ((0, 4), {"ada": LUCKY}, False),  # Nothing would.
        ((2, 0), {"ada": LUCKY}, True),  # It could hit harder.
        ((2, 0), {"ada": LUCKY, "bart": FRAIL}, False),  # It is hard enough.
        ((1, 0), {"bart": LUCKY}, True),
        ((0, 0), {"bart": LUCKY}, False),  # It has missed him.
    ],
)
def test_an_invocation_is_asked_about_whenever_it_could_tell(dice, sheets, asked):
    request = after_a_shot(*dice, **sheets)
    assert request.kind == "invoke"
    assert (why_small(request) is None) == asked


def test_an_invocation_shows_what_it_would_do():
    assert gists(after_a_shot(0, 1, ada=LUCKY)) == {
        '+2 from "Lucky"': "1 fate: a hit for 1",
        'reroll with "Lucky"': "1 fate: 19% to win the roll",  # 15 in 81 roll +2 or more.
        "pass": "a miss",
    }


def test_showdown_odds_use_the_sums_that_are_then_rolled():
    perks = [{"name": "Cold", "roll": "clock", "bonus": 1, "use": "resolve"}]
    skills = {"guns": 2, "sleight_of_hand": 4, "resolve": 3}
    game = game_of(
        {"name": "Ada", "side": "law", "skills": skills, "perks": perks},
        {"name": "Bart", "side": "gang", "skills": {"weapons": 1}, "weapons": ["sabre"]},
        opening={"kind": "showdown", "between": ["Ada", "Bart"]},
    )
    quoted = {}
    while (request := game.pending[0]).kind != "turn":
        if request.kind == "call" and (step := request.options[0].step) != "staredown":
            view = request.view
            quoted[step] = [stakes.showdown_rank(view, each, step) for each in view.everybody]
        game.answer([each.options[0] for each in game.pending])
    steps = [each for each in game.events if isinstance(each, ShowdownStep) and each.step in quoted]
    rolled = {each.step: [roll.total - roll.dice for roll in each.rolls] for each in steps}
    assert quoted == rolled == {"twitch": [2, 1], "clock": [4, 0], "draw": [4, 1]}


def test_the_rules_give_this_fights_numbers():
    ada, bart = {"name": "Ada", "side": "law"}, {"name": "Bart", "side": "gang"}
    request = game_of(ada, bart, rules={"step_cost": 17}).pending[0]
    assert "next zone for 17" in " ".join(line.plain for line in rules_on(request, "Scramble"))
    assert "did you mean 'showdown'" in rules_on(request, "showdwn")[0].plain


@pytest.mark.parametrize("bandits", [2, 30])
@pytest.mark.parametrize(
    "fight",
    [
        ("frontier", "showdown"),
        ("farwest", None),
        ("wild", "standoff"),
        ("wild", "duel"),
        ("staircase", None),
    ],
)
def test_every_question_fits_80_columns_and_hides_no_action(fight, bandits):
    requests = requests_of(melee(*fight, 1, bandits), 1, 25)
    for request, _ in zip(requests, range(30), strict=False):
        view, entries = request.view, menus.grouped(request)
        street = board(view, 80, 10)
        prompt = Prompt(view=view, question=question_for(request), entries=entries, enter="")
        pages = [row.plain for page in range(20) for row in question_rows(prompt, 80, 8, page)]
        assert len(street) <= 10
        assert any(row.plain.startswith(f"@ {request.actor}") for row in street)
        assert max(map(len, pages)) <= 80
        assert all(any(entry.gist in row for row in pages) for entry in entries)
        offered = {option for entry in entries for option in entry.options}
        if request.kind not in ("invoke", "shot"):  # Those leave equivalent choices to be typed.
            assert offered == set(request.options)
        assert rules_on(request, "")[0].plain.lower() in topics(view.rules)
        if why_small(request):
            spent = request.default
            assert not any([spent.aspect, spent.consequences, spent.fate, spent.how == "killed"])
