"""Whether the chances are true: each is set against `sim`, with the agents that it assumes.

python -m bench.chances openings|positions|restlessness
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import hypot, sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import attrs
import click

from sixgun.agents.playouts.chances import EFFORT, Estimate, who_wins
from sixgun.arena import Bulk, open_scenario, run_fight, simulate, simulate_from
from sixgun.arena.reviews.chances import Chances, chances_through
from sixgun.arena.reviews.decisions import LoggedFight
from sixgun.arena.reviews.reviewing import FOR_A_FIGHT
from sixgun.engine import InputError, Scenario
from sixgun.engine.events import Decided
from sixgun.engine.loading.files import bundled
from sixgun.engine.log import Log, read_log
from sixgun.engine.log.rerun import steps_in
from training.scenarios import made_up

ONE_CORE = Bulk(workers=1)
MOST_PEOPLE = 16  # In a generated scenario, so that `sim` can check it in reasonable time.


class Figure(NamedTuple):
    seq: int
    estimate: Callable[[], Chances | Estimate]


def figures_in(log: Log, source: str) -> list[Figure]:
    if source == "review":
        found = chances_through(LoggedFight(log), FOR_A_FIGHT)
        return [Figure(it.seq, lambda it=it: it) for it in found if it.error]
    seqs = iter(line.seq for line in log.lines if isinstance(line.event, Decided))
    figures, effort = [], EFFORT if source == "view" else 0
    for step in steps_in(log):
        seq, view = min(next(seqs) for _ in step.requests), step.requests[0].view
        figures.append(Figure(seq, partial(who_wins, view, effort=effort)))
    return figures


@attrs.frozen
class Trial:
    source: str
    agent: str | None
    scenarios: list[Scenario]
    fights: int
    checks: int
    seed: int

    def casting(self, scenario: Scenario) -> dict[str, str]:
        agent = self.agent if self.source == "review" else "expert"
        return dict.fromkeys(scenario.sides, agent) if agent else {}

    def logs_of(self, scenario: Scenario) -> Iterator[Log]:
        for seed in range(self.seed, self.seed + self.fights):
            with TemporaryDirectory() as folder:
                path = Path(folder, "fight.jsonl")
                run_fight(scenario, seed=seed, agents=self.casting(scenario), log=path)
                yield read_log(path)

    def odds(self, scenario: Scenario) -> dict[str, float]:
        casting = self.casting(scenario)
        odds = simulate(scenario, self.checks, seed=0, agents=casting, bulk=ONE_CORE)
        return {side: won / odds.fights for side, won in odds.wins.items()}


@click.group(help=__doc__.splitlines()[0], chain=True)
@click.option("--source", type=click.Choice(["review", "view", "network"]), default="review")
@click.option("--agent", help="Who plays, for a review; by default each scenario's own agents.")
@click.option("--scenario", "names", multiple=True, help="By default, every bundled one.")
@click.option("--generated", type=int, help="So many made-up scenarios, in place of the bundled.")
@click.option("-n", "fights", default=4, show_default=True, help="Of each scenario.")
@click.option("--checks", default=1000, show_default=True, help="The fights of each `sim`.")
@click.option("--seed", default=1_000_000, show_default=True)
@click.pass_context
def main(
    context: click.Context,
    source: str,
    agent: str | None,
    names: tuple[str, ...],
    generated: int | None,
    fights: int,
    checks: int,
    seed: int,
) -> None:
    scenarios = [open_scenario(name) for name in names or bundled()]
    if generated:
        made = (made_up(f"bench/{seed + number}") for number in range(2 * generated))
        scenarios = [it for it in made if len(it.combatants) <= MOST_PEOPLE][:generated]
    context.obj = Trial(source, agent, scenarios, fights, checks, seed)


@main.command()
@click.pass_obj
def openings(trial: Trial) -> None:
    """The first figure, averaged over the fights, against `sim` of the whole scenario."""
    gaps = {}
    for scenario in trial.scenarios:
        firsts = [first_figure(log, trial.source) for log in trial.logs_of(scenario)]
        if firsts := [each for each in firsts if each]:
            odds = trial.odds(scenario)
            means = {side: fmean(it[side] for it in firsts) for side in odds}
            gaps[scenario.name] = max(abs(means[side] - odds[side]) for side in odds)
    _report("Openings", gaps)


def first_figure(log: Log, source: str) -> dict[str, float] | None:
    if source != "review" and (figures := figures_in(log, source)):
        return figures[0].estimate().win
    first = chances_through(LoggedFight(log), effort=0)[0]
    return first.win if first.error else None


@main.command()
@click.pass_obj
def positions(trial: Trial) -> None:
    """One figure from each fight, drawn by lot, against `sim --from` at that line."""
    gaps, held, rng = {}, 0, Random(trial.seed)
    for scenario in trial.scenarios:
        for log in trial.logs_of(scenario):
            if figures := figures_in(log, trial.source):
                figure = rng.choice(figures)
                said = figure.estimate()
                so_far = attrs.evolve(log, lines=log.lines[: figure.seq])
                try:
                    odds = simulate_from(so_far, trial.checks, seed=0, bulk=ONE_CORE)
                except InputError:  # Only rolls are left.
                    continue
                found = {side: won / odds.fights for side, won in odds.wins.items()}
                side = max(found, key=lambda it: abs(said.win[it] - found[it]))
                gap = abs(said.win[side] - found[side])
                noise = sqrt(found[side] * (1 - found[side]) / odds.fights)
                held += gap <= 2 * hypot(said.error, noise)
                place = f"{scenario.name}, seed {log.header.seed}, line {figure.seq}"
                gaps[f"{place}, said to be ± {200 * said.error:.0f}"] = gap
    _report("Positions", gaps)
    click.echo(f"  {held} were within twice their error")


def _report(title: str, gaps: dict[str, float]) -> None:
    worst = sorted(gaps, key=gaps.__getitem__, reverse=True)[:5]
    mean, rms = fmean(gaps.values()), fmean(gap**2 for gap in gaps.values()) ** 0.5
    click.echo(f"{title}: {len(gaps)}, off by {100 * mean:.1f} on average; RMS {100 * rms:.1f}")
    for name in worst:
        click.echo(f"  {100 * gaps[name]:.1f} in {name}")


@main.command()
@click.pass_obj
def restlessness(trial: Trial) -> None:
    """The squared moves over a fight, against what true chances would make: 1 is right."""
    moves, due = {}, {}
    for scenario in trial.scenarios:
        moves[scenario.name] = due[scenario.name] = 0.0
        for log in trial.logs_of(scenario):
            course = [figure.estimate().win for figure in figures_in(log, trial.source)]
            course.append({side: float(side == log.ending.winner) for side in scenario.sides})
            for side in scenario.sides:
                chances = [each[side] for each in course]
                moves[scenario.name] += sum((b - a) ** 2 for a, b in pairwise(chances))
                due[scenario.name] += chances[0] * (1 - chances[0])
    click.echo(f"Restlessness: {sum(moves.values()) / sum(due.values()):.2f} in all")
    for name in sorted(due, key=lambda it: due[it] - moves[it])[:3]:
        click.echo(f"  {moves[name] / (due[name] or 1):.2f} in {name}")


if __name__ == "__main__":
    main()
