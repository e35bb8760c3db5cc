import copy
import hashlib
import pickle
import subprocess
import sys
from importlib.metadata import version
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from sixgun.agents.baselines import at_random
from sixgun.agents.judge import observation_labels, observe, observed_options
from sixgun.agents.testing.scenarios import open_test_scenario
from sixgun.arena import open_scenario, run_fight
from sixgun.arena.rl import env
from sixgun.engine import InputError, StrictFault
from sixgun.engine.loading.files import bundled
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.phrases import describe
from support.brawls import RULESETS, any_legal, brawl, label
from support.fights import NO_OPENING, street

# Combatants keep their names, a mask needs a dict, and one who is done has no legal action.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def play(game, seed, policy=at_random):
    """Each learner's final reward, with `policy` choosing from the request behind each step."""
    game.reset(seed=seed)
    rewards = {}
    for agent in game.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = game.last()
        assert game.observation_space(agent).contains(observation)
        if terminated or truncated:
            game.step(None)
            continue
        assert tuple(game.legal.values()) == game.request.options
        assert set(np.flatnonzero(observation["action_mask"])) == set(game.legal)
        choice = policy(game.request)
        game.step(next(action for action, option in game.legal.items() if option == choice))
    return rewards


def features(game, agent):
    return dict(zip(game.labels(agent), game.observe(agent)["observation"], strict=True))


@pytest.mark.parametrize("opponents", [None, {"outlaws": "gunslinger"}])
@pytest.mark.parametrize("preset", PRESETS)
def test_it_passes_pettingzoos_own_tests(preset, opponents):
    scenario = street({"rules.preset": preset} | NO_OPENING)
    api_test(env(scenario, opponents=opponents), num_cycles=100)
    seed_test(lambda: env(scenario, opponents=opponents), num_cycles=100)


@pytest.mark.parametrize("name", bundled())
def test_every_option_has_an_action_and_the_fight_is_the_one_that_run_plays(name):
    for preset in PRESETS:
        try:
            scenario = open_scenario(name, {"rules.preset": preset, "rules.max_rounds": 6})
        except InputError:
            continue  # Not every opening suits every preset.
        game = env(scenario)
        rewards = play(game, seed=3)
        result = run_fight(scenario, seed=3, agents=dict.fromkeys(scenario.sides, "random"))
        assert game.result == result
        for sheet in scenario.combatants:
            won = 1 if sheet.side == result.winner else -1
            assert rewards[sheet.name] == (won if result.winner else 0)


def test_opponents_play_as_they_do_in_any_fight():
    game = env(street(), opponents={"outlaws": "gunslinger"})
    assert game.possible_agents == ["Ada"]
    play(game, seed=5)
    assert game.result == run_fight(street(), seed=5, agents={"law": "random"})


def test_every_seat_has_the_same_spaces_and_counts_from_itself():
    game = env(street())
    assert len({game.action_space(agent).n for agent in game.possible_agents}) == 1
    assert len({game.labels(agent) for agent in game.possible_agents}) == 1
    assert len(set(game.labels("Ada"))) == len(game.labels("Ada"))
    action = next(n for n, option in enumerate(game.meanings("Ada")) if option.target == "Bart")
    assert game.meanings("Bart")[action].target == "Ada"


def test_the_labels_name_the_numbers():
    game = env(street(NO_OPENING | {"ada.start.ammo.revolver": 3}), opponents={"outlaws": "idle"})
    game.reset(seed=1)
    seen = features(game, "Ada")
    expected = {
        f"kind:{game.request.kind}": 1,
        "standpoint:porch": 1,
        "me.ammo:revolver": 0.5,
        "me.skill:guns": 0.75,
        "me.fate_points": 0.5,
        "me.zone:street": 0,
        "ally1.present": 0,
        "enemy1.zone:street": 1,
        "enemy1.distance": 0.25,
        "enemy3.health_boxes": 0.4,
        "enemy3.arrives": 0,
    }
    assert {label: seen[label] for label in expected} == pytest.approx(expected)


def test_an_observation_is_the_same_whatever_was_observed_before():
    game, chooser = env(street()), Random(1)
    game.reset(seed=2)
    actions = []
    while game.request and len(actions) < 30:
        seen = game.last()[0]["observation"]
        agent = game.agent_selection
        actions.append(chooser.choice(list(game.legal)[:-1]))
        game.step(actions[-1])
    fresh = env(street())
    fresh.reset(seed=2)
    for action in actions[:-1]:
        fresh.step(action)
    assert (fresh.observe(agent)["observation"] == seen).all()


def test_an_observation_keeps_secrets():
    def first_sight(hideout):
        zones = [{"name": "road", "links": ["barn", "mill"]}]
        zones += [{"name": name, "cover": 1} for name in ("barn", "mill")]
        lurker = {"name": "Lurker", "side": "b", "zone": hideout, "unseen": True}
        cast = [{"name": "Rider", "side": "a"}, lurker]
        game = env(parse_scenario({"zones": zones, "combatants": cast}), opponents={"b": "idle"})
        game.reset(seed=1)
        return features(game, "Rider")

    assert first_sight("barn") == first_sight("mill")
    assert first_sight("barn")["enemy1.located"] == 0


def test_running_out_of_rounds_is_a_truncation():
    game = env(street(NO_OPENING | {"rules.max_rounds": 1}))
    game.reset(seed=1)
    while game.request:
        game.step(next(n for n, option in game.legal.items() if option == game.request.default))
    assert game.last(observe=False)[1:4] == (0, False, True)


