"""The contract: however awkward a bot is, it plays the same fight in every command."""

import json
import os
import sys
from pathlib import Path

import pexpect
import pytest

from sixgun.arena import Bulk, Terms, compare, open_scenario, run_fight, run_tournament, simulate
from sixgun.engine.log.reader import read_log
from support.arena import IDLER, save, yard

# Each bot defines `is_bold`. Its notes show that what it chose was its own doing.
DECIDE = """
def decide(request):
    attacks = [option for option in request.options if option.kind == "attack"]
    bold = is_bold(request)
    request.note(bold)
    return attacks[0] if attacks and bold else request.default
"""
ODD_ROUNDS = "def is_bold(request):\n    return request.view.round % 2\n"
POOLED = """\
import multiprocessing
def odd(number):
    return number % 2
pools = []
def is_bold(request):
    if not pools:
        pools.append(multiprocessing.get_context({!r}).Pool(1))
    return pools[0].apply(odd, [request.view.round])
"""
BOTS = {
    "late import": {
        "bot.py": "def is_bold(request):\n    import helpers\n    return helpers.is_bold(request)",
        "helpers.py": ODD_ROUNDS,
    },
    "helpers named like libraries": {
        "bot.py": "from shlex import MINE\nfrom statistics import MINE\nfrom attrs import is_bold",
        "attrs.py": ODD_ROUNDS,
        "shlex.py": "MINE = 1",
        "statistics.py": "MINE = 1",
    },
    "forked pool": {"bot.py": POOLED.format("fork")},
    "spawned pool": {"bot.py": POOLED.format("spawn")},
    "global random": {
        "bot.py": "import random\nEARLY = random.random()\n"
        "def is_bold(request):\n    return round(random.random() + EARLY, 3) % 1 < 0.7"
    },
    "numpy's random": {
        "bot.py": "import numpy\ndef is_bold(request):\n    return int(numpy.random.randint(4))"
    },
    "its seat's rng": {"bot.py": "def is_bold(request):\n    return request.rng.randrange(4)"},
    "order of a set": {"bot.py": "def is_bold(request):\n    return list(set('abcdefghijklm'))"},
    "own asyncio loop": {
        "bot.py": "import asyncio\n"
        "def is_bold(request):\n    return asyncio.run(asyncio.sleep(0, request.view.round % 2))"
    },
    "own trio loop": {
        "bot.py": "import trio\ndef is_bold(request):\n    return trio.run(trio.sleep, 0) is None"
    },
    "own alarm": {
        "bot.py": "import signal\ndef is_bold(request):\n"
        "    signal.signal(signal.SIGALRM, lambda *_: None)\n"
        "    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)\n    signal.pause()\n    return 1"
    },
    "data, a diary and a move": {
        "bot.py": "import os\ndiary = open('diary.txt', 'a')\nos.chdir(os.path.dirname(__file__))\n"
        "def is_bold(request):\n    print('\\x1b[2J', file=diary)\n    return open('mood').read()",
        "mood": "angry",
    },
    "raises at times": {"bot.py": "def is_bold(request):\n    return 1 / (request.view.round - 1)"},
    "dies": {"bot.py": "import os\ndef is_bold(r):\n    return r.view.round < 2 or os._exit(0)"},
    "loops in round 1": {
        "bot.py": "asked = []\ndef is_bold(request):\n    asked.append(1)\n"
        "    while request.view.round == 1 and request.kind == 'turn': pass\n    return len(asked)"
    },
    "stuck in C in round 1": {
        "bot.py": "def is_bold(request):\n"
        "    return (request.view.round, request.kind) != (1, 'turn') or sum(range(10**14))"
    },
}


def fight_in(folder, bot):
    """The seed and the events of the logged fight in which the bot is the law."""
    logs = [read_log(path) for path in Path(folder).iterdir()]
    (log,) = [each for each in logs if each.header.agents["Ada"] == bot]
    events = [(e.actor, e.cause) if e.event == "fault" else e for e in log.events[1:]]
    return log.header.seed, events


BESIDE_A_BOT = ("late import", "global random", "raises at times", "dies", "loops in round 1")


@pytest.mark.parametrize(
    ("name", "rival"),
    [*((name, "gunslinger") for name in BOTS), *((name, "rival/bot.py") for name in BESIDE_A_BOT)],
)
def test_a_bot_plays_the_same_fight_in_every_command(sixgun, name, rival):
    for file, code in BOTS[name].items():
        save(f"mine/{file}", code + DECIDE * (file == "bot.py"))
    save("rival/bot.py", BOTS["late import"]["bot.py"] + DECIDE)
    save("rival/helpers.py", "def is_bold(request):\n    return 'always'")
    bot, scenario = "mine/bot.py", yard()
    deadline = 1 if "round 1" in name else 60
    flags = ("--deadline", deadline, "--max-faults", 3)
    seats = ("--agent", f"law={bot}", "--agent", f"gang={rival}")
    versus = (bot, rival, "--scenario", scenario, *flags)

    sixgun("tournament", *versus, "-n", 1, "--seed", 1, "--logs", "tournament")
    seed, events = expected = fight_in("tournament", bot)
    faults = {event[1] for event in events if isinstance(event, tuple)}
    fails = {"raises": {"crash"}, "dies": {"crash"}, "loops": {"timeout"}, "stuck": {"timeout"}}
    assert faults == fails.get(name.split()[0], set())

    sixgun("run", scenario, *seats, *flags, "--seed", seed, "--log", "run/log")
    sixgun("sim", scenario, *seats, *flags, "--seed", seed, "-n", 1, "--logs", "sim")
    sixgun("compare", *versus, "--seed", seed, "-n", 2, "--logs", "compare")
    options = {"seed": seed, "agents": {"law": bot, "gang": rival}}
    run_fight(scenario, terms=Terms(deadline=deadline, max_faults=3), log="api/log", **options)
    for command in ("run", "sim", "compare", "api"):
        assert fight_in(command, bot) == expected, command


