from random import Random

import pytest

from sixgun.agents.tactics.actions import ACTIONS
from sixgun.agents.tactics.aims import DESTINATIONS, TARGETS
from sixgun.agents.tactics.facts import FACTS
from sixgun.agents.tactics.lint import dead_rules, strange_names
from sixgun.agents.testing.scenarios import open_test_scenario
from sixgun.engine import InputError
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.terms import Terms
from support.tactics import scrambling, street, tactics


def flagged(agent):
    return {rule.name: reason for rule, reason in dead_rules(agent.chain[0])}


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (['if = "vigour > 100%", do = "flee"'], "vigour runs from 0.1% to 100%"),
        (['if = "cover = 3", do = "flee"'], "cover is a whole number from 0 to 2"),
        (['if = "ammo < 0", do = "flee"'], "ammo is a whole number from 0 up"),
        (['if = ["ammo > 1", "ammo < 2"], do = "flee"'], "contradict"),
        (['if = ["bleeding or unseen", "not bleeding", "not unseen"], do = "flee"'], "contradict"),
        (['if = ["zone = jail", "zone = street"], do = "flee"'], "contradict"),
        (['if = "allies = 0", do = "cover"'], "needs 'allies >= 1'"),
        (['if = "cover > 0", do = "move", toward = "cover"'], "needs 'cover = 0'"),
        (['if = "harm = pools", do = "intimidate"'], "needs 'harm = stress'"),
        (['if = "round = 0", do = "defend"'], "needs 'round >= 1'"),
        (['do = "attack", target = ["hurt", "unhurt"]'], "both hurt and unhurt"),
        (['do = "move", toward = "exit", away = "exit"'], "both toward"),
        (['do = "reload", weapon = "melee"'], "nobody can reload"),
        (['do = "defend"', 'do = "attack"'], "'rule 1' comes first"),
        (['do = "attack"', 'if = "armed", do = "attack", target = "moving"'], "comes first"),
        (['if = "chance > 20%", do = "attack"', 'if = "chance > 50%", do = "attack"'], "first"),
        (['if = "vigour < 50%", do = "flee"', 'if = "vigour < 25%", do = "flee"'], "comes first"),
        (
            ['if = "ammo = 0", do = "defend"', 'if = "ammo > 0", do = "fallback"', 'do = "flee"'],
            "'rule 1', 'rule 2' come first",
        ),
    ],
)
def test_the_last_rule_is_flagged(rules, reason):
    ((name, said),) = flagged(tactics(*rules)).items()
    assert name == f"rule {len(rules)}"
    assert reason in said


@pytest.mark.parametrize(
    "rules",
    [
        ['do = "attack"', 'do = "defend"'],
        ['do = "attack", target = "moving"', 'do = "attack"'],
        ['do = "attack", weapon = "gun"', 'do = "attack"'],
        ['if = "vigour < 25%", do = "flee"', 'if = "vigour < 50%", do = "flee"'],
        ['if = "vigour < 50%", do = "flee"', 'if = "vigour <= 50%", do = "flee"'],
        ['if = "vigour < 50%", do = "flee"', 'if = "vigour < 25%", do = "surrender"'],
        ['if = "chance < 30%", do = "defend"', 'if = "chance < 20%", do = "intimidate"'],
        ['do = "move", toward = "enemy"', 'do = "move", toward = "enemy", target = "farthest"'],
        ['if = ["vigour > 50%", "vigour < 51%"], do = "flee"'],
        ['if = "cover = 3 or armed", do = "flee"'],
    ],
)
def test_rules_that_can_fire_are_not_flagged(rules):
    assert flagged(tactics(*rules)) == {}


def test_answers_are_shadowed_too():
    assert list(flagged(tactics(more='answers.duel = ["steady", "shoot", "extra shot"]'))) == [
        "extra_shot"
    ]


def test_names_that_a_scenario_lacks():
    agent = tactics(
        'if = "zone = jale", do = "attack", target = "named Sherif", weapon = "named colt"',
        'if = "name = Rustler", do = "move", toward = "zone wagon", away = "enemy"',
    )
    messages = [
        said for _, said in strange_names(agent.chain[0], [open_test_scenario("test-street", {})])
    ]
    assert [message.split(";")[0] for message in messages] == [
        "unknown target 'sherif'",
        "unknown weapon 'colt'",
        "unknown zone 'jale'",
    ]


SET_PIECE = {
    "props": [
        {"name": "box", "zone": "street", "portable": True},
        {"name": "keg", "zone": "street", "shot": {"blast": "dynamite"}},
        {"name": "lever", "zone": "wagon", "use": {"close": ["street", "wagon"]}},
    ],
    "objectives": [
        {"side": "outlaws", "kind": "carry", "prop": "box"},
        {"side": "law", "kind": "hold", "zone": "wagon", "rounds": 3},
        {"side": "law", "kind": "protect", "who": "Deputy"},
    ],
}


