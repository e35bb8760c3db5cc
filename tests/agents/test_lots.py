"""Equal targets: no agent goes by the order of the file."""

from collections import Counter

import pytest

from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.lineup import line_up
from sixgun.agents.lots import Lots, highest
from sixgun.agents.search import Search
from sixgun.agents.tactician import advise, tactician
from sixgun.agents.testing import position
from sixgun.engine import Game
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.terms import Terms
from support.choices import DEFEND, attack, intimidate
from support.table import mook, row, sheet, table
from support.tactics import tactics

TRIPLETS = ("kid", "rustler", "boss")
HANDS = ["hand 1", "hand 2", "hand 3"]


def outnumbered(preset="farwest", marshal=None, hands=3, **document):
    """The marshal, against hands who differ only in name."""
    combatants = [
        {"name": "marshal", "side": "law", **(marshal or sheet(guns=4, scramble=4))},
        {"name": "hand", "side": "gang", "count": hands, **sheet(guns=2)},
    ]
    return parse_scenario({"rules": {"preset": preset}, "combatants": combatants, **document})


def first_choices(scenario, agent, seeds=60, **asking):
    """What the marshal first does with each seed, while the others do nothing."""
    idlers = {"gang": "idle"}
    return [
        position(scenario, "marshal", seed=seed, agents=idlers, **asking).ask(agent).choice
        for seed in range(seeds)
    ]


def assert_even(picks, names):
    counts = Counter(picks)
    assert sorted(counts) == sorted(names)
    assert min(counts.values()) >= len(picks) / len(names) / 2, counts


def facing_triplets(seed, preset="farwest", **cast):
    cast = {"marshal": sheet(guns=4)} | dict.fromkeys(TRIPLETS, sheet()) | cast
    return table(preset, seed=seed, **cast)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("agent", ["gunslinger", "tactician", "sniper"])
def test_identical_defenders_fall_equally_often(agent, preset):
    gun = sheet(guns=3, stress_boxes=2, consequence_slots=0)
    combatants = [
        {"name": "hand", "side": "bank", "count": 3, "agent": "idle", **gun},
        {
            "name": "raider",
            "side": "gang",
            "count": 2,
            "agent": agent,
            **gun,
            "skills": {"guns": 5},
        },
    ]
    rules = {"preset": preset, "max_rounds": 2}
    scenario = parse_scenario({"rules": rules, "combatants": combatants})
    fallen = []
    with line_up(scenario) as lineup:
        for seed in range(240):
            encounter = Encounter(scenario, seed, lineup, Terms(strict=True, deadline=0))
            run_in_bulk(encounter)
            fallen += [each.name for each in encounter.game.combatants() if not each.standing]
    assert_even([name for name in fallen if name in HANDS], HANDS)


@pytest.mark.parametrize("agent", ["gunslinger", "tactician", "expert", "search:2", "hothead"])
def test_any_of_a_crowd_may_be_attacked_first(agent):
    hero = sheet(guns=8, athletics=6, scramble=4, stress_boxes=12)  # So that it is worth a try.
    choices = first_choices(outnumbered(marshal=hero, hands=7), agent, seeds=140)
    assert_even([choice.target for choice in choices], [f"hand {n}" for n in range(1, 8)])


@pytest.mark.parametrize(
    "rule",
    [
        'do = "attack"',
        'do = "attack", target = "nearest"',
        'do = "attack", target = ["most hurt", "easiest"]',
        'do = "intimidate"',
        'do = "maneuver", target = "most dangerous"',
    ],
)
def test_a_rule_that_leaves_several_targets_takes_any(rule):
    assert_even([each.target for each in first_choices(outnumbered(), tactics(rule))], HANDS)


def test_the_leader_is_still_the_first_in_the_file():
    choices = first_choices(outnumbered(), tactics('do = "attack", target = "leader"'), seeds=10)
    assert {choice.target for choice in choices} == {"hand 1"}


@pytest.mark.parametrize(
    "agent", ["gunslinger", "tactician", tactics(more='[answers]\nstandoff = "point"')]
)
def test_a_gun_is_pointed_at_any(agent):
    scenario = outnumbered("wild", opening={"kind": "standoff"})
    assert_even([each.target for each in first_choices(scenario, agent, kind="standoff")], HANDS)


@pytest.mark.parametrize(
    ("agent", "weapon"),
    [
        ("gunslinger", "knife"),
        ("tactician", "knife"),
        (tactics('do = "move", toward = "enemy"'), "knife"),
        ("gunslinger", "dynamite"),
        ("tactician", "dynamite"),
        (tactics('do = "throw"'), "dynamite"),
    ],
)
def test_equals_on_either_hand_are_gone_for_equally(agent, weapon):
    marshal = sheet(carries=[weapon], guns=3, weapons=4, athletics=3)
    combatants = [
        {"name": "marshal", "side": "law", "zone": "street", **marshal},
        *[{"name": f"{z} hand", "side": "gang", "zone": z, **sheet()} for z in ("west", "east")],
    ]
    document = {"zones": row("west", "street", "east"), "combatants": combatants}
    scenario = parse_scenario(document | {"rules": {"preset": "staircase"}})
    assert_even([choice.zone for choice in first_choices(scenario, agent)], ["west", "east"])


