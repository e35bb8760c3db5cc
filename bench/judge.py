"""How good the judge's chances are, on the bundled scenarios, none of which it was trained on.

python bench/judge.py --agent expert -n 60
"""

from collections.abc import Iterator

import click
import numpy as np
from ladder import bundled

from sixgun.agents import line_up
from sixgun.agents.judge.network import opinions
from sixgun.engine import Scenario, View
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.model.ruleset import PRESETS

BINS = 10
RESAMPLES = 400


def positions(scenario: Scenario, agent: str, seed: int) -> list[tuple[float, ...]]:
    """For each request: the judge's chance, whether that side won, and each side's vigour."""
    views: list[View] = []
    with line_up(scenario, dict.fromkeys(scenario.sides, agent)) as lineup:
        # Answers are revised only if somebody listens.
        encounter = Encounter(scenario, seed, lineup, listeners=[lambda event: None])

        def watch(answers):
            views.extend(request.view for request in encounter.game.pending)
            return answers

        encounter.revise = watch
        winner = run_in_bulk(encounter).winner
    return [
        (opinion.chances[view.me.side], winner == view.me.side, *_vigours(view))
        for view, opinion in zip(views, opinions([(view, ()) for view in views]), strict=True)
    ]


def _vigours(view: View) -> Iterator[float]:
    for side in ((view.me, *view.allies), view.enemies):
        yield sum(each.vigour for each in side if each.standing)


def logistic_on_vigour(rows: np.ndarray) -> np.ndarray:
    """Fitted to the very positions that it is scored on, which flatters it."""
    ours, theirs = rows[:, 2], rows[:, 3]
    inputs = np.column_stack([np.ones(len(rows)), ours, theirs, ours / (ours + theirs + 1e-9)])
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):  # Newton's method.
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T @ (inputs * (chances * (1 - chances))[:, None])
        weights += np.linalg.solve(curvature, inputs.T @ (rows[:, 1] - chances))
    return chances


def calibration_errors(rows: np.ndarray) -> tuple[float, float]:
    """Between what it said and what happened, in each tenth: the weighted mean, and the worst."""
    tenths = np.minimum((rows[:, 0] * BINS).astype(int), BINS - 1)
    sizes = np.bincount(tenths, minlength=BINS)
    gaps = np.abs(np.bincount(tenths, rows[:, 0] - rows[:, 1], BINS))
    return gaps.sum() / len(rows), (gaps / np.maximum(sizes, 1)).max()


def report(label: str, fights: list[list[tuple[float, ...]]]) -> None:
    rows = np.array([row for fight in fights for row in fight], float)
    ours, theirs = (rows[:, 0] - rows[:, 1]) ** 2, (logistic_on_vigour(rows) - rows[:, 1]) ** 2
    # Positions of one fight share its result, so whole fights are resampled.
    starts = np.cumsum([0, *map(len, fights)])[:-1]
    leads, sizes = np.add.reduceat(theirs - ours, starts), np.array(list(map(len, fights)))
    picks = np.random.default_rng(0).integers(len(fights), size=(RESAMPLES, len(fights)))
    margin = 1.96 * (leads[picks].sum(1) / sizes[picks].sum(1)).std()
    mean, worst = calibration_errors(rows)
    cells = [label, f"{len(fights):,}", f"{100 * mean:.1f}", f"{100 * worst:.1f}"]
    cells += [f"{ours.mean():.3f}", f"{theirs.mean():.3f}"]
    click.echo(f"| {' | '.join(cells)} | {theirs.mean() - ours.mean():.3f} ± {margin:.3f} |")


@click.command(help=__doc__.splitlines()[0])
@click.option("--agent", default="expert", show_default=True, help="Who plays every seat.")
@click.option("-n", "fights", default=60, show_default=True, help="Of each scenario and preset.")
@click.option("--seed", default=1_000_000, show_default=True)
def main(agent: str, fights: int, seed: int) -> None:
    click.echo("| | fights | mean error | worst tenth | Brier | logistic's | lead |")
    click.echo("| --- " * 7 + "|")
    everything, seeds = [], iter(range(seed, 2**62))
    for field in ("arenas", "contests", "stories"):
        scenarios = [each for preset in PRESETS for each in bundled(field, preset)]
        played = [positions(it, agent, next(seeds)) for it in scenarios for _ in range(fights)]
        report(field, played)
        everything += played
    report("all", everything)


if __name__ == "__main__":
    main()
