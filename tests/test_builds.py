"""The compiled build and the pure one act alike. Each of these runs on whichever is installed."""

import copy
import gc
import json
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
import weakref
from importlib.machinery import ExtensionFileLoader
from pathlib import Path

import msgspec
import numpy as np
import pytest

from sixgun.agents.gunslinger import gunslinger
from sixgun.arena import open_scenario, run_fight
from sixgun.cli.version import is_compiled
from sixgun.engine import Contest, Game, HitOdds, Option, Prop, Request, Trigger, View, replace
from sixgun.engine.decoding import decode_record
from sixgun.engine.model.set_piece import When
from sixgun.engine.records import asdict
from sixgun.engine.rules.actions import ACTIONS
from sixgun.engine.rules.actions.attack import AttackAction
from sixgun.engine.rules.harm.pools import Pools
from sixgun.engine.rules.mechanics import HARMS, INITIATIVES
from support import every_inspection, everything_handed_out

SOURCE = Path(__file__).parents[1] / ".typing"  # Links to the source, laid out as a package.
needs_both_builds = pytest.mark.skipif(not is_compiled(), reason="there is only the one build here")


@pytest.fixture
def request_():
    game = Game.start(open_scenario("contest-strongbox"), seed=1)
    while game.pending[0].kind != "turn":
        game.answer([request.default for request in game.pending])
    return game.pending[0]


def records_in(request):
    view = request.view
    yield from (view, view.me, view.me.stats, view.me.secrets, view.rules, view.turn)
    yield from (view.situation, view.zones[0], view.weapons["fists"], view.objectives[0])
    yield from (view.props[0], request.options[0], view.odds(request.options[0]))
    yield view.life(view.me)


def python(*arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, env=os.environ | variables, text=True)


def pure_python(*arguments):
    return python(*arguments, PYTHONPATH=str(SOURCE))


def compiled_modules():
    loaders = [getattr(module, "__loader__", None) for module in list(sys.modules.values())]
    names = [loader.name for loader in loaders if isinstance(loader, ExtensionFileLoader)]
    return sorted(name for name in names if name.startswith("sixgun.") and "native_" not in name)


@needs_both_builds
def test_the_source_hands_out_and_chooses_what_the_compiled_build_does():
    assert "pure Python" in pure_python("-m", "sixgun.cli", "--version")
    pure = json.loads(pure_python(everything_handed_out.__file__))
    assert pure == everything_handed_out.digests()


@needs_both_builds
def test_what_can_be_copied_pickled_or_inspected_is_the_same_when_compiled(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "0")  # It orders the sets in a `repr`.
    arguments = (every_inspection.__file__, *compiled_modules())
    pure, compiled = json.loads(pure_python(*arguments)), json.loads(python(*arguments))
    possible = {probe: outcome for probe, outcome in pure.items() if outcome is not None}
    assert possible.keys() >= {
        "a View: json, sorted",
        "a Contest: pickle 0",
        "a Showdown: deepcopy",
        "a Fight: cloudpickle",
        "a Game: weakref",
        "a Weapon's most_shots: signature",
        "sixgun.engine.view.View.chance: getsourcelines",
        "sixgun.engine.rules.dice.Dice: help",
        "sixgun.engine.rules.asking.ask: get_type_hints",
    }
    assert [probe for probe in possible if compiled.get(probe) != possible[probe]] == []


@needs_both_builds
def test_each_build_reads_the_others_pickles(request_, tmp_path):
    view = request_.view
    things = [*records_in(request_), Trigger(when=When(round=2))]
    path = tmp_path / "things.pickle"
    path.write_bytes(pickle.dumps((things, Contest(view), ACTIONS["attack"], View.chance)))
    again = "import pathlib, pickle, sys; path = pathlib.Path(sys.argv[1]); "
    again += "path.write_bytes(pickle.dumps(pickle.loads(path.read_bytes())))"
    pure_python("-c", again, path)
    twins, contest, action, method = pickle.loads(path.read_bytes())
    assert twins == things
    assert (contest.short_by, action.kind, method) == (1, "attack", View.chance)


