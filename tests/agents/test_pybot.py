"""Python bots given by name."""

from pathlib import Path
from textwrap import dedent

import pytest

from sixgun.agents.catalogue import load_agent
from sixgun.engine import InputError
from sixgun.engine.terms import Terms
from support.fights import NO_OPENING, events_of, only, street, street_file

SWALLOWS_ALL = """
    import time
    def nap():
        try:
            time.sleep(1000)
        except BaseException:
            pass
    def spin():
        while True:
            try:
                nap()
            except:
                pass
"""


def write(name, code, **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(dedent(code), **{"encoding": "utf-8"} | options)
    return name


def fight(reference, who="law", deadline=60):
    scenario = street(NO_OPENING | {"rules.max_rounds": 2})
    agents = {"law": "idle", "outlaws": "idle", who: reference}
    return events_of(scenario, agents=agents, terms=Terms(deadline=deadline))


def notes(events, actor="Ada"):
    assert only(events, "fault") == []
    return [each.notes[0] for each in only(events, "decided") if each.actor == actor]


def test_a_file_as_people_write_it():
    write("my bots/phrases.py", "GREETING = 'señor'")
    code = """\
        from __future__ import annotations
        import pickle
        from dataclasses import dataclass
        from pathlib import Path
        from phrases import GREETING

        @dataclass
        class Plan:
            word: str

        def decide(request):
            request.note(pickle.loads(pickle.dumps(Plan(GREETING))).word + Path(__file__).suffix)
            return request.default

        if __name__ == "__main__":
            raise SystemExit("not for sixgun")
    """
    reference = write("my bots/el búho.py", code, encoding="utf-8-sig", newline="\r\n")
    assert set(notes(fight(reference))) == {"señor.py"}


@pytest.mark.parametrize("helper", ["helpers", "kit.helpers"])
def test_two_versions_of_a_bot_each_get_their_own_helpers(helper):
    code = f"""
        from {helper} import VERSION
        def decide(request):
            request.note(VERSION)
            return request.default
    """
    agents = []
    for version in ("old", "new", "old"):
        write(f"{version}/{helper.replace('.', '/')}.py", f"VERSION = {version!r}")
        agents.append(load_agent(write(f"{version}/bot.py", code)))
    assert [notes(fight(agent))[0] for agent in agents] == ["old", "new", "old"]


def test_an_edit_is_seen_at_once():
    code = "def decide(request): request.note({}); return request.default"
    assert [notes(fight(write("bot.py", code.format(n))))[0] for n in (1, 2)] == ["1", "2"]


@pytest.mark.parametrize("reference", ["tally.py", "tally.py:Tally", "tally:Tally"])
def test_a_class_is_made_once_for_each_seat_and_fight(reference):
    code = """
        class Tally:
            asked = 0
            def decide(self, request):
                self.asked += 1
                request.note(self.asked)
                return request.default
    """
    write("tally.py", code)
    agent = load_agent(reference)
    for events in (fight(agent, "outlaws"), fight(agent, "outlaws")):
        assert notes(events, "Hand 1")[:2] == notes(events, "Hand 2")[:2] == ["1", "2"]


@pytest.mark.parametrize(
    ("code", "name", "message"),
    [
        ("def decide(request:", "", "SyntaxError"),
        ("x = 1\nraise SystemExit", "", "bot.py, line 2"),
        ("def choose(request): pass", "", "it needs `def decide"),
        ("decide = 3", "", "a bot is a function"),
        ("class Sniper: pass", ":Snipr", "did you mean 'Sniper'"),
        ("x = '\0'", "", "null bytes"),
    ],
)
def test_a_file_that_is_no_bot_is_bad_input(code, name, message):
    with pytest.raises(InputError, match=message):
        load_agent(write("bot.py", code) + name)


@pytest.mark.parametrize("code", ["while True: pass", dedent(SWALLOWS_ALL) + "spin()"])
def test_an_endless_import_is_bad_input(code, monkeypatch):
    monkeypatch.setattr("sixgun.agents.child.program.READY_SECONDS", 1)
    with pytest.raises(InputError, match="still importing"):
        load_agent(write("bot.py", code))


@pytest.mark.parametrize(
    "code",
    [
        "def decide(request):\n while True: pass",
        "async def decide(request):\n while True: pass",
        "import trio\nasync def decide(request):\n while True: await trio.sleep(0)",
        "class Bot:\n def __init__(self):\n  while True: pass\n async def decide(self, r): pass",
        dedent(SWALLOWS_ALL) + "def decide(request): spin()",
        dedent(SWALLOWS_ALL) + "async def decide(request): spin()",
        "import time\ndef decide(r):\n while True:\n  try: time.sleep(9)\n  except: pass",
    ],
    ids=["sync", "async", "awaiting", "constructor", "swallowing", "async swallowing", "retry"],
)
def test_an_endless_loop_is_a_timeout(code):
    events = fight(write("bot.py", code), deadline=0.05)
    assert "timeout" in {fault.cause for fault in only(events, "fault") if fault.actor == "Ada"}
    assert events[-1].reason == "max_rounds"


def test_a_print_never_reaches_the_json(sixgun):
    code = """
        import os, sys
        print("importing")
        def decide(request):
            print("thinking")
            print("around", file=sys.__stdout__)
            os.system("echo shelling")
            return request.default
    """
    done = sixgun("run", street_file(), "--agent", f"law={write('bot.py', code)}", "--json")
    for word in ("importing", "thinking", "around", "shelling"):
        assert word in done.stderr
        assert word not in done.stdout