def test_an_illegal_action_is_refused_and_changes_nothing():
    game = env(street())
    game.reset(seed=1)
    request = game.request
    with pytest.raises(ValueError, match="can't take action 9999"):
        game.step(9999)
    assert game.request is request


def test_a_broken_opponent_stops_the_fight():
    with pytest.raises(StrictFault, match="ZeroDivisionError"):
        play(env(street(), opponents={"outlaws": lambda request: 1 / 0}), seed=1)


def test_somebody_must_be_left_to_learn():
    with pytest.raises(InputError, match="every seat"):
        env(street(), opponents={"law": "idle", "outlaws": "idle"})


def test_it_renders_the_story_once():
    game = env(street(), render_mode="ansi")
    play(game, seed=1)
    assert "Ada" in game.render()
    assert game.render() == ""


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['pettingzoo'] = None; import sixgun.arena.rl"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "needs pettingzoo, which comes with the `rl` extra" in done.stderr


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_it_can_be_copied_until_it_starts(clone):
    game = env(street(), opponents={"law": "sniper"})
    twin = clone(game)
    assert play(twin, 3) == play(game, 3)
    assert twin.result == game.result
    with pytest.raises(TypeError, match="before its first reset"):
        clone(game)


@pytest.mark.parametrize(
    ("preset", "digest"), [("frontier", "79520d06bcac6506"), ("wild", "d8acc77dcec9dae2")]
)
def test_released_actions_and_observations_keep_their_numbers(preset, digest):
    """The digests were taken from the release that had no `watch`."""

    def spaces(watch):
        arms = ["winchester", "gatling", "dynamite", "knife"]
        settings = {"rules.preset": preset, "rustler.weapons": arms, "rules.watch": watch}
        game = env(open_test_scenario("test-street", settings))
        return [describe(each) for each in game.meanings("Sheriff")], list(game.labels("Sheriff"))

    (actions, labels), (more_actions, more_labels) = spaces(False), spaces(True)
    assert hashlib.sha256("\n".join(actions + labels).encode()).hexdigest()[:16] == digest
    assert more_actions[: len(actions)] == actions
    assert more_labels[: len(labels)] == labels
    assert {each.split()[0] for each in more_actions[len(actions) :]} == {"watch"}


@pytest.mark.parametrize("rules", RULESETS, ids=label)
def test_it_plays_any_set_piece(rules):
    for seed in range(6):
        game = env(parse_scenario(brawl(Random(seed), rules)))
        assert len({game.labels(agent) for agent in game.possible_agents}) == 1
        play(game, seed, any_legal)


@pytest.mark.parametrize("flow", ["turns", "interrupts"])
def test_the_set_piece_is_observed_as_it_changes(flow):
    lever = {"cover": {"street": 2}, "close": ["jail", "street"]}
    settings = {
        "rules.flow": flow,
        "script.cards": ["2", "K", "3"] * 3,
        "props": [
            {"name": "box", "zone": "wagon", "portable": True},
            {"name": "lever", "zone": "wagon", "use": lever},
        ],
        "objectives": [
            {"side": "law", "kind": "survive", "rounds": 4},
            {"side": "outlaws", "kind": "carry", "prop": "box"},
        ],
        "triggers": [{"when": {"round": 3}, "bring": "Deputy"}],
    }
    game = env(open_test_scenario("test-street", settings))
    game.reset(seed=1)
    orders, seen = ["take box", "use lever"], []
    while len(seen) < 3:
        order = "full defence" if game.agent_selection == "Deputy" else "watch wagon (revolver)"
        if game.agent_selection == "Rustler":
            seen.append(features(game, "Rustler"))
            order = orders.pop(0) if orders else order
        game.step(next(n for n, option in game.legal.items() if describe(option) == order))
    changes = {
        "prop:box.zone:wagon": (1, 0),
        "prop:box.bearer:me": (0, 1),
        "prop:lever.uses": (1, 0),
        "cover:street": (0, 1),
        "link:jail:street": (1, 0),
        "objective1.kind:carry": (1, 1),
        "objective1.ours": (1, 1),
        "objective2.progress": (0, 0.5),
        "trigger1.state:fired": (0, 1),
        "enemy2.waiting": (1, 0),
        "enemy1.watches:wagon": (flow == "interrupts", 1),
    }
    assert {name: (seen[0][name], seen[2][name]) for name in changes} == changes
    assert seen[0]["enemy2.arrives"] == 0


@pytest.mark.skipif(
    tuple(map(int, version("pettingzoo").split(".")[:2])) < (1, 28),
    reason="an older api_test demands a part that is named `observation`",
)
def test_with_a_fixed_shape_it_passes_pettingzoos_api_test():
    api_test(env("contest-hill", fixed_shape=True), num_cycles=100)


def test_with_a_fixed_shape_a_seed_repeats_the_fight():
    seed_test(lambda: env("high-noon", fixed_shape=True), num_cycles=100)


@pytest.mark.parametrize("name", bundled())
def test_a_fixed_shape_is_the_same_in_every_scenario_and_at_the_table(name):
    game, usual = env(name, fixed_shape=True), env("arena-1v1", fixed_shape=True)
    space = usual.observation_space(usual.possible_agents[0])
    assert space["people"].shape[1] == len(observation_labels()["people"])

    def policy(request):
        seen, at_the_table = game.observe(request.actor), observe(request)
        assert space.contains(seen)
        assert all(np.array_equal(seen[part], at_the_table[part]) for part in seen)
        assert tuple(game.legal.values()) == observed_options(request)
        return at_random(request)

    assert set(play(game, 1, policy)) == set(game.possible_agents)