@pytest.mark.parametrize("order", [None, "deterministic", "sorted"])
@pytest.mark.parametrize("form", [msgspec.json, msgspec.msgpack])
def test_encoding_gives_each_field_its_own_number(request_, form, order):
    """Python keeps a small whole number for ever, so only the others can be freed too soon."""

    def numbered(record):
        numbers = {
            name: type(value)(1000 + place)
            for place, (name, value) in enumerate(asdict(record).items())
            if type(value) in (int, float)
        }
        return replace(record, **numbers), numbers

    encoder = form.Encoder(order=order)
    for record, numbers in map(numbered, records_in(request_)):
        expected = msgspec.json.decode(msgspec.json.encode(record))
        assert expected.items() >= numbers.items()
        assert form.decode(form.encode(record, order=order)) == expected
        assert form.decode(encoder.encode([record, record])) == [expected, expected]
        assert msgspec.to_builtins(record, order=order).items() >= numbers.items()


def test_a_record_that_has_been_encoded_can_still_be_changed(request_):
    def encoded(record):
        return msgspec.json.decode(msgspec.json.encode(record, order="sorted", enc_hook=repr))

    fighter = request_.fork()._fight.present[0]
    for vigour in (0.25, 0.0, -0.0, 0.75):
        fighter.vigour = vigour
        assert repr(encoded(fighter)["vigour"]) == repr(fighter.vigour) == repr(vigour)
    odds = HitOdds(0.5, (), 1.5)
    assert encoded(odds)["chance"] == 0.5
    assert encoded(replace(odds, chance=0.75))["chance"] == 0.75


def test_a_deep_copy_shares_nothing_that_can_change(request_):
    before = request_.peek()
    copy.deepcopy(request_).rng.random()
    assert request_.peek() == before

    fight = request_.fork()._fight
    twin = copy.deepcopy(fight)
    twin.present[0].vigour = 0.5
    assert twin.fighters[twin.present[0].name].vigour == 0.5
    assert fight.present[0].vigour == 1.0


@pytest.mark.parametrize("make_copy", [copy.deepcopy, pickle.dumps])
def test_a_game_in_progress_refuses_a_deep_copy(make_copy):
    with pytest.raises(TypeError, match="generator"):
        make_copy(Game.start(open_scenario("arena-1v1"), seed=1))


def test_a_weak_reference_to_a_game_dies_with_it(request_):
    game = request_.fork()
    games = weakref.WeakSet([game])
    assert list(games) == [game]
    del game
    gc.collect()
    assert not games


def test_what_an_agent_is_handed_is_read_only(request_):
    for record in (request_, *records_in(request_)):
        for name in record.__struct_fields__:
            with pytest.raises(AttributeError):
                setattr(record, name, getattr(record, name))
            with pytest.raises(AttributeError):
                delattr(record, name)
    with pytest.raises(AttributeError):
        request_.view.field.zones = {}


def test_records_can_be_copied_pickled_and_compared(request_):
    for record in records_in(request_):
        for twin in (copy.copy(record), copy.deepcopy(record), pickle.loads(pickle.dumps(record))):
            assert twin == record
        assert record != "something else"
    option = request_.options[0]
    assert {option: 1}[replace(option)] == 1
    assert replace(option, zone="elsewhere") != option
    with pytest.raises(TypeError, match="colour"):
        replace(option, colour="red")


def test_a_request_can_be_sent_to_another_process_and_takes_no_secrets(request_):
    pickled = pickle.dumps(request_)
    twin = pickle.loads(pickled)
    assert (twin.view, twin.options, twin.events) == (
        request_.view,
        request_.options,
        request_.events,
    )
    assert twin.fork().pending
    assert b"Fighter" not in pickled


def test_an_option_matches_by_position():
    match Option("attack", "Ada"):
        case Option("attack", target):
            assert target == "Ada"
        case _:
            pytest.fail("it did not match")


def test_replace_takes_a_list_for_a_tuple_and_a_number_for_a_flag(request_):
    view = request_.view
    assert len(replace(view, enemies=[view.enemies[0]]).enemies) == 1
    assert replace(view.me, defending=1).defending


def test_a_stray_stop_iteration_is_an_error(monkeypatch):
    class Fumbling(AttackAction):
        hostile = 1

        def resolve(self, fight, fighter, option, plan):
            next(iter(()))

    monkeypatch.setitem(ACTIONS, "attack", Fumbling())
    with pytest.raises(RuntimeError, match="StopIteration"):
        run_fight("arena-1v1", seed=1)


def test_decoding_fills_in_defaults_and_misses_nothing():
    assert msgspec.json.decode('{"name": "keg"}', type=Prop, dec_hook=decode_record) == Prop("keg")
    assert msgspec.json.encode(Prop("keg", uses=0)) == b'{"name":"keg","uses":0}'
    with pytest.raises(msgspec.ValidationError, match="name"):
        msgspec.json.decode('{"uses": 2}', type=Prop, dec_hook=decode_record)


