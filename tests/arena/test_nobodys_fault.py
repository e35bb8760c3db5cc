"""Suspension, and sixgun's own failures, are charged to no agent."""

import json
import os
import resource
import shutil
import signal
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from sixgun.arena import Bulk, InputError, read_tournament, run_tournament
from support.arena import RAISER, SHOOTER, save, started, wait_until, yard

# It is asked, and then works until it is told to go on, which takes far less than its deadline.
GATED = """\
import os, time
def decide(request):
    open("asked", "w")
    while not os.path.exists("go"):
        time.sleep(0.01)
    return request.default
async def waiting(request):
    import trio
    await trio.to_thread.run_sync(decide, request)
    return request.default
"""
FROM_PYTHON = """\
import json, bot
from sixgun.arena import Terms, run_fight
result = run_fight("yard.toml", agents={{"law": bot.{}}}, terms=Terms(deadline=2))
print(json.dumps({{"faults": result.faults}}))
"""
SEATED = ("yard.toml", "--agent", "law=bot.py", "--deadline", 2, "--json")
TOURNAMENT = ("tournament", "bot.py", "idle", "--scenario", "yard.toml", "-n", 11, "--deadline", 2)


@pytest.mark.parametrize(
    "argv",
    [
        ("-m", "sixgun.cli", "run", *SEATED),
        ("-m", "sixgun.cli", "sim", "-n", 2, *SEATED),
        ("-m", "sixgun.cli", *TOURNAMENT, "--unconfined", "all", "--json", "--workers", 1),
        ("-m", "sixgun.cli", *TOURNAMENT, "--unconfined", "all", "--json", "--workers", 2),
        ("-c", FROM_PYTHON.format("decide")),
        ("-c", FROM_PYTHON.format("waiting")),
    ],
    ids=["run", "sim", "tournament", "workers", "function", "async function"],
)
def test_time_spent_suspended_counts_against_no_deadline(argv):
    yard()
    save("bot.py", GATED)
    with started(sys.executable, *argv) as run:
        wait_until(Path("asked").exists)
        family = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
        for process in family:
            process.suspend()
        time.sleep(2.5)
        for process in family:
            process.resume()
        time.sleep(0.1)
        Path("go").touch()
        report = json.loads(run.communicate()[0])
    assert [each["faults"] for each in report.get("standings", [report])] in ([0], [0, 0])


def test_running_out_of_descriptors_stops_the_run_and_the_rerun_plays_it(sixgun):
    entrants = (save("a/bot.py", SHOOTER), save("b/bot.py", SHOOTER))
    argv = ("tournament", *entrants, "--scenario", yard(), "-n", 2, "--seed", 1, "--workers", 1)
    stopped = 0
    for most in range(10, 26, 3):
        cramped = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (most, most))
        with started(*sixgun.argv, *argv, "--out", "out", preexec_fn=cramped) as run:
            errors = run.communicate()[1]
        assert run.returncode in (0, 2)
        assert "Traceback" not in errors
        stopped += "Too many open files" in errors
    assert stopped
    assert sixgun.json(*argv, "--out", "out") == sixgun.json(*argv)
    assert [each.faults for each in read_tournament("out").standings] == [0, 0]


def test_no_room_for_a_bots_files_stops_the_run(sixgun):
    save("a/table.txt", "x" * 100_000)
    cramped = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (50_000, 50_000))
    done = sixgun("tournament", save("a/bot.py", SHOOTER), "idle", status=2, preexec_fn=cramped)
    assert "can't copy a bot's files" in done.stderr


def test_a_crash_while_the_temporary_folder_is_full_is_not_stored(monkeypatch):
    entrants = [save("a/bot.py", RAISER), "idle"]
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=1000))
    with pytest.raises(InputError, match="all but full"):
        run_tournament(entrants, 1, out="out", bulk=Bulk(workers=1))
    assert read_tournament("out").fights == 0


def test_a_hang_up_leaves_no_copy_and_keeps_what_the_bot_wrote(sixgun):
    code = "open(__file__ + '.txt', 'w').write('kept')\n" + GATED
    os.mkdir("temp")
    argv = ("sim", yard(), "--agent", f"law={save('x/bot.py', code)}", "--workers", 1)
    with started(*sixgun.argv, *argv, env=os.environ | {"TMPDIR": os.path.abspath("temp")}) as run:
        wait_until(Path("asked").exists)
        run.send_signal(signal.SIGHUP)
        assert run.wait() == 130
    assert (Path("x/bot.py.txt").read_text(), os.listdir("temp")) == ("kept", [])


def test_a_closed_pipe_is_quiet_whatever_the_verdict(sixgun):
    with started(*sixgun.argv, "compare", "idle", "gunslinger") as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == ("", 141)


def test_a_path_that_is_not_utf_8_plays_like_any_other(sixgun):
    folder = os.fsdecode(b"caf\xe9")
    bot = save(f"{folder}/bot.py", SHOOTER)
    argv = ("tournament", bot, "idle", "--scenario", yard(), "-n", 2, "--out", f"{folder}-out")
    assert [each["faults"] for each in sixgun.json(*argv)["standings"]] == [0, 0]
    assert sixgun.json("sim", yard(), "-n", 2, "--agent", f"law={bot}")["faults"] == 0
    assert sixgun.json("run", yard(), "--agent", f"law={bot}")["faults"] == 0


def test_sigterm_never_looks_like_the_verdict_worse(sixgun):
    for step in range(12):
        with started(*sixgun.argv, "compare", "search:999", "search:999") as run:
            time.sleep(0.02 * step)
            run.terminate()
            assert run.wait() in (130, -signal.SIGINT, -signal.SIGTERM)
