"""The ladder's benchmark, run as its page says."""

import subprocess
import sys
from pathlib import Path
from runpy import run_path

import attrs

BENCH = Path(__file__).parents[2] / "bench"


def ladder(*args):
    command = [sys.executable, BENCH / "ladder.py", *args]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_a_mirror_is_the_same_from_both_ends():
    mirror = run_path(BENCH / "mirrors.py")["mirror"]

    def reflected(name):
        side, _, rest = name.partition(" ")
        return f"{({'north': 'south', 'south': 'north'}).get(side, side)} {rest}".strip()

    for seed in range(30):
        scenario = mirror(seed, "wild")
        zones = {zone.name: zone for zone in scenario.zones}
        for zone in scenario.zones:
            twin = zones[reflected(zone.name)]
            assert (twin.cover, set(twin.links)) == (zone.cover, set(map(reflected, zone.links)))
        for each in scenario.combatants:
            moved = {key: reflected(getattr(each, key)) for key in ("name", "side", "zone")}
            assert attrs.evolve(each, **moved) in scenario.combatants


def test_it_prints_a_row_for_each_preset_and_one_for_all():
    done = ladder("--rung", "gunslinger", "--rung", "search:2", "--field", "mirrors", "-n", "2")
    rows = [line.split(" | ")[0] for line in done.stdout.splitlines() if "±" in line]
    assert rows == ["| frontier", "| farwest", "| wild", "| staircase", "| all"] * 2
    assert "decisions simulated a second" in done.stdout


def test_an_unknown_rung_is_refused():
    done = ladder("--rung", "idle")
    assert done.returncode == 2
    assert "'idle' is not one of" in done.stderr
