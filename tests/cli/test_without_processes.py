"""Where bots can't be given by name, as on Windows, no message advises giving one."""

import re
import shlex
import subprocess
import sys

import pytest

from support.arena import IDLER, YARD, save, yard

AS_ON_WINDOWS = """\
import sixgun.agents.process
sixgun.agents.process.CAN_START_PROCESSES = False
import sixgun.cli.__main__
"""
ADVICE = re.compile("cmd:node|--agent|--unconfined|entrant.toml|bot.py")


@pytest.fixture
def sixgun(sixgun):
    sixgun.argv = (sys.executable, "-c", AS_ON_WINDOWS)
    return sixgun


@pytest.mark.parametrize(
    "argv",
    [
        ("run", "high-noon", "--agent", "law=mine.js"),
        ("run", "high-noon", "--agent", "law=cmd:./mine.js"),
        ("check", "mine.js"),
        ("tournament", "mine.py", "idle"),
        ("tournament", "python", "idle"),
        ("tournament", "program", "idle"),
    ],
    ids=" ".join,
)
def test_a_named_bot_is_refused_with_what_would_work(sixgun, argv):
    for name in ("mine.js", "mine.py", "python/ann.py"):
        save(name, IDLER)
    save("program/ann.toml", 'command = "node ann.js"')
    done = sixgun(*argv, status=2)
    assert "needs Linux, macOS or WSL" in done.stdout + done.stderr
    assert not ADVICE.search(done.stdout + done.stderr)


def test_a_scenario_that_names_code_is_not_told_to_seat_it(sixgun):
    done = sixgun("run", save("coded.toml", YARD + 'agent = "mine.py"\n'), status=2)
    assert "is code" in done.stderr
    assert not ADVICE.search(done.stderr)


def test_an_entry_is_not_told_to_become_a_program(sixgun):
    save("entries/ann.js", "")
    save("entries/ben.ipynb", "")
    done = sixgun("tournament", "entries", "idle", "random", "--scenario", yard(), "-n", 1)
    assert done.stderr.count("an entry is a tactics file") == 2
    assert not ADVICE.search(done.stderr)


def test_a_new_bot_is_tried_with_python(sixgun):
    _, step = sixgun("new", "bot", "mine").stdout.splitlines()
    python, file = shlex.split(step, comments=True)
    assert python == "python"
    assert "It played the law" in subprocess.check_output([sys.executable, file], text=True)
