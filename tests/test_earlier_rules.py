"""What sixgun 0.2.0 stored, under rules that let a turn be endless and the beaten win.

It made all of the archive but `fallen-rules-1.jsonl`, which is 0.1.0's. The logs of endless turns
are cut after 600 lines. Each ride and league that is `hung` was stopped in such a turn.
"""

import sqlite3
import tarfile
from contextlib import closing
from itertools import groupby
from pathlib import Path

import attrs
import pytest

from sixgun.arena import Bulk, read_tournament, run_tournament
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import Diverged, verify
from sixgun.engine.records import replace
from sixgun.solo.trail.saves import Save

PACER = """
def decide(request):
    return next((it for it in request.options if it.kind == "step"), request.default)
"""


@pytest.fixture(autouse=True)
def _stored(_in_an_empty_folder):
    with tarfile.open(Path(__file__).with_name("stored") / "faults-rules-2.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            Path(member.name).parent.mkdir(exist_ok=True)
            Path(member.name).write_bytes(archive.extractfile(member).read())


def steps_by_round(path):
    steps = [line for line in read_log(path).lines if line.event.event == "scramble_spent"]
    return [len(list(each)) for _, each in groupby(steps, lambda line: line.round)]


@pytest.mark.parametrize("name", ["fallen", "fallen-rules-1", "routed", "endless", "long-turn"])
def test_a_log_with_a_fault_verifies_by_its_own_rules_and_not_by_todays(name):
    log = read_log(f"{name}.jsonl")
    verify(log)
    header = replace(log.header, rules_version=3)
    with pytest.raises(Diverged):
        verify(attrs.evolve(log, header=header))


def test_so_does_one_whose_objective_could_never_be_met():
    log = read_log("circle.jsonl")
    verify(log)
    assert log.ending.winner == "gang"


def test_a_ride_stopped_in_an_endless_turn_keeps_it_and_gets_to_the_end(sixgun):
    sixgun("trail", "tale.toml", "--save", "ride-hung", "--agent", "you=idle")
    assert Save(Path("ride-hung")).peek().ride.phase == "over"
    assert steps_by_round("ride-hung/fight-2-1.jsonl") == [118]
    assert steps_by_round("ride-hung/fight-2-2.jsonl") == [118]
    verify(read_log("ride-hung/fight-2-2.jsonl"))


def test_a_ride_that_has_yet_to_come_to_one_gets_past_it(sixgun):
    Path("pacer.py").write_text(PACER)  # The tactics file that paced then no longer does.
    agents = ("--agent", "you=idle", "--agent", "Guard=pacer.py")
    sixgun("trail", "tale.toml", "--save", "ride-begun", *agents)
    carried_on = read_log("ride-begun/fight-1-2.jsonl")
    verify(carried_on)
    assert carried_on.header.scenario["rules"]["fallen_act"]
    assert steps_by_round("ride-begun/fight-2-1.jsonl") == [100, 100]


def fights_in(folder):
    with closing(sqlite3.connect(Path(folder, "results.sqlite"))) as results:
        return sorted(results.execute("SELECT * FROM fights"), key=repr)


@pytest.mark.parametrize(
    ("name", "pairs", "scenarios"), [("league", 6, ["quarry.toml"]), ("defaults", 2, ())]
)
def test_a_league_ends_as_it_would_have(name, pairs, scenarios):
    folder, whole = f"{name}-begun", read_tournament(f"{name}-whole")
    assert read_tournament(folder).fights < whole.fights
    entrants, bulk = ["a=random", "b=random"], Bulk(workers=1)
    assert run_tournament(entrants, pairs, scenarios=scenarios, out=folder, bulk=bulk) == whole
    assert fights_in(folder) == fights_in(f"{name}-whole")


def test_a_league_stopped_in_an_endless_turn_gets_to_the_end(sixgun):
    assert not read_tournament("league-hung").finished
    flags = ("-n", 1, "--workers", 1, "--scenario", "endless-step.toml", "--out", "league-hung")
    done = sixgun("tournament", "a=pacer.toml", "b=idle", *flags)
    assert "version 2 of the rules" in done.stderr
    assert read_tournament("league-hung").finished