def test_two_bots_beside_built_ins_give_the_same_odds_in_lockstep_as_request_by_request(sixgun):
    bot = save("bot.py", BOTS["its seat's rng"]["bot.py"] + DECIDE)
    scenario = open_scenario("arena-3v3")
    first, *_, last = [sheet.name for sheet in scenario.combatants]
    seats = {"north": "hothead", "south": "tactician", first: bot, last: bot}
    flags = [flag for who, agent in seats.items() for flag in ("--agent", f"{who}={agent}")]
    command = ("sim", "arena-3v3", "-n", 20, "--seed", 1, *flags)
    done = sixgun(*command, "--json", "-v")
    assert "batch_played_again" not in done.stderr
    assert json.loads(done.stdout) == sixgun.json(*command, "--actors")


def test_a_bot_on_both_sides_keeps_a_process_and_its_memory_for_each():
    counting = "asked = []\ndef is_bold(request):\n    asked.append(1)\n    return len(asked) % 3"
    agents = dict.fromkeys(("law", "outlaws"), save("bot.py", counting + DECIDE))
    odds = [
        simulate("main-street", 20, seed=1, agents=agents, bulk=Bulk(actors=actors))
        for actors in (False, True)
    ]
    assert odds[0] == odds[1]


def test_global_random_numbers_go_by_the_fight_and_not_by_those_before_it():
    agents = {"law": save("bot.py", BOTS["global random"]["bot.py"] + DECIDE)}
    simulate(yard(), 3, seed=1, agents=agents, bulk=Bulk(logs="logs"))
    run_fight(yard(), seed=3, agents=agents, log="alone")
    assert read_log(Path("logs/yard-3.jsonl")).events == read_log(Path("alone")).events


@pytest.mark.parametrize("command", [("run",), ("sim", "-n", 120), ("sim", "-n", 4, "--actors")])
def test_its_open_files_are_flushed_and_its_exit_hooks_run(sixgun, command):
    code = """\
        import atexit
        diary = open("diary.txt", "a")
        atexit.register(print, "good \\x1b[2Jnight")
        def decide(request):
            diary.write("asked\\n")
            return request.default
    """
    flags = ("--agent", f"law={save('bot.py', code)}", "--agent", f"gang={save('b.py', code)}")
    for seats in (flags, (*flags[:3], "gang=idle")):
        Path("diary.txt").unlink(missing_ok=True)
        done = sixgun(*command, yard(), *seats, "--json")
        decisions = json.loads(done.stdout)["decisions"]
        assert (
            Path("diary.txt").read_text().count("asked") * (1 if seats is flags else 2) == decisions
        )
        assert "good \\x1b[2Jnight" in done.stderr


def test_no_bot_runs_in_the_callers_process_or_in_anothers_or_changes_its_imports():
    code = "import os, helper\nprint(os.getpid(), __name__, file=open('pids', 'a'))\n" + IDLER
    save("helper.py", "")
    one, other = save("one.py", code), save("other.py", code)
    path = list(sys.path)
    run_fight(yard(), agents={"law": one, "gang": other})
    simulate(yard(), 2, agents={"law": "one:decide"})
    compare(one, other, scenarios=yard(), max_fights=2)
    for folder in "ab":
        save(f"{folder}/helper.py", "")
    entrants = [save("a/one.py", code), save("b/other.py", code)]
    run_tournament(entrants, 1, scenarios=yard(), unconfined="all")
    pids = [line.split()[0] for line in Path("pids").read_text().splitlines()]
    assert len({str(os.getpid()), *pids}) == 1 + len(pids) == 14
    assert sys.path == path
    assert not {"one", "other", "helper"} & set(sys.modules)


def test_a_traceback_names_the_real_file(sixgun):
    bot = save("x/bot.py", "def decide(request):\n    1 / 0\n")
    for command in (("run", yard()), ("sim", yard())):
        done = sixgun(*command, "--agent", f"law={bot}", "--strict", status=1)
        assert f'last):\n  File "{Path(bot).absolute()}", line 2' in done.stderr


def test_a_breakpoint_works_when_there_is_no_deadline(sixgun):
    bot = save("bot.py", "def decide(request):\n    breakpoint()\n    return request.default\n")
    argv = [*sixgun.argv[1:], "run", yard(), "--agent", f"law={bot}", "--deadline", "0"]
    terminal = pexpect.spawn(sys.executable, argv, timeout=60)
    terminal.expect_exact("(Pdb)")
    terminal.sendline("p request.actor * 2")
    terminal.expect_exact("AdaAda")
    terminal.sendline("!import sys; sys.breakpointhook = int")
    terminal.sendline("c")
    terminal.expect("Seed")
    assert terminal.wait() == 0
