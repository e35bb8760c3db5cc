"""sixgun beside its peers, in one run: `python bench/speed.py`.

Install both first: `pip install ".[rl]" -r bench/peers.txt`. A decision is a request with two or
more options that an agent answered. Seeds are drawn afresh, so that nothing is tuned to them.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count, islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import peers
import trio
from crowds import write_crowd

from sixgun.agents.lineup import line_up
from sixgun.arena import Bulk, fresh_seed, open_scenario, run_fight_async, simulate
from sixgun.cli.version import version_line
from sixgun.engine import Scenario
from sixgun.engine.model.ruleset import PRESETS

SIXGUN = str(Path(sys.executable).with_name("sixgun"))
PROGRAM = f"cmd:{shlex.join([sys.executable, str(Path(__file__).with_name('random_program.py'))])}"
BOT = str(Path(__file__).with_name("random_bot.py"))
START_UP_RUNS = 15
CROWD_SECONDS = 2

Case = Callable[[Scenario], peers.Batches]


class Row(NamedTuple):
    path: str
    ours: str
    theirs: str
    ratio: float
    target: float
    at_most: bool = False

    def __str__(self) -> str:
        met = self.ratio <= self.target if self.at_most else self.ratio >= self.target
        target = f"{'at most ' * self.at_most}{self.target:g}x"
        cells = [self.path, self.ours, self.theirs, f"{self.ratio:.2f}x", target]
        return f"| {' | '.join(cells)} | {'met' if met else '**missed**'} |"


def arenas() -> dict[str, Scenario]:
    return {
        f"{preset} {size}": open_scenario(f"arena-{size}", {"rules.preset": preset})
        for size, preset in product(("1v1", "3v3"), PRESETS)
    } | {"contest-hill": open_scenario("contest-hill")}


def everywhere(scenario: Scenario, agent: object) -> dict[str, object]:
    return dict.fromkeys(scenario.sides, agent)


def in_bulk(north: str, south: str, scenario: Scenario, fights: int = 500) -> peers.Batches:
    agents = {"north": north, "south": south}
    while True:
        yield lambda: simulate(scenario, fights, agents=agents, bulk=Bulk(workers=1)).decisions


def with_actors(agent: str, scenario: Scenario, logs: Path | None) -> peers.Batches:
    """Under the arbiter, with the default deadlines. Children are started by an untimed batch."""
    with line_up(scenario, everywhere(scenario, agent)) as lineup:
        seeds = count(fresh_seed())

        async def play() -> int:
            decisions = 0
            for seed in islice(seeds, 20):
                log = logs and logs / f"{seed}.jsonl"
                result = await run_fight_async(scenario, seed=seed, agents=lineup, log=log)
                decisions += result.decisions
            return decisions

        trio.run(play)
        while True:
            for old in logs.glob("*.jsonl") if logs else ():
                old.unlink()
            yield partial(trio.run, play)


class Bench:
    def __init__(self, seconds: float, folder: Path) -> None:
        self.seconds, self.folder = seconds, folder
        self.details: list[str] = []
        self.peer = cache(self._peer)

    def _peer(self, name: str) -> float:
        return float(peers.measure(peers.PEERS[name], self.seconds)["decisions_per_s"])

    def versus(self, path: str, case: Case, peer: str, target: float) -> Row:
        """The slowest of the scenarios against a peer, by the peer's own method and clock."""
        clock, rates = peers.PEERS[peer].clock, {}
        for name, scenario in arenas().items():
            ours = peers.Peer("sixgun", partial(case, scenario), path, clock)
            rates[name] = float(peers.measure(ours, self.seconds)["decisions_per_s"])
        self.details.append(f"| {path} | {' | '.join(map(thousands, rates.values()))} |")
        slowest = min(rates, key=rates.__getitem__)
        theirs = self.peer(peer)
        ours_text, theirs_text = thousands(rates[slowest]), thousands(theirs)
        ratio = rates[slowest] / theirs
        return Row(path, f"{ours_text} ({slowest})", f"{theirs_text} {peer}", ratio, target)

    def wall_time(self, *command: str) -> float:
        environment = os.environ.copy()
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Users' modules are compiled once.
        started = time.perf_counter()
        subprocess.run(
            command, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, env=environment
        )
        return time.perf_counter() - started

    def crowd(self) -> Row:
        """One whole fight, under the slowest preset."""
        seconds = {}
        for preset in PRESETS:
            scenario = open_scenario(write_crowd(self.folder, 250, fresh_seed(), preset))
            started = time.process_time()
            simulate(scenario, 1, bulk=Bulk(workers=1))
            seconds[preset] = time.process_time() - started
        slowest = max(seconds, key=seconds.__getitem__)
        ours, ratio = f"{seconds[slowest]:.1f} s ({slowest})", seconds[slowest] / CROWD_SECONDS
        return Row("250 a side", ours, f"{CROWD_SECONDS} s allowed", ratio, 1, at_most=True)

    def two_workers(self) -> Row:
        fights = str(round(self.seconds * 45_000))
        command = (SIXGUN, "sim", "arena-3v3", "-n", fights, "--seed", str(fresh_seed()))
        one, two = (self.wall_time(*command, "--workers", workers) for workers in "12")
        return Row("two workers", f"{two:.1f} s", f"{one:.1f} s, one worker", one / two, 1.8)

    def start_up(self, arguments: str, target: float) -> Row:
        bare = (sys.executable, "-c", "import trio, attrs, structlog")
        runs = [
            (self.wall_time(SIXGUN, *arguments.split()), self.wall_time(*bare))
            for _ in range(START_UP_RUNS)
        ]
        ours, theirs = (median(times) * 1000 for times in zip(*runs, strict=True))
        texts = f"{ours:.0f} ms", f"{theirs:.0f} ms, bare imports"
        return Row(f"`sixgun {arguments}`", *texts, ours / theirs, target, at_most=True)

    def rows(self) -> Iterator[Row]:
        for agent, peer in (("random", "openspiel-python"), ("gunslinger", "catanatron")):
            yield self.versus(f"bulk, `{agent}`", partial(in_bulk, agent, agent), peer, 2.2)
        tacticians = partial(in_bulk, "tactician", "tactician", fights=50)
        yield self.versus("bulk, `tactician`", tacticians, "catanatron", 0.5)
        logged = partial(with_actors, "random", logs=self.folder)
        yield self.versus("actors", logged, "pelita", 5)
        for view in ("changes", "whole"):
            program = partial(with_actors, f"{PROGRAM} {view}", logs=None)
            yield self.versus(f"`cmd:` program, view `{view}`", program, "pelita-subprocess", 3)
        one_bot = partial(in_bulk, BOT, "random", fights=2000)
        yield self.versus("one Python bot", one_bot, "pelita-subprocess", 30)
        yield self.versus("two Python bots", partial(in_bulk, BOT, BOT), "pelita-subprocess", 12)
        yield self.crowd()
        yield self.two_workers()
        yield self.start_up("--help", 1)
        yield self.start_up("run high-noon", 2)


def thousands(rate: float) -> str:
    return f"{rate / 1000:.1f}k"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="length of a slice")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(parser.parse_args().seconds, Path(folder))
        print(f"{version_line()}\n")
        print("| Path | sixgun | Peer | Ratio | Target | |\n" + "| --- " * 6 + "|")
        for row in bench.rows():
            print(row, flush=True)
    print(f"\n| Path | {' | '.join(arenas())} |\n" + "| --- " * (1 + len(arenas())) + "|")
    print("\n".join(bench.details))
    scale = (f"{name} {thousands(bench.peer(name))}" for name in ("openspiel-cpp", "trio-floor"))
    print(f"\nFor scale: {', '.join(scale)}.")


if __name__ == "__main__":
    main()