def any_condition(rng, facts):
    fact = FACTS[rng.choice(facts)]
    if fact.unit == "flag":
        return rng.choice(["", "not "]) + fact.name
    if fact.unit == "word":
        return f"{fact.name} {rng.choice(['=', '!='])} {rng.choice([*fact.words] or ['jail'])}"
    value = rng.choice(["30%", "60%", "100%"] if fact.unit == "share" else ["0", "1", "2"])
    return f"{fact.name} {rng.choice(['<', '<=', '=', '!=', '>=', '>'])} {value}"


def any_rule(rng, actions, facts):
    while True:
        conditions = rng.choice([" and ", " or "]).join(
            any_condition(rng, facts) for _ in range(rng.randint(1, 2))
        )
        keys = {
            "if": conditions,
            "target": rng.choice([*TARGETS]),
            "toward": rng.choice([*DESTINATIONS]),
            "away": rng.choice([*DESTINATIONS]),
            "zone": rng.choice([*DESTINATIONS, "prop keg"]),
            "prop": rng.choice(["objective", "named keg", "named lever"]),
            "weapon": rng.choice(["gun", "melee", "revolver"]),
            "shots": rng.choice(["1", "all"]),
            "buy": rng.choice(["steady", "extra shot", "step", "quick reload"]),
        }
        said = [f'{key} = "{keys[key]}"' for key in keys if rng.random() < (0.3, 0.8)[key == "if"]]
        rule = ", ".join([f'do = "{rng.choice(actions)}"', *said])
        try:
            tactics(rule)
        except InputError:
            continue
        return rule


def play_any_tactics(seed):
    """Random rules from a few words, so that they get in each other's way."""
    rng = Random(seed)
    actions = rng.sample([word for word in ACTIONS if word != "surrender"], 3)
    facts = rng.sample(
        [name for name, fact in FACTS.items() if fact.only_in[:1] in ((), ("turn",))], 3
    )
    rules = [any_rule(rng, actions, facts) for _ in range(8)]
    agent = tactics(*rules, fallback="random", more=f"keep_scramble = {rng.randint(0, 2)}")
    settings = {
        "rules.preset": rng.choice([*PRESETS]),
        "rules.max_rounds": 8,
        "sheriff.count": 2,
        "deputy.unseen": rng.random() < 0.5,
        "rustler.count": 2,
        "rustler.weapons": ["gatling", "dynamite", "knife"],
    }
    if rng.random() < 0.5:
        settings |= SET_PIECE
    scenario = open_test_scenario("test-street", settings)
    lineup = {sheet.name: agent for sheet in scenario.combatants}
    listeners = [lambda event: None] * (seed % 2)  # With reasons, and without.
    run_in_bulk(Encounter(scenario, seed, lineup, Terms(deadline=0, strict=True), listeners))
    return agent


def test_any_tactics_play_without_a_fault_and_no_flagged_rule_fires():
    agents = [play_any_tactics(seed) for seed in range(120)]
    counts = [agent.fired[name] for agent in agents for name in flagged(agent)]
    assert len(counts) > 50
    assert not any(counts)


@pytest.mark.parametrize(
    ("rule", "is_dead"),
    [
        ('if = "ammo = 0", do = "attack", weapon = "revolver"', True),
        ('if = "ammo < 1", do = "attack", weapon = ["named Winchester", "gun"]', True),
        ('if = "all ammo = 0", do = "spray", weapon = "gun"', True),
        ('if = "ammo = 0", do = "throw", weapon = "dynamite"', True),
        ('if = "ammo = 0", do = "attack"', False),
        ('if = "ammo = 0", do = "attack", weapon = ["revolver", "knife"]', False),
        ('if = "ammo = 0", do = "attack", weapon = "named whip"', False),
        ('if = "all ammo = 0", do = "throw", weapon = "dynamite"', False),
        ('if = "ammo = 0", do = "reload", weapon = "revolver", buy = "quick reload"', False),
    ],
)
def test_an_empty_weapon_is_never_fired(rule, is_dead):
    assert bool(flagged(tactics(rule))) == is_dead


def test_a_gun_is_no_longer_empty_after_a_quick_reload():
    agent = tactics(
        'if = "ammo = 0", do = "attack", weapon = "revolver"',
        'do = "quick reload"',
        'do = "attack"',
    )
    reply = street(scrambling(9) | {"rustler.start.ammo.revolver": 0}).ask(agent)
    assert reply.does("quick reload")
    assert reply.does("attack with revolver")
    assert agent.fired == {"rule 1": 0, "rule 2": 1, "rule 3": 1}
