"""Rules about objectives, props and held shots, on the test street."""

import re
from pathlib import Path
from random import Random

import pytest

from sixgun.agents.catalogue import load_agent
from sixgun.agents.tactics import tactics_from_text
from sixgun.agents.tactics.facts import FACTS
from sixgun.agents.tactics.lint import dead_rules, strange_names
from sixgun.agents.testing.scenarios import open_test_scenario
from sixgun.arena import run_fight
from sixgun.engine import InputError
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.files import bundled
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.terms import Terms
from support.brawls import RULESETS, brawl, label
from support.tactics import LAW_RELOADS, street, tactics

MANUAL = (Path(__file__).parents[3] / "docs/tactics.md").read_text("utf-8")
PROFESSIONAL = re.search(r'title="professional.toml"\n(.*?)```', MANUAL, re.DOTALL)[1]
BOX = {"name": "box", "zone": "jail", "portable": True}
KEG = {"name": "keg", "zone": "street", "shot": {"blast": "dynamite"}}
BELL = {"name": "bell", "zone": "wagon", "use": {"say": "Clang."}, "shot": {"say": "Ping."}}
SHUT = {
    "triggers": [
        {"when": {"round": 1}, "close": ["street", "wagon"]},
        {"when": {"round": 9}, "open": ["street", "wagon"]},
    ]
}


def goal(kind, side="outlaws", **keys):
    return {"objectives": [{"side": side, "kind": kind, **keys}]}


def carry(side="outlaws", **where):
    box = {"name": "box", "portable": True, **where} if where else BOX
    return goal("carry", side, prop="box") | {"props": [box]}


HOLD = goal("hold", zone="jail", rounds=2)
BOUNTY = goal("take_out", who="Deputy", alive=True)
WARD = goal("protect", who="Deputy") | {"deputy.side": "outlaws"}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "settings",
    [
        goal("survive", rounds=2),
        HOLD | {"deputy.zone": "street"},
        carry(),
        BOUNTY,
        goal("protect", "law", who="Deputy"),
    ],
    ids=["survive", "hold", "carry", "take_out", "protect"],
)
def test_the_manuals_file_wins_by_each_kind_of_objective(settings, preset):
    more = {"rules.preset": preset, "script.cards": [], "rustler.skills.guns": 6}
    scenario = open_test_scenario("test-street", settings | more)
    agent = tactics_from_text("professional.toml", 'fallback = "idle"\n' + PROFESSIONAL)
    result = run_fight(scenario, seed=1, agents={"law": "idle", "outlaws": agent})
    assert (result.winner, result.reason) == ("outlaws", "objective")
    assert result.combatants["Sheriff"].status == "standing"


@pytest.mark.parametrize(
    ("settings", "condition"),
    [
        (HOLD, "must hold and rounds to win = 2 and objective distance = 2"),
        (goal("survive", "law", rounds=3), "enemy must survive and rounds to lose = 3"),
        (goal("hold", "law", zone="street", rounds=3), "enemy objective distance = 1"),
        (carry(bearer="Rustler"), "carrying and objective distance = 0"),
        (carry("law", bearer="Deputy"), "enemy carrying and not carrying and not ally carrying"),
        (carry(bearer="Deputy") | {"deputy.side": "outlaws"}, "ally carrying"),
        (goal("take_out", "law", who="Rustler"), "marked"),
        (goal("protect", "law", who="Deputy"), "objective distance = 2"),
        (WARD | {"deputy.start.endurance": 2}, "ward distance = 2 and ward vigour < 100%"),
        (SHUT, "distance > 1000"),
        (SHUT | {"rustler.zone": "jail"}, "exit distance > 1000"),
    ],
)
def test_a_fact_is_true_only_with_its_set_piece(settings, condition):
    agent = tactics(f'if = "{condition}", do = "surrender"')
    assert street(settings).ask(agent).does("surrender")
    assert not street().ask(agent).does("surrender")


@pytest.mark.parametrize(
    ("settings", "rule", "order"),
    [
        (HOLD, 'do = "move", toward = "objective"', "move to street"),
        (HOLD | SHUT, 'do = "move", toward = "objective"', "defend"),
        (HOLD, 'do = "move", toward = "enemy objective"', "defend"),
        (carry("law"), 'do = "move", toward = "enemy objective"', "move to street"),
        (WARD, 'do = "move", toward = "ward"', "move to street"),
        (carry(bearer="Deputy"), 'do = "move", toward = "prop box"', "move to street"),
        (carry() | {"rustler.zone": "street"}, 'do = "move", away = "prop box"', "move to wagon"),
        (BOUNTY, 'do = "attack", target = "marked"', "attack Deputy"),
        (BOUNTY, 'do = "attack", target = "most important"', "attack Deputy"),
        (BOUNTY, 'do = "attack", if = "target wanted alive"', "attack Deputy"),
        (HOLD, 'do = "attack", target = "holding"', "attack Deputy"),
        (carry(bearer="Deputy"), 'do = "attack", target = "bearer"', "attack Deputy"),
        ({}, 'do = "attack", target = "bearer"', "defend"),
        ({}, 'do = "watch", target = "farthest"', "watch jail"),
        ({}, 'do = "watch", zone = "here"', "watch wagon"),
        ({}, 'do = "watch", zone = "zone street"', "watch street"),
        (HOLD, 'do = "watch", zone = "objective"', "watch jail"),
        ({"rules.watch": False}, 'do = "watch"', "defend"),
        ({"props": [BELL, KEG]}, 'do = "shoot at"', "shoot at keg"),
        ({"props": [BELL, KEG]}, 'do = "shoot at", prop = "named bell"', "shoot at bell"),
        ({"props": [BELL]}, 'do = "shoot at", if = "target vigour < 50%"', "defend"),
        ({"props": [KEG]}, 'do = "shoot at", if = "crowd >= 2"', "defend"),
        (
            {"props": [KEG], "sheriff.count": 2},
            'do = "shoot at", if = "crowd >= 2"',
            "shoot at keg",
        ),
        ({"props": [KEG | {"zone": "wagon"}]}, 'do = "shoot at"', "defend"),
        ({"props": [KEG | {"zone": "wagon"}]}, 'do = "shoot at", reckless = true', "shoot at keg"),
        ({"props": [BELL]}, 'do = "use"', "use bell"),
        ({"props": [BELL | {"portable": True}]}, 'do = "take", prop = "objective"', "defend"),
        (
            carry() | {"props": [BELL | {"portable": True}, BOX | {"zone": "wagon"}]},
            'do = "take"',
            "take box",
        ),
    ],
)
def test_what_a_rule_does(settings, rule, order):
    reply = street(settings).ask(tactics(rule))
    assert reply.does(order), reply


