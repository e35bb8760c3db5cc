"""A real scheduler and two workers, on 127.0.0.1, in a folder that has none of the files."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from sixgun.arena import Bulk, run_tournament, simulate
from sixgun.arena.luggage import Luggage
from sixgun.engine import InputError
from support.arena import READER, SHOOTER, moody, save, started, wait_until, yard
from support.programs import program

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def cluster(tmp_path_factory):
    home = tmp_path_factory.mktemp("elsewhere")
    card = home / "scheduler.json"
    with ExitStack() as stack:

        def start(role, *flags):
            argv = (sys.executable, "-m", f"distributed.cli.dask_{role}", *LOCAL, *flags)
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            return stack.enter_context(started(*argv, "--scheduler-file", card, cwd=home, **quiet))

        start("scheduler", "--port", 0)
        flags = ("--nthreads", 1, "--no-nanny", "--local-directory", home)
        workers = [start("worker", *flags) for _ in range(2)]
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]

        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(cluster, sixgun):
    address, workers = cluster
    entrants = {"moody": moody(), "program": program(), "random": "random"}
    at_home = run_tournament(entrants, 2, scenarios=yard(), seed=1)
    assert sum(each.faults for each in at_home.standings) == 0

    def kill_one(done, total):
        if 0 < done < total:
            workers[0].kill()

    bulk = Bulk(cluster=address, progress=kill_one)
    assert run_tournament(entrants, 2, scenarios=yard(), seed=1, bulk=bulk) == at_home
    assert workers[0].wait() < 0

    argv = ("sim", yard(), "-n", 40, "--seed", 2, "--agent", "law=hothead")
    assert sixgun.json(*argv, "--cluster", address, "--logs", "logs") == sixgun.json(*argv)
    assert len(list(Path("logs").iterdir())) == 40


def test_a_bots_files_travel_with_it(tmp_path):
    save("my bots/weights.json", "[1]")
    save("my bots/brain/__init__.py", "from .aim import decide\n")
    save("my bots/brain/aim.py", SHOOTER)
    save("my bots/diary.txt", "private")
    bot = save("my bots/bot.py", "from brain import decide\nWEIGHTS = 'weights.json'\n")
    luggage = Luggage.of(str(tmp_path / bot))
    shutil.rmtree("my bots")
    with luggage.unpacked(str(tmp_path / bot)) as (reference, folder):
        there = {str(path.relative_to(folder / "my bots")) for path in folder.rglob("*.*")}
        assert there == {"bot.py", "weights.json", "brain/__init__.py", "brain/aim.py"}
        assert Path(reference) == folder / bot


def test_an_address_that_is_none_is_bad_input():
    with pytest.raises(InputError, match="no dask scheduler answers"):
        simulate(yard(), 5, bulk=Bulk(cluster="nonsense://127.0.0.1"))


def test_a_bot_plays_on_a_cluster_as_it_does_at_home_or_the_run_stops(cluster, sixgun):
    there = ("--cluster", cluster[0])
    save("x/data/mood.txt", "angry")
    reader = save("x/bot.py", READER + "print('howdy')\n")
    argv = ("sim", yard(), "-n", 10, "--seed", 1, "--json", "--agent", f"law={reader}")
    done = sixgun(*argv, *there)
    assert done.stdout == sixgun(*argv).stdout
    assert "howdy" in done.stderr

    save("hidden.txt", "")
    homebody = save("homebody.py", "open('NEDDIH'[::-1].lower() + '.txt')\n" + SHOOTER)
    for command in (
        ("sim", yard(), "-n", 2, "--agent", f"law={homebody}"),
        ("tournament", homebody, "idle", "--scenario", yard(), "-n", 1),
    ):
        done = sixgun(*command, *there, status=2)
        assert "not on the cluster" in done.stderr
        assert "failed to import: FileNotFoundError" in done.stderr
        assert done.stdout == ""

    broken = save("broken.py", "import nothing")
    table = run_tournament([broken, "idle"], 1, scenarios=yard(), bulk=Bulk(cluster=cluster[0]))
    assert table.standings[-1].forfeits == 2
    with pytest.raises(InputError, match="No module named 'nothing'"):
        simulate(yard(), 2, agents={"law": broken}, bulk=Bulk(cluster=cluster[0]))
