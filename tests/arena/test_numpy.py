"""NumPy's numbers work wherever Python's do, and none gets into a result."""

import json
import shlex
import sys
import tomllib
from pathlib import Path

import attrs
import msgspec
import numpy as np
import pytest

from sixgun.agents.testing import decisions_in, every_kind_of_request, position
from sixgun.arena import Bulk, Terms, compare, open_scenario, run_fight, simulate, sweep
from sixgun.arena.rl.environment import GunfightEnv
from sixgun.engine import Game
from sixgun.engine.records import replace
from sixgun.solo.trail import Journey, load_trail
from sixgun.solo.trail.saves import Save
from support.arena import YARD, yard
from support.trails import stop, write_trail

PROGRAM = Path(__file__).parents[2] / "examples" / "program.py"
COMMAND = "cmd:" + shlex.join([sys.executable, str(PROGRAM)])
NUMBERS = [np.float64, np.float32, np.int64]
encode = msgspec.json.encode  # It refuses all of NumPy's types, even `float64`.


def shooter(request, number=int):
    attacks = [option for option in request.options if option.kind == "attack"]
    return replace(attacks[0], shots=number(attacks[0].shots)) if attacks else request.default


@pytest.mark.parametrize("number", NUMBERS)
def test_terms(number):
    terms = Terms(deadline=number(20), max_faults=np.int8(1), strict=np.False_)
    result = run_fight(yard(), seed=np.int64(1), terms=terms, agents={"law": COMMAND}, log="log")
    assert result.faults == 0
    assert json.loads(encode(attrs.astuple(terms))) == [20, 1, False]


def test_bulk():
    bulk = Bulk(workers=np.int64(2), actors=np.True_)
    odds = simulate(yard(), 20, seed=1, agents={"law": COMMAND}, bulk=bulk)
    assert encode(odds) == encode(simulate(yard(), 20, seed=1, agents={"law": COMMAND}))


@pytest.mark.parametrize("number", NUMBERS)
def test_a_margin(number):
    compared = compare("idle", "random", scenarios=yard(), max_fights=4, margin=number(50))
    assert json.loads(encode(compared))["margin"] == 50


def test_settings():
    settings = {
        "ada.skills.guns": np.int64(4),
        "ada.stats": {"speed": np.float32(3)},
        "ada.player": np.True_,
        "script.fudge": np.arange(3),
        "script.d6": [np.uint8(6)],
    }
    python = json.loads(json.dumps(settings, default=lambda value: value.tolist()))
    assert open_scenario(yard(), settings) == open_scenario(yard(), python)


def test_a_sweep():
    numpys = {"ada.skills.guns": np.arange(2), "ada.player": [np.True_]}
    pythons = {"ada.skills.guns": [0, 1], "ada.player": [True]}
    assert encode(sweep(yard(), numpys, 2, seed=1)) == encode(sweep(yard(), pythons, 2, seed=1))


def test_a_game_stepped_by_hand():
    def played(number):
        game = Game.start(open_scenario(yard()), number(7))
        while game.pending:
            game.answer([shooter(request, number) for request in game.pending])
        return encode([game.events, game.result(number(7), {})])

    assert played(np.int64) == played(int)


def test_a_bots_option():
    bot = {"law": lambda request: shooter(request, np.int64)}
    result = run_fight(yard(), seed=1, agents=bot, log="log")
    assert result == run_fight(yard(), seed=1, agents={"law": shooter})
    assert list(decisions_in("log", round=np.int64(1))) == list(decisions_in("log", round=1))


def test_the_testing_kit():
    document = tomllib.loads(YARD) | {"rules": {"max_rounds": np.int64(12)}}
    found = position(document, "ada", seed=np.int64(3), round=np.int64(1))
    assert (encode(found.seed), found.view.round) == (b"3", 1)
    assert found.ask(COMMAND, deadline=np.float32(20)).does("attack")
    assert not any(each.fault for each in every_kind_of_request(COMMAND, deadline=np.float32(20)))


def test_the_environment():
    def played(number):
        env = GunfightEnv(yard(), settings={"ada.skills.guns": number(4)})
        env.reset(seed=number(1))
        while not env.result:
            env.step(number(min(env.legal)))
        return encode(env.result)

    assert played(np.int64) == played(int)


def test_a_ride_is_saved():
    trail = load_trail(write_trail(stop("One")), {"you.skills.guns": np.int64(5)})
    journey = Journey.begin(trail, "Ada", "normal", np.int64(1))
    Save(Path("ride")).write(journey)
    assert Save(Path("ride")).read().gunfight() == journey.gunfight()
