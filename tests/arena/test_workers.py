import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pexpect
import psutil
import pytest

from sixgun.arena import Bulk, simulate
from sixgun.arena.running import scheduler
from support.arena import IDLER, SHOOTER, is_gone, moody, save, started, wait_until, yard
from support.programs import pids, program


def test_workers_change_nothing(monkeypatch):
    alone = simulate(yard(), 300, seed=1, bulk=Bulk(workers=1))
    monkeypatch.setattr(scheduler, "_WORTH_STARTING_SECONDS", 0)
    processes = set()
    bulk = Bulk(
        workers=2, progress=lambda *_: processes.update(psutil.Process().children(recursive=True))
    )
    assert simulate(yard(), 300, seed=1, bulk=bulk) == alone
    assert len(processes) >= 5  # The fork server, and two workers with their supervisors.


def test_workers_change_nothing_even_for_a_bot_that_keeps_state():
    agents = {"law": moody()}
    one, three = (
        simulate(yard(), 160, seed=1, agents=agents, bulk=Bulk(workers=k)) for k in (1, 3)
    )
    assert one == three


def test_a_small_run_starts_no_workers_and_one_fight_imports_none_of_this():
    script = f"""
import sys, sixgun.arena
assert "sixgun.arena.running.scheduler" not in sys.modules
sixgun.arena.simulate({yard()!r}, 1)
assert not {{"sixgun.arena.running.pool", "trio", "rich", "jinja2", "structlog"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_script_needs_no_main_guard_and_bots_never_print_on_its_output():
    bot = save("bot.py", "import os\nprint('hi')\nos.write(1, b'ho')\n" + SHOOTER)
    script = f"""\
        from sixgun.arena import simulate
        print(simulate({yard()!r}, 60, agents={{"law": {bot!r}}}).fights)
    """
    done = subprocess.run([sys.executable, save("odds.py", script)], capture_output=True, text=True)
    assert done.stdout == "60\n", done.stderr
    assert "hi" in done.stderr


@pytest.mark.parametrize("ending", ["os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_a_bot_that_ends_its_process_makes_faults_like_any_other(sixgun, ending):
    bot = save("bot.py", f"import os\ndef decide(request):\n    {ending}\n")
    odds = sixgun.json("sim", yard(), "-n", 2, "--workers", 1, "--agent", f"law={bot}")
    assert odds["fights"] == 2
    assert odds["combatants"]["Ada"]["faults"] == odds["faults"] >= 2


def test_a_worker_killed_from_outside_costs_nothing(sixgun):
    gate = "import os, time\nopen(f'in-{os.getpid()}', 'w')\n"
    gate += "while not os.path.exists('go'): time.sleep(0.01)\n"
    argv = ("sim", yard(), "-n", 100, "--seed", 3, "--agent", f"law={save('b.py', gate + SHOOTER)}")
    with started(*sixgun.argv, *argv, "--workers", 2, "--json") as run:
        marker = wait_until(lambda: next(Path().glob("in-*"), None))
        os.kill(int(marker.name[3:]), signal.SIGKILL)
        Path("go").touch()
        assert json.loads(run.communicate()[0]) == sixgun.json(*argv)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_behind(sixgun, how):
    stuck = program("time.sleep(600)")
    argv = ("sim", yard(), "--workers", 2, "--deadline", 0, "--agent", f"law={stuck}")
    with started(*sixgun.argv, *argv) as run:
        wait_until(lambda: len(pids()) == 2)
        family = psutil.Process(run.pid).children(recursive=True)
        (os.killpg if how == signal.SIGINT else os.kill)(run.pid, how)
        output, errors = run.communicate()
        wait_until(lambda: all(map(is_gone, family)))
    assert output == ""
    if how == signal.SIGINT:
        assert (run.returncode, errors) == (130, "sixgun: interrupted\n")
    else:
        assert errors == ""


def test_a_terminal_gets_a_progress_bar_with_the_time_left(sixgun):
    argv = [*sixgun.argv[1:], "sim", yard(), "-n", "1000000", "--workers", "1"]
    terminal = pexpect.spawn(sys.executable, argv, env=os.environ | {"TERM": "xterm"}, timeout=120)
    terminal.expect(r"\d of 1,000,000 fights.{0,20}\d\d:\d\d.{0,20}left")
    terminal.sendintr()
    terminal.expect("interrupted")
    assert terminal.wait() == 130


def test_a_bot_that_moves_to_its_own_folder_is_found_again_for_the_next_batch():
    bot = save("home/bot.py", "import os\nos.chdir(os.path.dirname(__file__))\n" + SHOOTER)
    assert simulate(yard(), 51, agents={"law": bot}, bulk=Bulk(workers=1)).faults == 0


def test_two_bots_keep_their_own_helpers():
    save("old/plan.py", IDLER)
    save("new/plan.py", SHOOTER)
    bots = [save(f"{age}/bot.py", "from plan import decide\n") for age in ("old", "new")]
    odds = simulate(yard(), 5, seed=1, agents=dict(zip(("law", "gang"), bots, strict=True)))
    assert odds.combatants["Ada"].hits == 0 < odds.combatants["Bart"].hits
