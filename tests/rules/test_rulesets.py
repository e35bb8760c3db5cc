"""Presets, sheets and perks."""

from pathlib import Path

import pytest

from sixgun.engine import InputError
from sixgun.engine.loading.scenario import load_scenario, parse_scenario
from support.choices import DEFEND, attack, intimidate
from support.table import position, sheet, table


def perk(roll, **effect):
    return [{"name": "Knack", "roll": roll, **effect}]


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("frontier", ("scramble", "interrupts", "stress", 2, True)),
        ("farwest", ("alertness", "turns", "stress", 0, False)),
        ("wild", ("scramble", "turns", "pools", 2, True)),
        ("staircase", ("cards", "interrupts", "endurance", 2, True)),
    ],
)
def test_each_preset_makes_its_three_choices(preset, expected):
    rules = table(preset).request.view.rules
    choices = (rules.initiative, rules.flow, rules.harm)
    assert (*choices, rules.attack_edge, rules.weapon_stress) == expected


def test_frontier_is_the_default():
    document = position()
    del document["rules"]
    assert parse_scenario(document).rules == parse_scenario(position("frontier")).rules


def test_a_new_preset_replaces_what_presets_set_and_keeps_other_numbers():
    Path("fight.toml").write_text(
        'rules = { flow = "interrupts", attack_edge = 5, step_cost = 4 }\n'
        'combatants = [{ name = "a", side = "law" }, { name = "b", side = "outlaws" }]'
    )
    rules = load_scenario("fight.toml", {"rules.preset": "farwest"}).rules
    assert (rules.flow, rules.attack_edge, rules.step_cost) == ("turns", 0, 4)


@pytest.mark.parametrize("preset", ["wild", "staircase"])
def test_a_showdown_needs_stress(preset):
    with pytest.raises(InputError, match="stress"):
        parse_scenario(position(preset, opening="showdown"))
    assert table(preset, rules={"harm": "stress"}, opening="showdown", seed=1).asked("call")


def test_a_blank_sheet():
    marshal = table("wild")["marshal"]
    skills = "alertness athletics endurance fists guns intimidation resolve sleight_of_hand"
    assert dict(marshal.skills) == dict.fromkeys([*skills.split(), "stealth", "weapons"], 0)
    zeros = "scramble armour drinks cocaine honor filth jokers fate_points"
    assert dict(marshal.stats) == dict.fromkeys(zeros.split(), 0) | {
        "speed": 5,
        "endurance": 5,
        "blood": 8,
        "brain": 6,
        "belly": 6,
        "consequence_slots": 3,
        "stress_boxes": 5,
    }


@pytest.mark.parametrize(("highest", "beyond"), [(8, 9), (-2, -3)])
def test_skills_stay_on_the_ladder(highest, beyond):
    assert table(marshal=sheet(guns=highest))["marshal"].skills["guns"] == highest
    with pytest.raises(InputError, match="guns"):
        table(marshal=sheet(guns=beyond))


def test_what_a_ruleset_does_not_use_it_ignores():
    marshal = sheet(fate_points=3, aspects=["Dead shot"], jokers=1)
    fight = table("wild", marshal=marshal, kid=sheet(athletics=8), d6=[5, 2])
    fight.play(marshal=attack("kid"))
    assert fight["kid"].blood == 6
    assert {request.kind for request in fight.history} == {"turn"}


@pytest.mark.parametrize(
    ("effect", "total"),
    [
        ({"bonus": 1}, 3),
        ({"use": "stealth"}, 4),
        ({"use": "fists"}, 2),
        ({"use": "stealth", "bonus": 1}, 5),
    ],
)
def test_a_perk_adds_its_bonus_and_brings_in_its_skill_where_that_is_higher(effect, total):
    marshal = sheet(guns=2, stealth=4, fists=1, perks=perk("attack", **effect))
    fight = table("farwest", marshal=marshal, fudge=[0, 0]).play(marshal=attack("kid"))
    assert fight.each("attack", "damage") == [total]


def test_a_defence_perk_adds_to_the_defence():
    kid = sheet(stealth=2, perks=perk("defence", use="stealth", bonus=1))
    fight = table("farwest", kid=kid, fudge=[4, 0]).play(marshal=attack("kid"))
    assert fight.each("attack", "damage") == [1]


@pytest.mark.parametrize(
    ("harm", "script"), [("pools", {"d6": [1]}), ("endurance", {"cards": "A"})]
)
def test_perks_count_under_every_harm(harm, script):
    marshal, kid = sheet(perks=perk("attack", bonus=3)), sheet(perks=perk("defence", bonus=1))
    fight = table("wild", rules={"harm": harm}, marshal=marshal, kid=kid, **script)
    assert fight.play(marshal=attack("kid")).modifiers == [2]


def test_a_perk_helps_only_its_own_roll():
    marshal = sheet(perks=perk("defence", bonus=3) + perk("duel", bonus=3) + perk("shot", bonus=3))
    fight = table("farwest", marshal=marshal, fudge=[1, 0]).play(marshal=attack("kid"))
    assert fight.each("attack", "damage") == [1]


def test_perks_do_not_touch_intimidation():
    marshal, kid = sheet(perks=perk("attack", bonus=3)), sheet(perks=perk("defence", bonus=1))
    fight = table("farwest", marshal=marshal, kid=kid, fudge=[2, 0])
    assert fight.play(marshal=intimidate("kid"), kid=DEFEND)["kid"].composure == (2,)


def test_an_initiative_perk_helps_alertness_and_scramble_but_not_cards():
    quick = {"marshal": sheet(guns=2, perks=perk("initiative", bonus=1, use="guns"))}
    assert table("farwest", in_order=False, fudge=[0, 0], **quick)["marshal"].initiative == 3
    assert table("wild", in_order=False, d6=[3, 3], **quick)["marshal"].scramble == 4
    assert table("staircase", in_order=False, cards="5 5", **quick).order == ["marshal+kid"]
