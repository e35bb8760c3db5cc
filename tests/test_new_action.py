"""The manual's new action reaches every client, with no file of ours touched."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sixgun.engine.events import Event
from sixgun.engine.rules.actions import ACTIONS, Action, Extra, register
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
    assert (
        LOOK
        in extended("run", yard(), "--agent", "law=plan.toml", "--seed", 1, "--log", "log").stdout
    )
    extended("replay", "log", "--verify", "--html", "page.html")
    assert LOOK in Path("page.html").read_text()
    del extended.argv
    assert "Ada: size up Bart." in extended("replay", "log").stdout


def test_a_program_is_offered_it(extended):
    wanted = {"kind": "size_up", "target": "Bart"}
    bot = program(
        f"if {wanted} in message['options']: default = message['options'].index({wanted})"
    )
    extended("run", yard(), "--agent", f"law={bot}", "--strict", "--seed", 1, "--log", "log")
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
        "--seed",
        1,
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
for agent in ("random", "gunslinger", "tactician", "expert", "search:8", "hothead"):
    run_fight("yard.toml", seed=1, agents={"law": agent}, terms=Terms(strict=True))
""")


def test_a_kind_is_registered_once():
    with pytest.raises(ValueError, match="already an action called 'attack'"):
        register(ACTIONS["attack"])


@pytest.mark.parametrize("fields", ['("target",)', '("zone",)', "()"])
def test_the_built_in_agents_weigh_a_hostile_one_by_its_odds(extended, fields):
    yard()
    run_python(f"""
from sixgun.agents.testing import position
from sixgun.arena import Terms, open_scenario, run_fight
from sixgun.engine import HitOdds
from sixgun.engine.rules.actions import Action, register

class Curse(Action):
    kind, fields, hostile, chance = "curse", {fields}, True, 0.0

    def offers(self, fight, fighter, plan):
        enemy = fight.enemies[fighter.side][0]
        subjects = dict(target=enemy.name, zone=plan.zone)
        return [self.option(**{{field: subjects[field] for field in self.fields}})]

    def targets(self, view, option):
        return [enemy for enemy in view.enemies if enemy.standing]

    def odds(self, view, option):
        return HitOdds(self.chance, ((50, self.chance),), 50 * self.chance)

register(Curse())
assert not position("yard.toml", "ada").ask("tactician").does("curse")
Curse.chance = 1.0
assert position("yard.toml", "ada").ask("tactician").does("curse")
scenario = open_scenario("arena-2v2", {{"rules.max_rounds": 2}})
for agent in ("gunslinger", "tactician", "search:4", "hothead"):
    agents = dict(north=agent, south="tactician")
    run_fight(scenario, seed=1, agents=agents, terms=Terms(strict=True))
""")


def test_a_tournament_is_resumed_only_under_the_same_added_rules(extended):
    command = ("tournament", "random", "idle", "-n", 1, "--out", "cup")
    extended(*command)
    extended(*command)
    save("size_up.py", Path("size_up.py").read_text().replace("<= 1", "<= 2"))
    assert "its added rules differ" in extended(*command, status=2).stderr
    del extended.argv
    assert "its added rules differ" in extended(*command, status=2).stderr


def test_a_process_that_lacks_it_says_so(extended):
    save("plan.toml", 'turn = [{ do = "size_up" }]')
    bot = save("bot.py", "def decide(r):\n    return max(r.options, key=r.view.chance)")
    agents = ("--agent", "north=plan.toml", "--agent", f"south={bot}")
    extended("run", "arena-2v2", "--seed", 1, *agents, "--log", "log")
    assert "there is no action called 'size_up' here" in Path("log").read_text()
    del extended.argv
    assert "no action that is registered" in extended("replay", "log", "--verify", status=1).stderr


class Lasso(Action):
    kind = "lasso"

    def offers_in(self, circumstances):
        return []


def lasso(*bases, **parts):
    return type("Faulty", (Lasso, *bases), parts)()


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Lasso, "give an instance"),
        (Action(), "needs a `kind`"),
        (lasso(kind="Big Lasso"), "needs a `kind` in lower case"),
        (lasso(told="{actor} ropes him."), "`told` must be a tuple"),
        (lasso(fields="target"), "`fields` must be a tuple"),
        (lasso(fields=("victim",)), "unknown field 'victim'"),
        (lasso(offers_in=Action.offers_in), "never on offer"),
        (lasso(Extra), "needs a `cost`"),
        (lasso(event=Event), "`event` must be one of"),
        (lasso(label="rope {victim}"), "`label`: unknown placeholder 'victim'"),
        (lasso(told=("{actor} ropes {victim}.",)), "`told`: unknown placeholder 'victim'"),
    ],
)
def test_a_mistake_in_the_record_is_named_when_it_is_registered(action, message):
    with pytest.raises(ValueError, match=message):
        register(action)
    assert "lasso" not in ACTIONS
