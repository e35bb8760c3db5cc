"""The variety benchmark, run as its page says."""

import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

BENCH = Path(__file__).parents[2] / "bench"


def test_a_turn_counts_once_whatever_was_bought(monkeypatch):
    monkeypatch.syspath_prepend(BENCH)
    choices = Counter(attack=3, move=1, steady=5, step=2)
    assert import_module("variety").Sample([], [], choices).attacks == 0.75


def test_it_reports_every_part_and_what_was_missed():
    command = [sys.executable, BENCH / "variety.py", "arena-1v1", "-n", "3", "--pairs", "2"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    for expected in ("| take | 0 | never: missed", "| arena-1v1 | wild |", "| camper |"):
        assert expected in done.stdout
