"""A Python bot under the host plays the fight that it plays in process."""

import shlex
import sys
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest

from sixgun.agents.child import hosted_agent
from sixgun.engine import InputError
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.terms import Terms
from support.fights import NO_OPENING, events_of, only, street

PATIENT = Terms(deadline=60.0)
SHORT = NO_OPENING | {"rules.max_rounds": 3}

# Its notes are a digest of all that it was given, and its choices depend on forks and on memory.
THOROUGH = """
    from collections.abc import Mapping
    from hashlib import sha256

    import msgspec

    def check_read_only(value):
        if isinstance(value, Mapping):
            try:
                value["x"] = 1
            except TypeError:
                return
        assert not isinstance(value, (Mapping, list, set)), value
        for part in msgspec.structs.astuple(value) if isinstance(value, msgspec.Struct) else ():
            check_read_only(part)
        for part in value if isinstance(value, tuple) else ():
            check_read_only(part)

    class Bot:
        asked = 0

        def decide(self, request):
            self.asked += 1
            view, options = request.view, request.options
            check_read_only((view, options, request.events))
            given = [request, view, options, request.default, request.events, request.deadline]
            given += [self.asked, [view.chance(option) for option in options]]
            if request.kind == "turn":
                game = request.fork()
                game.answer([each.options[0] for each in game.pending])
                given.append(game.events)
            request.note(sha256(repr(given).encode()).hexdigest())
            request.note("and\\nmore")
            return request.rng.choice([each for each in options if each.kind != "surrender"])
"""


def bot(code):
    Path("my bot.py").write_text(dedent(code), encoding="utf-8")
    return "my bot.py"


def fight(agent, settings=SHORT, terms=PATIENT):
    agents = {"law": agent, "outlaws": agent}
    return events_of(street(settings), 5, agents=agents, terms=terms)[1:]


def hosted_faults(code, terms=PATIENT):
    with closing(hosted_agent(bot(code))) as agent:
        agents = {"law": agent, "outlaws": "idle"}
        return only(events_of(street(SHORT), agents=agents, terms=terms), "fault")


def test_it_is_the_same_fight_under_every_preset():
    cases = [{"rules.preset": name} | NO_OPENING for name in PRESETS]
    cases += [{}, {"opening.kind": "duel", "ada.stats.honor": 1000}]
    with closing(hosted_agent(bot(THOROUGH))) as agent:
        for settings in cases:
            events = fight(agent, settings | {"rules.max_rounds": 8})
            assert only(events, "fault") == []
            assert events == fight("my bot.py", settings | {"rules.max_rounds": 8})


@pytest.mark.parametrize(
    "code",
    [
        """
        import trio
        async def decide(request):
            await trio.sleep(0)
            return request.rng.choice(request.options[:2])
        """,
        "def decide(request): return 'attack'",
        "def decide(request): request.note('here goes'); raise SystemExit(1)",
    ],
    ids=["async", "illegal", "crash"],
)
def test_it_is_the_same_fight_down_to_the_faults(code):
    with closing(hosted_agent(bot(code))) as agent:
        assert fight(agent) == fight("my bot.py")


def test_its_prints_and_reads_never_touch_the_protocol():
    kept = []
    code = """
        import os, sys
        print("importing")
        def decide(request):
            print("thinking")
            os.write(1, b"raw")
            assert sys.stdin.read() == ""
            return request.default
    """
    with closing(hosted_agent(bot(code), on_stderr=kept.append)) as agent:
        assert only(fight(agent), "fault") == []
    assert all(word in b"".join(kept) for word in (b"importing", b"thinking", b"raw"))


def test_one_that_fails_to_import_crashes_with_the_reason():
    found = hosted_faults("\nimport no_such_library")
    assert {fault.cause for fault in found} == {"crash"}
    assert "my bot.py, line 2" in found[0].detail


def test_a_loop_that_no_alarm_can_break_is_a_timeout():
    code = "import itertools\ndef decide(request): any(itertools.repeat(False))"
    assert {fault.cause for fault in hosted_faults(code, Terms(deadline=0.1))} == {"timeout"}


def test_a_file_in_the_working_folder_does_not_shadow_a_library():
    Path("random.py").write_text("raise SystemExit('the wrong one')")
    assert hosted_faults("def decide(request): return request.rng.choice([request.default])") == []


def test_a_missing_file_is_bad_input():
    with pytest.raises(InputError, match="no such file"):
        hosted_agent("nobody.py")


def test_the_host_can_be_run_as_any_other_program():
    argv = [sys.executable, "-m", "sixgun.agents.child.host", bot(THOROUGH)]
    events = fight(f"cmd:{shlex.join(argv)}")
    assert only(events, "fault") == []
    assert all(each.notes for each in only(events, "decided"))
