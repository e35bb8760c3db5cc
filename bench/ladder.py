"""Measure the ladder: each built-in against the one below, over seat-swapped pairs of fights.

python bench/ladder.py                        # every rung, on every preset
python bench/ladder.py --rung search -n 20    # one rung, 20 pairs a preset and field
"""

from collections.abc import Iterator
from statistics import NormalDist, fmean, stdev
from time import process_time

import attrs
import click
from mirrors import mirror

from sixgun.agents.catalogue import load_agent
from sixgun.agents.search import Search
from sixgun.arena import open_scenario
from sixgun.engine import InputError, Option, Request, Scenario
from sixgun.engine.agent import Agent
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading import files
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.player import Place, Player
from sixgun.engine.terms import Terms

FIELDS = ("arenas", "mirrors")
TERMS = Terms(deadline=0, strict=True)  # A deadline would make the scores depend on the machine.
Z95 = NormalDist().inv_cdf(0.975)


@attrs.frozen
class Rung:
    below: str
    target: float
    pairs: int  # By default, for each preset and field.


RUNGS = {
    "gunslinger": Rung("random", 0.85, 400),
    "tactician": Rung("gunslinger", 0.60, 400),
    "expert": Rung("tactician", 0.50, 200),
    "search": Rung("expert", 0.55, 40),
}


class Timed(Agent):
    """An agent, with the CPU time that its turns have taken."""

    def __init__(self, agent: Agent) -> None:
        super().__init__(agent.name)
        self.agent, self.turns, self.seconds, self.seconds_on_turns = agent, 0, 0.0, 0.0

    def sit(self, place: Place) -> Player:
        decide = self.agent.sit(place).decide

        def timed(request: Request) -> Option:
            started = process_time()
            choice = decide(request)
            taken = process_time() - started
            self.seconds += taken
            if request.kind == "turn":
                self.turns += 1
                self.seconds_on_turns += taken
            return choice

        return Player(timed, trusted=True)


def bundled(field: str, preset: str) -> list[Scenario]:
    """The arenas or the contests under a preset, or the stories whose own preset it is."""
    names = list(files.bundled())
    if field == "stories":
        stories = [open_scenario(it) for it in names if not it.startswith(("arena-", "contest-"))]
        return [story for story in stories if story.rules.preset == preset]
    if field in ("arenas", "contests"):
        names = [name for name in names if name.startswith(field.removesuffix("s"))]
    else:
        names = [field]
    return [open_scenario(name, {"rules.preset": preset}) for name in names]


def scenarios(field: str, preset: str, seeds: range) -> Iterator[tuple[Scenario, int]]:
    """Bundled ones with two sides take it in turns; each mirror is played for one pair only."""
    if field == "mirrors":
        return ((mirror(seed, preset), seed) for seed in seeds)
    found = [each for each in bundled(field, preset) if len(each.sides) == 2]
    return ((found[seed % len(found)], seed) for seed in seeds)


def pair_score(scenario: Scenario, seed: int, upper: Agent, lower: Agent) -> float:
    """The upper agent's score over one seed played from both sides. A draw is a half."""
    scores = []
    for side in scenario.sides:
        lineup = {each.name: upper if each.side == side else lower for each in scenario.combatants}
        winner = run_in_bulk(Encounter(scenario, seed, lineup, TERMS)).winner
        scores.append(0.5 if winner is None else float(winner == side))
    return fmean(scores)


def with_interval(scores: list[float]) -> str:
    """The 95% interval comes from the pairs, since the two fights of one share their dice."""
    return f"{fmean(scores):.1%} ± {100 * Z95 * stdev(scores) / len(scores) ** 0.5:.1f}"


def verdict(scores: list[float], target: float) -> str:
    margin = Z95 * stdev(scores) / len(scores) ** 0.5
    if abs(fmean(scores) - target) <= margin:
        return "within the interval"
    return "met" if fmean(scores) > target else "missed"


def measure(name: str, fields: tuple[str, ...], presets: tuple[str, ...], seeds: range) -> None:
    rung = RUNGS[name.partition(":")[0]]
    upper, lower = Timed(load_agent(name)), load_agent(rung.below)
    click.echo(f"\n{name} against {rung.below}, {len(seeds)} pairs a cell\n")
    columns = ["preset", *fields, "together", f"target of {rung.target:.0%}"]
    click.echo(f"| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")

    def row(label: str, cells: list[list[float]]) -> None:
        together = [score for cell in cells for score in cell]
        figures = [*map(with_interval, [*cells, together]), verdict(together, rung.target)]
        click.echo(f"| {label} | {' | '.join(figures)} |")

    totals: list[list[float]] = [[] for _ in fields]
    for preset in presets:
        # Each preset has seeds of its own, so that the pairs of the last row are independent.
        shift = list(PRESETS).index(preset) * len(seeds)
        own = range(seeds.start + shift, seeds.stop + shift)
        cells = [
            [pair_score(*fight, upper, lower) for fight in scenarios(field, preset, own)]
            for field in fields
        ]
        row(preset, cells)
        totals = [total + cell for total, cell in zip(totals, cells, strict=True)]
    row("all", totals)
    own, with_others = (1000 * it / upper.turns for it in (upper.seconds_on_turns, upper.seconds))
    click.echo(f"\n{own:.2f} ms of CPU for a `turn` request; {with_others:.2f} with those between")
    if isinstance(upper.agent, Search):
        click.echo(f"{upper.agent.simulated / upper.seconds:,.0f} decisions simulated a second")


@click.command(help=__doc__.splitlines()[0])
@click.option("--rung", "rungs", multiple=True, help="A built-in above random, or search:N.")
@click.option(
    "--field", "fields", multiple=True, help="arenas, mirrors, contests, stories or a name."
)
@click.option("--preset", "presets", multiple=True, type=click.Choice(list(PRESETS)))
@click.option("-n", "--pairs", type=click.IntRange(2), help="For each preset and field.")
@click.option("--seed", default=1_000_000, show_default=True, help="The first of the seeds.")
def main(
    rungs: tuple[str, ...],
    fields: tuple[str, ...],
    presets: tuple[str, ...],
    pairs: int | None,
    seed: int,
) -> None:
    for name in rungs or RUNGS:
        rung = RUNGS.get(name.partition(":")[0])
        if rung is None:
            raise click.BadParameter(
                f"{name!r} is not one of {', '.join(RUNGS)}", None, None, "--rung"
            )
        seeds = range(seed, seed + (pairs or rung.pairs))
        try:
            measure(name, fields or FIELDS, presets or tuple(PRESETS), seeds)
        except InputError as error:
            raise click.UsageError(str(error)) from None


if __name__ == "__main__":
    main()
