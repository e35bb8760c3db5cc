"""What a menu says of each choice, and which questions are never put."""

import re
from collections import Counter
from functools import cache

import pytest

from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.human.phrasebook import option_phrases
from sixgun.agents.human.prompt import Prompt
from sixgun.agents.presentation.menus import menu_of
from sixgun.agents.presentation.questions import question_for
from sixgun.agents.presentation.rulebook import rules_page, topics
from sixgun.agents.presentation.small_questions import can_save_fate, why_small
from sixgun.agents.tactician import advise
from sixgun.agents.text.typed import meant_by
from sixgun.arena import open_scenario
from sixgun.engine import Game, Option
from sixgun.engine.events import ScrambleRolled, ShowdownStep
from sixgun.engine.rules.openings.showdown import STARES
from sixgun.engine.words import as_chance
from sixgun.solo.table.panels import question_rows
from sixgun.solo.table.street import board
from support.corral import game_of, melee, requests_of, scenario_of
from support.fights import only
from support.menus import entries_of

SHOOT_BART = Option("attack", target="Bart", weapon="revolver", shots=1)
FIGHTS = 1500
FINISH = ("Ada", "finish")


def gists(request):
    return {entry.label: entry.gist for entry in menu_of(request).choices}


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
    assert [as_chance(each) for each in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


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
    assert shown["take severe"] == "marks no box"
    assert why_small(request) is None


def menu(request):
    return [(entry.label, entry.gist) for entry in entries_of(request)]


def test_consequences_that_do_no_more_than_lighter_ones_are_left_off_the_screen():
    request = after_a_shot(1, 0)
    assert len(request.options) == 8
    assert menu(request) == [
        ("take no consequence", "marks Health box 1"),
        ("take mild", "marks no box"),
    ]
    assert why_small(request) == "too slight for a consequence"
    request = after_a_shot(4, -1)
    assert {entry.label: entry.detail for entry in entries_of(request)} == {
        "take no consequence": "",
        "take mild": "soaks up to 2; lasts one more scene",
        "take major": "soaks up to 4; lasts 3 days",
        "take severe": "soaks up to 6; lasts 21 days",
        "take mild + major": "soaks up to 6; lasts 3 days",
    }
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
        ((-4, 0), {"ada": LUCKY}, True),  # So might a reroll.
        ((-4, 3), {"ada": LUCKY}, False),  # One reroll in 81 would.
        ((0, 4), {"ada": LUCKY}, False),  # Nothing would.
        ((2, 0), {"ada": LUCKY}, True),  # It could hit harder.
        ((2, 0), {"ada": LUCKY, "bart": FRAIL}, False),  # It is hard enough.
        ((3, 0), {"bart": LUCKY}, True),
        ((1, 0), {"bart": LUCKY}, False),  # It is a scratch.
        ((1, 0), {"bart": {**LUCKY, "start": {"health": [1, 2]}}}, True),  # It would roll up.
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


BLESSED = {"aspects": ["Lucky", "Quick", "Mean"], "stats": {"fate_points": 2}}


def test_each_outcome_that_can_be_bought_is_one_choice_and_a_hopeless_reroll_is_none():
    assert menu(after_a_shot(4, 0, bart=BLESSED)) == [
        ("spend 1 fate", "a hit for 2; you stand"),
        ("spend 2 fate", "a miss"),
        ("pass", "a hit for 4; you stand"),
    ]
    assert menu(after_a_shot(1, 3, ada=BLESSED)) == [
        ("spend 2 fate", "a hit for 2"),
        ("pass", "a miss"),
    ]
    assert "reroll" in dict(menu(after_a_shot(-4, 0, ada=BLESSED)))


def test_a_fate_prompt_says_which_outcomes_he_survives():
    stats = {"fate_points": 3, "stress_boxes": 2, "consequence_slots": 1}
    assert menu(after_a_shot(4, -2, bart={**BLESSED, "stats": stats})) == [
        ("spend 1 fate", "a hit for 4; you stand if you take mild"),
        ("spend 2 fate", "a hit for 2; you stand"),
        ("spend 3 fate", "a miss"),
        ("pass", "you are taken out!"),
    ]


def test_an_attacks_odds_count_the_extra_shot():
    ada = {"name": "Ada", "side": "law", "start": {"scramble": 9}, "skills": {"guns": 4}}
    game = game_of(ada, {"name": "Bart", "side": "gang"}, rules={"preset": "wild"})
    game.answer([Option("extra_shot")])
    shown = gists(game.pending[0])
    assert shown["attack Bart (revolver)"] == "2 shots, 67% each"
    assert shown["attack Bart (revolver, 2 shots)"] == "3 shots, 50% each and the last 67%"


def test_enter_never_takes_a_turn_or_gives_up_a_shot_or_a_life():
    met = set()
    for fight in (("wild", "standoff"), ("wild", "duel"), ("frontier", "showdown")):
        for seed in range(12):
            for request in requests_of(melee(*fight, seed), seed, 20):
                if request.kind in ("turn", "react", "return_fire", "duel", "standoff", "shot"):
                    met.add(request.kind)
                    assert menu_of(request).usual is None
    assert len(met) == 6
    frail = {"aspects": ["Lucky"], "stats": {**LUCKY["stats"], **FRAIL["stats"]}}
    assert menu_of(after_a_shot(4, 0, bart=frail)).usual is None
    assert menu_of(after_a_shot(4, 0, bart=LUCKY)).usual.choices[0].option == Option("pass")


def test_saving_fate_never_costs_a_life():
    assert can_save_fate(after_a_shot(4, 0, bart=LUCKY))
    frail = {"aspects": ["Lucky"], "stats": {**LUCKY["stats"], **FRAIL["stats"]}}
    assert not can_save_fate(after_a_shot(4, 0, bart=frail))
    assert not can_save_fate(after_a_shot(1, 0, ada=LUCKY, bart=FRAIL))


def test_a_challenge_shows_the_chance_to_draw_first_by_the_sums_that_are_then_rolled():
    perks = [{"name": "Holster", "roll": "duel", "bonus": 1}]
    game = game_of(
        {"name": "Ada", "side": "law", "stats": {"scramble": 4, "drinks": 2}, "perks": perks},
        {"name": "Bart", "side": "gang", "stats": {"scramble": 1, "armour": 1, "cocaine": 1}},
        rules={"preset": "wild"},
        opening={"kind": "duel", "between": ["Bart", "Ada"]},
    )
    request = game.pending[0]
    assert gists(request)["accept"].startswith("68% to draw first")  # 21 in 31, at +1.
    game.answer([Option("accept")])
    rolls = [each for each in game.events if isinstance(each, ScrambleRolled)]
    assert {each.actor: each.total - each.die for each in rolls} == {"Ada": 3, "Bart": 2}


@pytest.mark.parametrize(
    ("preset", "said"), [("wild", "Skill counts half"), ("frontier", "+2 on every attack")]
)
def test_the_mods_in_the_dice_are_explained(preset, said):
    ada, bart = {"name": "Ada", "side": "law"}, {"name": "Bart", "side": "gang"}
    request = game_of(ada, bart, rules={"preset": preset, "ambush_bonus": 7}).pending[0]
    page = " ".join(str(line) for line in rules_page(request.view, request.kind, "mods"))
    for words in (said, "+7 from hiding", "revolver has +0, +0, -1"):
        assert words in page


def test_prices_end_in_one_column_when_a_long_name_crowds_the_menu():
    ada = {"name": "Ada", "side": "law", "start": {"scramble": 9, "ammo": {"revolver": 3}}}
    bart = {"name": "Black Barty", "side": "gang", "zone": "yard", "start": {"scramble": 1}}
    zones = [{"name": "street", "cover": 1}, {"name": "yard"}]
    request = game_of(ada, bart, rules={"preset": "wild"}, zones=zones).pending[0]
    entries = entries_of(request)
    prompt = Prompt(view=request.view, question="?", entries=entries, enter="")
    rows = [row.plain for row in question_rows(prompt, 80, 7, 0)[1:]]
    left = [(row, entry.gist) for row, entry in zip(rows, entries, strict=False) if entry.gist]
    starts = {row.index(gist) for row, gist in left}
    ends = {row.index(gist) + len(gist) for row, gist in left}
    assert len(left) > 2
    assert 1 in (len(starts), len(ends))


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
            quoted[step] = [view.showdown.rank(each, step) for each in view.everybody]
        game.answer([each.options[0] for each in game.pending])
    steps = [each for each in game.events if isinstance(each, ShowdownStep) and each.step in quoted]
    rolled = {each.step: [roll.total - roll.dice for roll in each.rolls] for each in steps}
    assert quoted == rolled == {"twitch": [2, 1], "clock": [4, 0], "draw": [4, 1]}


def test_the_rules_give_this_fights_numbers():
    ada, bart = {"name": "Ada", "side": "law"}, {"name": "Bart", "side": "gang"}
    request = game_of(ada, bart, rules={"step_cost": 17}).pending[0]
    assert "next zone for 17" in " ".join(
        str(line) for line in rules_page(request.view, request.kind, "Scramble")
    )
    assert "did you mean 'showdown'" in rules_page(request.view, request.kind, "showdwn")
    assert len(rules_page(request.view, request.kind, "xyzzy")) < 200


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
        view, entries = request.view, entries_of(request)
        street = board(view, 80, 24)
        prompt = Prompt(view=view, question=question_for(request), entries=entries, enter="")
        pages = [row.plain for page in range(20) for row in question_rows(prompt, 80, 8, page)]
        assert len(street) <= 14
        assert any(row.plain.startswith(f"@ {request.actor}") for row in street)
        assert max(map(len, pages)) <= 80
        for entry in entries:
            telling = "winds you!" if "winds you" in entry.gist else entry.gist.partition(", ")[0]
            assert any(telling in row for row in pages)
        offered = {option for entry in entries for option in entry.options}
        if request.kind not in (
            "invoke",
            "absorb",
            "shot",
        ):  # Those leave needless choices to be typed.
            assert offered == set(request.options)
        assert rules_page(request.view, request.kind, "")[0].text.lower() in topics(view.rules)
        if why_small(request):
            spent = request.default
            assert not any([spent.aspect, spent.consequences, spent.fate, spent.how == "killed"])


@cache
def duellists():
    stats = {"fate_points": 2, "consequence_slots": 0, "stress_boxes": 2}
    sheet = {"aspects": ["Mean", "Quick"], "stats": stats}
    return scenario_of(
        {"name": "Ada", "side": "law", **sheet},
        {"name": "Bart", "side": "gang", **sheet},
        opening={"kind": "showdown", "between": ["Ada", "Bart"]},
    )


def ends_of(gist):
    """Each range in it as its two ends, in the order that it has them."""
    found = re.findall(r"(?:(\d+)-)?(\d+)%", gist)
    return [(int(low or high) / 100, int(high) / 100) for low, high in found]


@pytest.mark.parametrize(("his_fate", "end"), [(2, 0), (0, 1)])
def test_a_stakes_odds_run_from_all_of_the_foes_fate_to_none(his_fate, end):
    mine, his = (Option("fire", tags=0, fate=fate) for fate in (1, his_fate))
    won = dropped = 0
    for seed in range(FIGHTS):
        game = Game.start(duellists(), seed)
        while game.pending[0].kind != "shot":
            game.answer([each.default for each in game.pending])
        if seed == 0:
            assert "0 to 2 fate" in question_for(game.pending[0])
            win, drop = ends_of(gists(game.pending[0])["fire with 0 tags, 1 fate"])
        game.answer([mine, his])
        won += only(game.events, "showdown_step")[-1].winner == "Ada"
        dropped += bool(game.pending) and (game.pending[0].actor, game.pending[0].kind) == FINISH
    assert (won / FIGHTS, dropped / FIGHTS) == pytest.approx((win[end], drop[end]), abs=0.04)


@pytest.mark.parametrize("mine", STARES, ids=lambda stare: stare.skill)
def test_a_stares_odds_run_from_one_of_the_foes_stares_to_the_other(mine):
    shares = []
    for his in STARES:
        winners = Counter()
        for seed in range(FIGHTS):
            game = Game.start(duellists(), seed)
            game.answer([each.options[0] for each in game.pending])
            if seed == 0:
                win, lose = ends_of(gists(game.pending[0])[f"stare with {mine.skill}"])
            game.answer([mine, his])
            winners[only(game.events, "showdown_step")[-1].winner] += 1
        shares.append((winners["Ada"] / FIGHTS, winners["Bart"] / FIGHTS))
    wins, losses = map(sorted, zip(*shares, strict=True))
    assert [*wins, *losses] == pytest.approx([*win, *lose], abs=0.04)


@pytest.mark.parametrize(
    ("harm", "pools"), [("stress", ["Composure", "Health"]), ("pools", ["Brain", "Belly"])]
)
def test_being_winded_is_put_in_the_words_of_the_fights_rules(harm, pools):
    ada = {"name": "Ada", "side": "law", "start": {"scramble": 0}}
    request = game_of(ada, {"name": "Bart", "side": "gang"}, rules={"harm": harm}).pending[0]
    assert list(gists(request)) == list(option_phrases(request)) == [f"drain {it}" for it in pools]
    assert [meant_by(request, it) for it in pools] == [[it] for it in request.options]
    assert any(pool in why_small(request) for pool in pools)


@pytest.mark.parametrize(("harm", "gist"), [("endurance", "knockout"), ("stress", "does nothing")])
def test_a_banked_joker_is_promised_only_what_these_rules_give_it(harm, gist):
    ada, bart = {"name": "Ada", "side": "law"}, {"name": "Bart", "side": "gang"}
    rules = {"initiative": "cards", "harm": harm}
    game = game_of(ada, bart, rules=rules, script={"cards": ["joker", "2"]})
    assert gist in gists(game.pending[0])["bank the joker"]


def test_covering_fire_is_advised_for_what_it_does():
    game = Game.start(open_scenario("stage-robbery", {"rules.suppressed_penalty": -3}), 7)
    while game.pending[0].actor != "Velvet Kate":
        game.answer([gunslinger(each) for each in game.pending])
    choice, reason = advise(game.pending[0])
    assert choice.kind == "cover"
    assert reason.startswith("it gives the attack on Mule -3")


def test_a_choice_names_the_perks_that_it_can_set_off():
    perks = [
        {"name": "Cool", "on": "take_out", "gain": "scramble", "bonus": 3},
        {"name": "Wary", "on": "defend", "gain": "spin"},
    ]
    ada = {"name": "Ada", "side": "law", "start": {"scramble": 9}, "perks": perks}
    ada["skills"] = {"alertness": 8}

    def details(preset):
        game = game_of(ada, {"name": "Bart", "side": "gang"}, rules={"preset": preset})
        return {it.option.kind: it.detail for it in menu_of(game.pending[0]).choices}

    wild = details("wild")
    assert wild["attack"].endswith("Cool: after a take-out, +3 Scramble")
    assert "Wary" not in wild["attack"]
    assert wild["defend"].endswith("Wary: after full defence, spin")
    assert "Cool" not in details("farwest")["attack"]  # There is no Scramble to gain.


def test_a_long_menu_leads_with_about_six_lines_and_the_tacticians_choice_is_among_them():
    folded = 0
    for seed in range(8):
        for request in requests_of(melee("frontier", "none", seed), seed, 30):
            groups = menu_of(request).groups
            leading = [it.option for group in groups if group.leads for it in group.choices]
            if request.kind == "turn":
                assert advise(request)[0] in leading
                assert sum(group.leads for group in groups) <= 7
                assert all(it in leading for it in request.options if it.kind == "attack")
            folded += not all(group.leads for group in groups)
    assert folded > 20


def test_a_shot_that_would_wake_the_camp_says_so_and_a_knife_does_not():
    ada = {"name": "Ada", "side": "law", "weapons": ["knife", "revolver"], "start": {"scramble": 9}}
    foes = {"name": "Bart", "side": "gang"}, {"name": "Sleeper", "side": "gang"}
    alarm = {"when": {"gunfire": True}, "bring": "Sleeper"}
    request = game_of(ada, *foes, rules={"preset": "wild"}, triggers=[alarm]).pending[0]
    attacks = [it for it in menu_of(request).choices if it.option.kind == "attack"]
    warned = {it.option.weapon for it in attacks if it.gist.endswith("alarm!")}
    assert {it.option.weapon for it in attacks} - warned == {"knife", "fists"}
    assert any("raises the alarm: brings Sleeper" in it.detail for it in attacks)
