import psutil
import pytest
import structlog

from sixgun.arena import Bulk, Terms, run_tournament, simulate
from support.arena import IDLER, RAISER, save, yard

DIES_ONCE = """\
import os

def decide(request):
    if not os.path.exists({marker!r}):
        open({marker!r}, "w").close()
        os._exit(1)
    return request.default
"""


class Diagnostics:
    def __init__(self):
        self._captured = structlog.testing.LogCapture()
        self.logger = structlog.wrap_logger(None, [self._captured])

    def __getitem__(self, event):
        return [entry for entry in self._captured.entries if entry["event"] == event]


@pytest.fixture
def said():
    return Diagnostics()


def test_every_batch_is_reported_and_the_odds_are_the_same(said):
    odds = simulate(yard(), 30, seed=5, bulk=Bulk(workers=1, logger=said.logger))
    assert odds == simulate(yard(), 30, seed=5, bulk=Bulk(workers=1))
    batches = [range(each["seed"], each["seed"] + each["fights"]) for each in said["batch_played"]]
    assert [seed for batch in batches for seed in batch] == list(range(5, 35))


def test_only_a_batch_whose_bot_died_is_reported_as_played_again(said, tmp_path):
    agents = {"law": save("bot.py", DIES_ONCE.format(marker=str(tmp_path / "died")))}
    bulk = Bulk(workers=1, logger=said.logger)
    simulate(yard(), 60, seed=0, agents=agents, terms=Terms(deadline=60), bulk=bulk)
    assert [each["seed"] for each in said["batch_played"]] == [0, 50]
    assert [each["seed"] for each in said["batch_played_again"]] == [0]


def test_a_lost_worker_is_reported(said):
    killed = []

    def kill_the_workers_once(done, total):
        if done and not killed:
            for fork_server in psutil.Process().children():
                for supervisor in fork_server.children():
                    killed.extend(supervisor.children())
            for worker in killed:
                worker.kill()

    bulk = Bulk(workers=2, progress=kill_the_workers_once, logger=said.logger)
    assert simulate(yard(), 60, agents={"law": "search:1"}, bulk=bulk).fights == 60
    assert 1 <= len(said["worker_lost"]) <= len(killed) < len(said["worker_started"])


def test_a_tournament_reports_its_workers_batches_and_forfeits(said):
    entrants = {"broken": save("a/bot.py", RAISER), "sound": save("b/bot.py", IDLER)}
    bulk = Bulk(workers=2, logger=said.logger)
    run_tournament(entrants, 10, scenarios=yard(), bulk=bulk, unconfined="all")
    assert said["worker_started"]
    assert [each["entrant"] for each in said["fight_forfeited"]] == ["broken", "broken"]
    assert [(each["entrant"], each["fight"]) for each in said["scenario_forfeited"]] == [
        ("broken", "Yard")
    ]
    assert [(each["a"], each["b"], each["fights"]) for each in said["batch_stored"]] == [
        ("broken", "sound", 2)
    ]


@pytest.mark.parametrize(
    "command",
    [
        "sim yard.toml -n 2",
        "sweep yard.toml -n 2 --vary preset=wild",
        "compare idle random --scenario yard.toml -n 2",
        "tournament idle random --scenario yard.toml -n 1",
    ],
)
def test_verbose_adds_to_standard_error_alone(sixgun, command):
    yard()
    quiet, verbose = (sixgun(*command.split(), "--seed", 1, *flag) for flag in ([], ["-v"]))
    assert verbose.stdout == quiet.stdout
    assert "batch_played" in verbose.stderr
    assert "batch_played" not in quiet.stderr


def test_verbose_keeps_a_name_as_text(sixgun):
    done = sixgun("tournament", "a\x1b[2J\nb=idle", "random", "--scenario", yard(), "-n", 1, "-v")
    assert "[2J" in done.stderr
    assert "\x1b" not in done.stderr
    assert "\nb" not in done.stderr