@pytest.mark.parametrize("flow", ["turns", "interrupts"])
def test_he_knows_who_watches_his_zone(flow):
    agent = tactics('if = "watched", do = "attack", target = "watching"')
    settings = {"rules.flow": flow}
    if flow == "turns":
        settings["script.cards"] = ["K", "2", "Q"]
    for zone, order in (("wagon", "attack Deputy"), ("jail", "defend")):
        after = {"sheriff": "reload", "deputy": f"watch {zone}"}
        assert street(settings, after=after).ask(agent).does(order)


def test_a_zone_or_a_man_may_be_called_by_one_of_the_words():
    settings = HOLD | {"zones.wagon.name": "objective", "rustler.zone": "objective"}
    settings |= {"sheriff.name": "Marked"}
    agent = tactics('if = "zone = objective", do = "attack", target = "named marked"')
    assert street(settings).ask(agent).does("attack Marked")


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('do = "take", prop = "box"', 'write "named box"'),
        ('do = "watch", zone = "jail"', 'write "zone jail"'),
        ('do = "attack", prop = "objective"', "doesn't go with attack"),
        ('do = "watch", zone = "here", target = "nearest"', 'unless its zone is "enemy"'),
    ],
)
def test_mistakes(rule, message):
    with pytest.raises(InputError, match=message):
        tactics(rule)


@pytest.mark.parametrize(
    ("rules", "is_dead"),
    [
        (['do = "use"', 'do = "use", prop = "named bell"'], True),
        (['do = "use", prop = "named bell"', 'do = "use"'], False),
        (['do = "watch", zone = "here"', 'do = "watch", zone = "exit"'], False),
        (['do = "watch"', 'do = "watch", zone = "enemy"'], True),
        (['do = "watch", weapon = "melee"'], True),
        (['do = "shoot at", if = "all ammo = 0"'], True),
        (['do = "move", toward = "objective", if = "objective distance = 0"'], True),
        (['do = "move", toward = "here"'], True),
        (['do = "flee", if = "rounds to win = 0"'], True),
    ],
)
def test_lint(rules, is_dead):
    assert bool(list(dead_rules(tactics(*rules).chain[0]))) == is_dead


def test_a_prop_that_the_scenario_lacks_is_noted():
    rules = ['do = "take", prop = ["named box", "named bax"]', 'do = "move", toward = "prop bix"']
    found = strange_names(tactics(*rules).chain[0], [street(carry()).scenario])
    assert [it.split(";")[0] for _, it in found] == ["unknown prop 'bax'", "unknown prop 'bix'"]


@pytest.mark.parametrize("name", bundled("tactics"))
def test_a_personality_leaves_a_job_to_its_fallback_and_shoots_the_marked_man(name):
    spot = street(carry(zone="wagon"), after=LAW_RELOADS)
    assert spot.ask(name).choice == spot.ask("gunslinger").choice
    assert "the job: yes" in " ".join(spot.ask(name).notes)
    for man in ("Sheriff", "Deputy"):
        spot = street(goal("take_out", who=man) | {"deputy.zone": "street"}, after=LAW_RELOADS)
        assert spot.ask(name).does(f"attack {man}")


@pytest.mark.parametrize("rules", RULESETS, ids=label)
def test_no_set_piece_breaks_a_fact_or_a_personality(rules):
    facts = [it for it in FACTS.values() if not it.only_in]
    tests = [
        it.name if it.unit == "flag" else f"{it.name} = 1" for it in facts if it.unit != "word"
    ]
    curious = tactics(
        *[f'if = "{test} and luck < 3%", do = "attack"' for test in tests],
        *[f'do = "{verb}"' for verb in ("shoot at", "use", "take")],
        'do = "watch", zone = "enemy objective", if = "luck < 50%"',
        fallback="random",
    )
    agents = [curious, tactics_from_text("professional.toml", PROFESSIONAL)]
    for seed, agent in enumerate([*agents * 3, *map(load_agent, bundled("tactics"))]):
        scenario = parse_scenario(brawl(Random(seed), rules))
        lineup = {sheet.name: agent for sheet in scenario.combatants}
        terms = Terms(deadline=0, strict=True)
        run_in_bulk(Encounter(scenario, seed, lineup, terms, [lambda event: None]))
