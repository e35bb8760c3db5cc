"""Whether a review's mistakes are real: each is priced again by fights played to their end.

python bench/prices.py -n 12
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

import click

from sixgun.agents.expert import expert
from sixgun.agents.search.shared_dice import SharedDice, tape_from
from sixgun.agents.tactician import tactician
from sixgun.agents.testing.logged_decisions import steps_in
from sixgun.arena import open_scenario, review, run_fight
from sixgun.arena.reviews.fights import Mistake
from sixgun.engine import Option, Request
from sixgun.engine.events import Decided
from sixgun.engine.log.reader import read_log

SCENARIOS = ("arena-2v2", "contest-hill", "arena-3v3")
PRESETS = ("frontier", "farwest", "frontier", "wild")
RUNS = 40


def mistakes(seed: int, agent: str, quick: bool) -> Iterator[tuple[Mistake, Request]]:
    scenario = open_scenario(SCENARIOS[seed % 3], {"rules.preset": PRESETS[seed % 4]})
    with TemporaryDirectory() as folder:
        path = Path(folder, "fight.jsonl")
        run_fight(scenario, seed=seed, agents=dict.fromkeys(scenario.sides, agent), log=path)
        log = read_log(path)
    found = {each.seq: each for each in review(log, quick=quick).fights[0].mistakes}
    seqs = [line.seq for line in log.lines if isinstance(line.event, Decided)]
    requests = (request for step in steps_in(log) for request in step.requests)
    for seq, request in zip(seqs, requests, strict=True):
        if seq in found and request.kind == "turn":
            yield found[seq], request


def final_score(request: Request, choice: Option, tape: list[float], run: int) -> float:
    """In points, with tacticians in every seat from then on or, every other run, experts."""
    policy = expert if run % 2 else tactician
    dice = SharedDice(tape, run)
    game = request.fork(dice)
    dice.follow(game)
    game.answer([choice if it.actor == request.actor else policy(it) for it in game.pending])
    while game.pending:
        game.answer([policy(each) for each in game.pending])
    return 50 if game.winner is None else 100 * (game.winner == request.view.me.side)


@click.command(help=__doc__.splitlines()[0])
@click.option("--agent", default="gunslinger", show_default=True, help="Whose fights to review.")
@click.option("--quick", is_flag=True)
@click.option("-n", "fights", default=12, show_default=True)
@click.option("--seed", default=1_000_000, show_default=True)
def main(agent: str, quick: bool, fights: int, seed: int) -> None:
    said, found = [], []
    for each in range(seed, seed + fights):
        for mistake, request in mistakes(each, agent, quick):
            tape = tape_from(Random(mistake.seq))
            best, chosen = (
                fmean(final_score(request, option, tape, run) for run in range(RUNS))
                for option in (mistake.best, mistake.choice)
            )
            said.append(mistake.cost)
            found.append(best - chosen)
    margin = 1.96 * stdev(found) / len(found) ** 0.5
    click.echo(f"{len(said)} mistakes, priced at {fmean(said):.1f} points each on average")
    click.echo(f"Played to the end, they cost {fmean(found):.1f} ± {margin:.1f}")
    click.echo(
        f"{sum(it > 0 for it in found)} cost something, and {sum(it < 0 for it in found)} gained"
    )


if __name__ == "__main__":
    main()
