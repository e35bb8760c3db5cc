"""Every interface on a small input and a large one: `python bench/width.py [WORD]`.

The inputs come from a fresh seed. WORD picks the rows whose names hold it. Unix only.
"""

import contextlib
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from crowds import write_crowd
from speed import PROGRAM, SIXGUN, everywhere

from sixgun.agents.baselines import at_random
from sixgun.arena import Bulk, fresh_seed, open_scenario, run_fight, simulate
from sixgun.arena.rl import env
from sixgun.engine import Option, Request, Scenario
from sixgun.engine.model.ruleset import PRESETS

SECONDS = 1.0
SEED = fresh_seed()
# A child's peak memory starts at its parent's, so each command is started by this small one.
WEIGH = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss, file=open("kilobytes", "w"))
sys.exit(status != 0)
"""


def reads_everything(request: Request) -> Option:
    for option in request.options:
        request.view.chance(option)
    return at_random(request)


def in_bulk(agent: object, scenario: Scenario) -> int:
    fights = max(200 // len(scenario.combatants) ** 2, 1) if agent != "random" else 20
    agents = everywhere(scenario, agent)
    return simulate(scenario, fights, agents=agents, bulk=Bulk(workers=1)).decisions


def logged(scenario: Scenario) -> int:
    log = f"timed/{fresh_seed()}.jsonl"
    return run_fight(scenario, agents=everywhere(scenario, "random"), log=log).decisions


def in_pettingzoo(scenario: Scenario) -> int:
    game, rng, steps = env(scenario), Random(), 0
    for _ in range(5):
        game.reset()
        for _agent in game.agent_iter():
            observation, _, terminated, truncated, _ = game.last()
            playing = not (terminated or truncated)
            game.step(rng.choice(observation["action_mask"].nonzero()[0][:-1]) if playing else None)
            steps += playing
    return steps


def microseconds(play: Callable[[Scenario], int], a_side: int) -> float:
    """CPU time for a decision, over all the presets."""
    scenarios = [open_scenario(write_crowd(Path(), a_side, SEED, preset)) for preset in PRESETS]
    for scenario in scenarios:
        play(scenario)
    decisions, started = 0, time.process_time()
    for _ in count():
        decisions += sum(play(scenario) for scenario in scenarios)
        if (elapsed := time.process_time() - started) > SECONDS:
            break
    return elapsed / decisions * 1e6


PER_DECISION = {
    "`simulate`, `random`": partial(in_bulk, "random"),
    "`simulate`, a Python bot that reads the view and every chance": partial(
        in_bulk, reads_everything
    ),
    "`simulate`, `gunslinger`": partial(in_bulk, "gunslinger"),
    "`simulate`, a tactics file": partial(in_bulk, "bushwhacker"),
    "`simulate`, `tactician`": partial(in_bulk, "tactician"),
    "`simulate`, `expert`": partial(in_bulk, "expert"),
    "`run_fight` with a log, `random`": logged,
    "PettingZoo, observations included": in_pettingzoo,
}


class Growth(NamedTuple):
    name: str
    small: str
    large: str


def long_log(rounds: int) -> str:
    """A 10v10 that is all shots, wounds and reloads, between men too tough to fall."""
    name = f"{rounds}.jsonl"
    settings = {"rules.max_rounds": rounds, "rules.shot_target": 100}
    for side, pool in product(("north", "south"), ("blood", "brain")):
        settings[f"{side}.stats.{pool}"] = 1000
    scenario = open_scenario(write_crowd(Path(), 10, SEED, "wild"), settings)
    result = run_fight(scenario, log=name)
    assert result.rounds == rounds, "the fight ended early"
    return name


def commands() -> Iterator[Growth]:
    few, many = write_crowd(Path(), 3, SEED), write_crowd(Path(), 30, SEED)
    short, long = long_log(60), long_log(600)
    for verb in ("check", "run"):
        yield Growth(f"`{verb}`: 3v3, 30v30", f"{verb} {few}", f"{verb} {many}")
    yield Growth("`play`, piped defaults: 3v3, 30v30", f"play {few}", f"play {many}")
    program = ("--agent", f"north={PROGRAM} whole")
    yield Growth(
        "`run`, `cmd:` bot: 3v3, 30v30", *(join("run", each, *program) for each in (few, many))
    )
    for name, command in {
        "`replay`": "replay {}",
        "`replay --verify`": "replay {} --verify",
        "`replay --html`": "replay {} --html page.html",
        "`replay --ask`": "replay {} --ask north=gunslinger",
        "`review --quick`": "review {} --quick",
        "`why`, one round": "why {} --round 50",
    }.items():
        yield Growth(f"{name}: 60 and 600 rounds", command.format(short), command.format(long))
    sweep = f"sweep {few} --vary rules.step_cost=1,2,3 --html sweep.html"
    for name, command in {"`sim`": f"sim {few}", "`sweep --html`, three points": sweep}.items():
        small, large = (f"{command} -n {fights} --workers 1" for fights in (300, 3000))
        yield Growth(f"{name}: 300 and 3,000 fights", small, large)
    yield Growth(
        "`compare`: far apart, the same", "compare gunslinger random", "compare hothead hothead"
    )
    yield Growth(
        "`tournament --html`, one worker: 6 and 66 pairings", tournament(4), tournament(12)
    )
    yield Growth("Start-up alone: `list`, `new`", "list", "new scenario fresh")
    yield Growth("`trail -n`: 1 and 10 rides of each kind", "trail -n 1", "trail -n 10")


def join(*words: object) -> str:
    return shlex.join(map(str, words))


def tournament(entrants: int) -> str:
    field = " ".join(f"g{number}=gunslinger" for number in range(entrants))
    return f"tournament {field} -n 20 --workers 1 --out cup{entrants} --html cup.html"


def seconds_and_megabytes(command: str) -> tuple[float, float]:
    """The wall time and the peak memory of a command that is given empty lines for input."""
    Path("enter").write_text("\n" * 10_000)
    environment = os.environ.copy()
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.perf_counter()
    with open("enter") as keys, open("output", "w") as output:
        argv = [sys.executable, "-S", "-c", WEIGH, SIXGUN, *shlex.split(command)]
        done = subprocess.run(argv, env=environment, stdin=keys, stdout=output, stderr=output)
    if done.returncode:
        sys.exit(f"sixgun {command} failed:\n{Path('output').read_text()[-2000:]}")
    return time.perf_counter() - started, int(Path("kilobytes").read_text()) / 1024


def main(word: str = "") -> None:
    print("| µs for a decision | 3v3 | 30v30 | Growth |\n" + "| --- " * 4 + "|")
    for name, play in PER_DECISION.items():
        if word in name:
            small, large = microseconds(play, 3), microseconds(play, 30)
            print(f"| {name} | {small:.0f} | {large:.0f} | {large / small:.1f}x |", flush=True)
    seconds_and_megabytes("list")  # Compiles the modules.
    print("\n| Command | Small | Large |\n" + "| --- " * 3 + "|")
    for name, *sizes in commands():
        if word in name:
            costs = map(seconds_and_megabytes, sizes)
            cells = [f"{seconds:.2f} s, {megabytes:.0f} MB" for seconds, megabytes in costs]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main(*sys.argv[1:])
