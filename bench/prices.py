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
from sixgun.agents.plans import Plan
from sixgun.agents.search.shared_dice import SharedDice, tape_from
from sixgun.agents.tactician import tactician
from sixgun.arena import open_scenario, review, run_fight
from sixgun.arena.reviews.decisions import answered_in, whole_decisions
from sixgun.arena.reviews.fights import Mistake
from sixgun.engine import Option, Request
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
    for turn in whole_decisions(answered_in(log)):
        if turn.request.kind == "turn":
            yield from ((found[it.seq], turn.request) for it in turn.parts if it.seq in found)


def final_score(request: Request, plan: Plan, tape: list[float], run: int) -> float:
    """In points, with tacticians in every seat from then on or, every other run, experts."""
    policy = expert if run % 2 else tactician
    dice = SharedDice(tape, run)
    game = request.fork(dice)
    dice.follow(game)
    left = list(plan)

    def answer(asked: Request) -> Option:
        is_planned = left and asked.actor == request.actor and left[0] in asked.options
        return left.pop(0) if is_planned else policy(asked)

    while game.pending:
        game.answer([answer(each) for each in game.pending])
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
                fmean(final_score(request, plan, tape, run) for run in range(RUNS))
                for plan in (mistake.best_plan, mistake.plan)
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