def test_the_garbage_collector_is_told_of_each_reference_once(request_):
    """Twice, and it would free what is still in use."""
    view = request_.view
    assert [each is view.rules for each in gc.get_referents(view)].count(True) == 1


@pytest.mark.parametrize("number", [np.int64, np.float64, float])
def test_any_kind_of_whole_number_will_do(request_, number):
    view = request_.view
    life, gun = view.life(view.me), view.weapons[view.me.weapons[0]]
    assert life.survives(number(2)) == life.survives(2)
    assert view.most_shots(gun, rounds=number(2)) == view.most_shots(gun, 2)
    assert Option("attack", shots=number(2)) == Option("attack", shots=2)
    assert life.survives(0.5)
    with pytest.raises(TypeError):
        life.survives("two")
    with pytest.raises(TypeError):
        view.most_shots(gun, number(2), "one too many")


def test_help_has_the_docstrings():
    assert "hits" in View.chance.__doc__
    assert "steps" in View.standpoint.__doc__
    assert "ValueError" in Request.fork.__doc__
    assert "deadlines" in Game.start.__doc__


def test_a_traceback_shows_the_right_line(request_):
    with pytest.raises(KeyError) as caught:
        request_.view["nobody"]
    frame = traceback.extract_tb(caught.tb)[-1]
    lines = (SOURCE / "sixgun/engine/rules/outlook.py").read_text().splitlines()
    assert Path(frame.filename).name == "outlook.py"
    assert lines[frame.lineno - 1].strip() == "return self._by_name[name]"


def test_a_built_in_action_can_be_subclassed(monkeypatch):
    class Hesitant(AttackAction):
        def __init__(self):
            self.exposing, self.resolved = True, []

        def resolve(self, fight, fighter, option, plan):
            self.resolved.append(plan.exposed)
            return super().resolve(fight, fighter, option, plan)

    monkeypatch.setitem(ACTIONS, "attack", Hesitant())
    assert run_fight("arena-1v1", seed=1).winner
    assert set(ACTIONS["attack"].resolved) == {True}


def test_a_built_in_mechanic_can_be_subclassed(monkeypatch):
    class SingleShots(Pools):
        volleys = False

        def vigour(self, fighter):
            return 1

    def watchful(request):
        seen.update((option.shots, request.view.me.vigour) for option in request.options)
        return gunslinger(request)

    seen = set()
    monkeypatch.setitem(HARMS, "single", SingleShots())
    scenario = open_scenario("arena-1v1", {"rules.harm": "single"})
    run_fight(scenario, seed=1, agents=dict.fromkeys(scenario.sides, watchful))
    assert seen == {(0, 1.0), (1, 1.0)}


def test_an_order_may_be_lists_and_a_flag_a_number(monkeypatch):
    class AsTheyStand:
        uses_scramble = 0

        def order(self, fight):
            yield from ()
            return [[fighter.name] for fighter in fight.present]

    monkeypatch.setitem(INITIATIVES, "as_they_stand", AsTheyStand())
    scenario = open_scenario("arena-3v3", {"rules.initiative": "as_they_stand"})
    result = run_fight(scenario, seed=1, agents={"north": "tactician"}, log="log")
    assert (result.reason, result.faults) == ("last_standing", 0)


@pytest.mark.parametrize("agent", ["idle", "search:1000000"])
def test_ctrl_c_is_heard_in_a_long_loop(sixgun, agent):
    endless = ("--set", "rules.max_rounds=10000", "--deadline", 0, "--workers", 1, "-n", 100_000)
    seats = ("--agent", f"north={agent}", "--agent", "south=idle", "-v")
    command = [*sixgun.argv, *map(str, ("sim", "arena-5v5", *endless, *seats))]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        time.sleep(3)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(30) == 130
        finally:
            process.kill()


FIRST_ENCODING = """
import sys
import msgspec
from sixgun.engine import Option

option, calls = Option("attack", target="Bo"), []
sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
msgspec.to_builtins(option)
sys.setprofile(None)
print(calls)
"""


def test_encoding_a_record_runs_no_bytecode_in_which_a_ctrl_c_could_be_swallowed():
    assert python("-c", FIRST_ENCODING).strip() == "[]"