def test_either_of_two_hurt_friends_may_be_covered():
    hurt = sheet(endurance=4, start={"endurance": 2})
    cast = {"sheriff": hurt, "deputy": hurt, "kid": sheet(), "rustler": sheet()}
    covered = []
    for seed in range(40):
        fight = table("staircase", seed=seed, marshal=sheet(guns=4), **cast)
        fight.play(rustler=attack("deputy"), kid=attack("sheriff"), deputy=DEFEND, sheriff=DEFEND)
        covered.append(gunslinger(fight.request).ally)
    assert_even(covered, ["sheriff", "deputy"])


@pytest.mark.parametrize("target", TRIPLETS)
def test_of_equals_he_joins_in_on_a_friends_target(target):
    for seed in range(5):
        cast = dict.fromkeys(["marshal", "deputy", *TRIPLETS], sheet(guns=3))
        fight = table("staircase", seed=seed, **cast)
        fight.play(**dict.fromkeys(TRIPLETS, DEFEND), deputy=attack(target))
        assert gunslinger(fight.request).target == target


@pytest.mark.parametrize("rustler", [sheet(marked=[1]), sheet(guns=5), sheet(fate_points=2)])
def test_the_hurt_and_the_dangerous_come_before_the_lot(rustler):
    for seed in range(10):
        request = facing_triplets(seed, rustler=rustler).request
        assert Lots(request).settle([attack(name) for name in TRIPLETS]) == attack("rustler")


@pytest.mark.parametrize(("policy", "targets"), [(gunslinger, 1), (tactician, 3)])
def test_friends_on_one_card_agree_on_the_lots(policy, targets):
    cast = {"marshal": sheet(guns=8, count=3), "kid": mook(count=3)}
    for seed in range(10):
        fight = table("staircase", seed=seed, in_order=False, cards="2 9", **cast)
        assert len({policy(request).target for request in fight.game.pending}) == targets


def test_he_leaves_a_friends_target_for_a_more_dangerous_equal():
    cast = {"marshal": sheet(), "deputy": sheet(), "kid": sheet(), "boss": sheet(guns=5)}
    fight = table("staircase", seed=1, **cast)
    fight.play(boss=DEFEND, kid=DEFEND, deputy=attack("kid"))
    assert gunslinger(fight.request).target == "boss"


def test_between_sides_the_worse_shot_is_not_spared():
    cast = {"marshal": sheet(guns=4), "kid": sheet(guns=1), "drifter": sheet(guns=5)}
    requests = [table("farwest", seed=seed, **cast).request for seed in range(40)]
    assert_even([gunslinger(request).target for request in requests], ["kid", "drifter"])


def test_lots_never_change_the_kind_of_action():
    for seed in range(10):
        tied = [attack("kid"), intimidate("rustler")]
        assert Lots(facing_triplets(seed).request).settle(tied) == attack("kid")


def test_the_order_of_a_sum_breaks_no_tie():
    terms = [(0.1, 0.2, 0.3), (0.3, 0.2, 0.1), (0.3, 0.2, 0.0999)]
    assert highest(terms, lambda each: each[0] + each[1] + each[2]) == terms[:2]


@pytest.mark.parametrize("policy", [gunslinger, tactician])
def test_nothing_is_drawn_without_a_tie(policy, monkeypatch):
    request = facing_triplets(1, rustler=sheet(marked=[1]), boss=sheet(marked=[1, 2])).request
    monkeypatch.delattr(type(request), "rng")
    assert policy(request).target in TRIPLETS


def test_advice_is_the_same_twice_and_names_the_target_that_the_extras_go_to():
    for seed in range(20):
        marshal = sheet(guns=2, has_scramble=20)
        game = Game.start(outnumbered("wild", marshal), seed)
        reasons = []
        while True:
            [request] = game.pending
            option, reason = advise(request)
            assert advise(request) == (option, reason)
            if option.target:
                break
            reasons.append(reason)
            game.answer([option])
        assert reasons
        assert all(option.target in reason for reason in reasons)


def test_keeping_a_log_does_not_change_a_searchs_lots():
    scenario = outnumbered()

    def events(seed, keep_notes):
        game = Game.start(scenario, seed, keep_notes=keep_notes)
        while game.pending:
            game.answer([Search(budget=1).decide(request) for request in game.pending])
        return game.events

    for seed in range(5):
        assert events(seed, keep_notes=True) == events(seed, keep_notes=False)
