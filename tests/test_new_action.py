"""The manual's new action reaches every client, with no file of ours touched."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sixgun.engine.rules.actions import ACTIONS, register
from support.arena import save, yard
from support.programs import program

MANUAL = Path(__file__).parents[1] / "docs" / "extending.md"
LOOK = "Ada takes a long look at Bart."


@pytest.fixture
def extended(sixgun):
    """The command, started from the manual's script."""
    for name, text in re.findall(r'```python title="(.*?)"\n(.*?)```', MANUAL.read_text(), re.S):
        save(name, text)
    assert len(Path("size_up.py").read_text().splitlines()) <= 30
    sixgun.argv = (sys.executable, "my_sixgun.py")
    return sixgun


def run_python(code):
    done = subprocess.run([sys.executable, "-c", f"import size_up\n{code}"], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("typed", ["study bart", "size up bart", "si b"])
def test_it_is_on_the_menu_and_can_be_typed(extended, typed):
    flags = ("--rules", "farwest", "--agent", "gang=idle", "--seed", 1)
    shown = extended("play", yard(), *flags, input=f"{typed}\nquit\n").stdout
    assert re.search(r"\d+.* size up Bart.*gain spin", shown)
    assert LOOK in shown


def test_a_tactics_file_does_it_and_any_sixgun_retells_the_log(extended):
    save("plan.toml", 'turn = [{ do = "size_up", target = "nearest" }]')
    extended("check", "plan.toml")
    assert LOOK in extended("run", yard(), "--agent", "law=plan.toml", "--log", "log").stdout
    extended("replay", "log", "--verify", "--html", "page.html")
    assert LOOK in Path("page.html").read_text()
    del extended.argv
    assert "Ada: size up Bart." in extended("replay", "log").stdout


def test_a_program_is_offered_it(extended):
    wanted = {"kind": "size_up", "target": "Bart"}
    bot = program(
        f"if {wanted} in message['options']: default = message['options'].index({wanted})"
    )
    extended("run", yard(), "--agent", f"law={bot}", "--strict", "--log", "log")
    events = map(json.loads, Path("log").read_text().splitlines())
    assert wanted in [event["action"] for event in events if event["event"] == "acted"]


def test_a_python_bot_plays_it_in_a_sim(extended):
    code = (
        "def decide(r):\n    return next((o for o in r.options if o.kind == 'size_up'), r.default)"
    )
    bot = save("bot.py", code)
    extended(
        "sim",
        yard(),
        "-n",
        120,
        "--agent",
        f"law={bot}",
        "--logs",
        "logs",
        "--strict",
    )
    logs = sorted(Path("logs").iterdir())
    assert len(logs) == 120
    assert all('"size_up"' in log.read_text() for log in logs)


def test_the_testing_kit_the_environment_and_the_built_in_agents_know_it(extended):
    yard()
    run_python("""
from sixgun.agents.testing import position
from sixgun.arena import Terms, run_fight
from sixgun.arena.rl import env

reply = position("yard.toml", "ada").ask(lambda r: [o for o in r.options if o.kind == "size_up"][0])
assert reply.does("size up Bart") and not reply.does("attack")
assert size_up.SizeUp().option(target="Bart") in env("yard.toml").meanings("Ada")
for agent in ("random", "gunslinger", "tactician", "search:8", "hothead"):
    run_fight("yard.toml", seed=1, agents={"law": agent}, terms=Terms(strict=True))
""")


def test_a_kind_is_registered_once():
    with pytest.raises(ValueError, match="already an action called 'attack'"):
        register(ACTIONS["attack"])
