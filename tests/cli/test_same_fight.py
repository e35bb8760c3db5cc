"""A fight that is quit and carried on, or undone and redone, is the fight it would have been."""

import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sixgun.agents.lineup import line_up
from sixgun.arena import Terms, open_scenario
from sixgun.engine.agent import PolicyAgent
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.errors import AgentError
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import answers_in, reminders, retrace, verify
from sixgun.solo.table.session import Left, play_fight
from support.corral import CORRAL, corral_file, lines_of
from support.trails import stop, write_trail

# Ada only defends. She is easy to hit, which tactics remember, but slow to fall.
LONG_FIGHT = (
    CORRAL.replace("max_rounds = 6", "max_rounds = 12")
    .replace("stealth = 8 }", "athletics = -2 }\nstats = { stress_boxes = 9 }")
    .replace("alertness = -2 }", "alertness = -2, guns = 4 }")
)
FILES = {
    "patient.toml": """
turn = [
  { name = "bored", if = "quiet >= 3", do = "attack" },
  { name = "wait", do = "defend" },
]
""",
    "dicer.py": """
def decide(request):
    return request.rng.choice([each for each in request.options if each.kind != "surrender"])
""",
    "counter.py": """
class Counter:
    seen = 0

    def decide(self, request):
        self.seen += 1 + len(request.events)
        request.note(self.seen)
        options = [each for each in request.options if each.kind != "surrender"]
        return options[self.seen % len(options)]
""",
}
AGENTS = ["random", "gunslinger", "search:8", *FILES]
ENTERS = "\n" * 300


@pytest.fixture(autouse=True)
def _files(_in_an_empty_folder):
    corral_file(LONG_FIGHT)
    for name, text in FILES.items():
        Path(name).write_text(text)


def fight_in(log):
    """All that happened. A note on a person's answer says only how he was asked."""
    lines = lines_of(log)[1:]
    for line in lines:
        line.pop("timestamp", None)
        if line.get("actor") == "Ada":
            line.pop("notes", None)
    return lines


@pytest.mark.parametrize("agent", AGENTS)
def test_quitting_or_undoing_changes_nothing(sixgun, agent):
    seat = ("--agent", f"outlaws={agent}", "--ask-all", "--deadline", 0)
    play = ("play", "corral.toml", "--seed", 1, *seat, "--log")
    sixgun(*play, "whole.jsonl", input=ENTERS)
    sixgun(*play, "half.jsonl", input="\n" * 5 + "quit\n")
    assert not read_log(Path("half.jsonl")).is_finished
    sixgun("play", "--from", "half.jsonl", *seat, "--log", "rest.jsonl", input=ENTERS)
    assert fight_in("rest.jsonl") == fight_in("whole.jsonl")
    sixgun(*play, "redone.jsonl", input="\n" * 5 + "undo\nundo\n" + ENTERS)
    assert Path("redone.undone-2.jsonl").exists()
    assert fight_in("redone.jsonl") == fight_in("whole.jsonl")


def test_a_ride_that_is_quit_in_mid_fight_goes_on_the_same(sixgun):
    write_trail(stop("One", foes=("Cal", "Dan")))
    ride = ("trail", "tale.toml", "--as", "ada", "--difficulty", "easy", "--seed", 1, "--ask-all")
    sixgun(*ride, "--save", "whole", input=ENTERS)
    sixgun(*ride, "--save", "broken", input="\n" * 4 + "quit\n")
    sixgun(*ride, "--save", "broken", input=ENTERS)
    assert fight_in("broken/fight-1-2.jsonl") == fight_in("whole/fight-1-1.jsonl")


def test_the_command_that_carries_on_gives_no_code_a_seat_that_it_did_not_have(sixgun):
    seats = ("--agent", "south=dicer.py", "--agent", "north=random")
    done = sixgun("play", "arena-3v3", *seats, "--log", "a.jsonl", input="quit\n")
    assert "--from a.jsonl --agent south=dicer.py --agent north=random" in done.stdout


def test_a_timeout_is_not_asked_again_and_a_new_fault_is_dropped():
    scenario, asked, events = open_scenario("corral.toml"), [], []

    def slow_at_first(request):
        if request.view.round == 1:
            raise AgentError("timeout", "too slow")
        return request.default

    def broken_at_first(request):
        asked.append(request.view.round)
        return request.default if request.view.round > 3 else None

    with line_up(scenario, {"law": "idle", "outlaws": slow_at_first}) as lineup:
        run_in_bulk(Encounter(scenario, 1, lineup, listeners=[events.append]))
    with line_up(scenario, {"law": "idle", "outlaws": broken_at_first}) as lineup:
        again = Encounter(scenario, 1, lineup, Terms(strict=True))
        answers = answers_in(events)[:6]
        list(retrace(again, answers))
        for seat, request in reminders(again, answers):
            seat.ask(request)
        assert asked == [2, 3]
        assert run_in_bulk(again) == events[-1]


def test_ctrl_c_while_a_bot_catches_up_loses_no_answer(sixgun):
    sixgun("play", "corral.toml", "--log", "a.jsonl", input="\n" * 5 + "quit\n")
    Path("slow.py").write_text(
        "import time\ndef decide(request):\n    open('asked', 'w').close()\n    time.sleep(60)\n"
    )
    flags = ["--agent", "outlaws=slow.py", "--deadline", "0", "--log", "b.jsonl"]
    argv = [*sixgun.argv, "play", "--from", "a.jsonl", *flags]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        while not Path("asked").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert fight_in("b.jsonl") == fight_in("a.jsonl")


def test_ctrl_c_while_the_old_answers_are_copied_loses_none(sixgun, monkeypatch):
    sixgun("play", "corral.toml", "--seed", 1, "--log", "a.jsonl", input="\n" * 5 + "quit\n")
    apply = Encounter.apply

    def apply_and_interrupt(encounter, answers):
        if encounter.lineup["Ada"].name == "bot":
            signal.raise_signal(signal.SIGINT)
        apply(encounter, answers)

    monkeypatch.setattr(Encounter, "apply", apply_and_interrupt)
    casting = {"Ada": PolicyAgent("bot", lambda request: request.default)}
    old, new = read_log(Path("a.jsonl")), Path("b.jsonl")
    sitting = play_fight(open_scenario("corral.toml"), 1, casting, log=new, carry_on=old)
    assert sitting.left is Left.INTERRUPTED
    assert fight_in(new) == fight_in("a.jsonl")
    verify(read_log(new))


CODE = {
    "tally.py": """
seen = 0

def decide(request):
    global seen
    seen += 1
    options = [each for each in request.options if each.kind != "surrender"]
    return options[seen % len(options)]
""",
    "program.py": """
import json, sys

seen = 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "request":
        seen += 1
        legal = [n for n, each in enumerate(message["options"]) if each["kind"] != "surrender"]
        print(json.dumps({"id": message["id"], "choice": legal[seen % len(legal)]}), flush=True)
""",
}


@pytest.mark.parametrize("agent", ["tally.py", f"cmd:{shlex.quote(sys.executable)} program.py"])
def test_nor_for_code_that_remembers_in_its_process(sixgun, agent):
    for name, text in CODE.items():
        Path(name).write_text(text)
    test_quitting_or_undoing_changes_nothing(sixgun, agent)
