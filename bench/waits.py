"""The waits that people sit through, for one or more installs side by side in one run.

python bench/waits.py PYTHON [PYTHON ...]

Each PYTHON is the interpreter of an environment that has sixgun, with its `rl` extra. The later
ones are given as a share of the first.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from statistics import fmean, quantiles

SEEDS = range(9000, 9004)
ENTRANTS = 12


def command_seconds(*words):
    started = time.perf_counter()
    argv = [sys.executable, "-m", "sixgun.cli", *map(str, words)]
    subprocess.run(argv, check=True, capture_output=True)
    return time.perf_counter() - started


def league():
    field = [f"g{number}=gunslinger" for number in range(ENTRANTS)]
    return command_seconds("tournament", *field, "-n", 20, "--seed", SEEDS[0], "--out", "cup")


def review():
    for seed in SEEDS:
        command_seconds("run", "arena-3v3", "--seed", seed, "--log", f"{seed}.jsonl")
    return fmean(command_seconds("review", f"{seed}.jsonl") for seed in SEEDS)


def forecasts():
    from sixgun.agents.tactician import tactician
    from sixgun.arena import Match

    seconds = []
    for scenario in ("high-noon", "arena-3v3", "contest-hill", "stage-robbery"):
        for seed in SEEDS:
            with Match.start(scenario, seed=seed) as match:
                while match.pending:
                    request, started = match.pending[0], time.process_time()
                    if request.kind == "turn":
                        match.briefing(request).forecast()
                        seconds.append(time.process_time() - started)
                    match.answer(request, tactician(request))
    return quantiles(seconds, n=20)[-1]


def search_turn():
    from sixgun.agents.search import Search
    from sixgun.arena import run_fight

    search, seconds = Search(), []

    def timed(request):
        started, choice = time.process_time(), search.decide(request)
        if request.kind == "turn":
            seconds.append(time.process_time() - started)
        return choice

    for scenario in ("arena-1v1", "arena-3v3", "contest-hill"):
        for seed in SEEDS:
            run_fight(scenario, seed=seed, agents={"north": timed, "south": "expert"})
    return fmean(seconds)


def pettingzoo_step():
    import width

    return width.microseconds(width.in_pettingzoo, 3) / 1e6


WAITS = {
    "a league of 66 small pairings, with its pages": league,
    "`review` of a 3v3": review,
    "a menu's forecasts, 95th percentile": forecasts,
    "a turn of `search`": search_turn,
    "a PettingZoo step at 3v3": pettingzoo_step,
}


def in_words(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.0f} µs"


def compare(pythons):
    for wait in WAITS:
        runs = [[python, __file__, "--measure", wait] for python in pythons]
        times = [float(subprocess.check_output(run)) for run in runs]
        shares = [f"{in_words(each)} ({each / times[0]:.2f})" for each in times[1:]]
        print(f"| {' | '.join([wait, in_words(times[0]), *shares])} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            print(WAITS[sys.argv[2]]())
    else:
        compare(sys.argv[1:] or [sys.executable])
