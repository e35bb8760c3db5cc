"""A real scheduler and two workers, on 127.0.0.1, in a folder that has none of the files."""

import gc
import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import structlog

from sixgun.arena import Bulk, read_tournament, run_tournament, simulate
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
        gc.collect()  # Or earlier tests' garbage may be finalised in dask's thread as it starts.
        yield address, workers


def test_a_cluster_with_no_workers_says_that_it_is_waiting(cluster, sixgun):
    from distributed import Client

    address, workers = cluster
    for worker in workers:
        worker.kill()
    with Client(address, set_as_default=False) as client:
        wait_until(lambda: not client.nthreads())

    with started(*sixgun.argv, "sim", yard(), "--cluster", address) as run:
        assert run.stderr.readline() == f"sixgun: {address}: waiting for a worker\n"

    def give_up(logger, level, entry):
        raise TimeoutError(f"{entry['event']} {entry['cluster']}")

    bulk = Bulk(cluster=address, logger=structlog.wrap_logger(None, [give_up]))
    with pytest.raises(TimeoutError, match=f"waiting_for_a_worker {address}"):
        simulate(yard(), 2, bulk=bulk)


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

    save("hidden.txt", "")  # It gets no copy of this.
    homebody = save("homebody.py", "open('NEDDIH'[::-1].lower() + '.txt')\n" + SHOOTER)
    for command in (
        ("sim", yard(), "-n", 2, "--agent", f"law={homebody}"),
        ("tournament", homebody, "idle", "--scenario", yard(), "-n", 1, "--unconfined", "all"),
    ):
        done = sixgun(*command, *there, status=2)
        assert "not on the cluster" in done.stderr
        assert "failed to import: FileNotFoundError" in done.stderr
        assert "give it a folder of its own" in done.stderr
        assert done.stdout == ""

    save("plan.py", SHOOTER)
    for code in ("from plan import decide", "def decide(request):\n    import plan"):
        loose = {"law": save("loose.py", code)}
        with pytest.raises(InputError, match=r"(?s)No module named 'plan'.*give it a folder"):
            simulate(yard(), 2, agents=loose, bulk=Bulk(cluster=cluster[0]))

    bulk = Bulk(cluster=cluster[0], progress=lambda done, total: save(reader, "def decide("))
    at_home = simulate(yard(), 10, seed=1, agents={"law": reader})
    assert simulate(yard(), 10, seed=1, agents={"law": reader}, bulk=bulk) == at_home

    broken = save("broken.py", "import nothing")
    table = run_tournament([broken, "idle"], 1, scenarios=yard(), bulk=Bulk(cluster=cluster[0]))
    assert "No module named 'nothing'" in table.standings[-1].load_error
    with pytest.raises(InputError, match="No module named 'nothing'"):
        simulate(yard(), 2, agents={"law": broken}, bulk=Bulk(cluster=cluster[0]))


def test_a_clusters_workers_confine_entrants_too(cluster):
    secret = Path(save("secret.txt", "")).absolute()
    spy = save("spy/bot.py", f"open({str(secret)!r})\n" + SHOOTER)
    options = {"scenarios": yard(), "bulk": Bulk(cluster=cluster[0])}
    confined = run_tournament([spy, "idle"], 1, out="out", **options)
    assert confined.standings[-1].score is None
    assert "PermissionError" in Path("out", confined.standings[-1].folder, "faults.txt").read_text()
    lifted = run_tournament([spy, "idle"], 1, unconfined="all", **options)
    assert [each.faults for each in lifted.standings] == [0, 0]


def test_other_versions_on_the_cluster_stop_the_run_and_store_nothing(cluster, monkeypatch):
    def run():
        with pytest.raises(InputError, match=r"this machine has 1999\.1"):
            run_tournament(["idle", "random"], 1, out="out", bulk=Bulk(cluster=cluster[0]))

    with monkeypatch.context() as patch:
        patch.setattr("sixgun.arena.running.cluster_task.RULES_VERSION", "1999.1")
        run()
    assert read_tournament("out").fights == 0

    from distributed import versions

    ours = versions.get_versions()
    ours["packages"]["dask"] = "1999.1"
    monkeypatch.setattr(versions, "get_versions", lambda packages=None: ours)
    run()
