"""Measure whether the bundled fights ask for more than shooting.

python bench/variety.py                             # everything
python bench/variety.py the-bank contest-hill -n 50 # some fights, 50 times each
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev

import attrs
import click
from ladder import TERMS, Z95, pair_score, with_interval
from tricks import TRICKS

from sixgun.agents.catalogue import load_agent
from sixgun.agents.lineup import line_up
from sixgun.arena import open_scenario
from sixgun.engine import InputError, Result, Scenario
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.events import Decided
from sixgun.engine.loading.files import bundled
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.rules.actions import ACTIONS, EXTRAS

PARTS = ("turns", "balance", "tricks")
MOST_ATTACKS, VARIED_FIGHTS = 0.60, 12
MOST_FOR_SHOOTER, MOST_FOR_TRICK = 0.25, 0.50
FEWEST_ROUNDS, MOST_ROUNDS, MOST_DRAWS, LEAST_SHARE = 2, 8, 0.03, 0.25


@attrs.frozen
class Sample:
    """Some fights of one scenario."""

    sides: Sequence[str]
    results: list[Result]
    choices: Counter[str]  # What was chosen on turns, by kind, extras included.

    @property
    def actions(self) -> Counter[str]:
        """A turn has one action, whatever extras were bought before it."""
        return Counter({kind: n for kind, n in self.choices.items() if kind not in EXTRAS})

    @property
    def attacks(self) -> float:
        return self.actions["attack"] / self.actions.total()

    @property
    def rounds(self) -> float:
        return fmean(result.rounds for result in self.results)

    def share(self, side: str | None) -> float:
        return fmean(result.winner == side for result in self.results)

    @property
    def is_balanced(self) -> bool:
        is_short = FEWEST_ROUNDS <= self.rounds <= MOST_ROUNDS
        is_open = min(map(self.share, self.sides)) >= LEAST_SHARE
        return is_short and is_open and self.share(None) < MOST_DRAWS

    def balance(self) -> list[str]:
        wins = ", ".join(f"{side} {self.share(side):.0%}" for side in self.sides)
        return [wins, f"{self.share(None):.1%}", f"{self.rounds:.1f}", verdict(self.is_balanced)]


def sample(scenario: Scenario, seeds: range, agent: str = "") -> Sample:
    """With `agent` in every seat, or else with those that the file names."""
    results, choices = [], Counter[str]()
    with line_up(scenario, dict.fromkeys(scenario.sides, agent) if agent else None) as lineup:
        for seed in seeds:
            events: list[object] = []
            results.append(run_in_bulk(Encounter(scenario, seed, lineup, TERMS, [events.append])))
            turns = [it for it in events if isinstance(it, Decided) and it.kind == "turn"]
            choices.update(turn.choice.kind for turn in turns)
    return Sample(scenario.sides, results, choices)


def is_even(name: str) -> bool:
    return name.startswith(("arena-", "contest-"))


def under_each_preset(name: str) -> dict[str, Scenario]:
    """A story has only its own."""
    if is_even(name):
        return {preset: open_scenario(name, {"rules.preset": preset}) for preset in PRESETS}
    story = open_scenario(name)
    return {story.rules.preset: story}


def verdict(is_met: bool) -> str:
    return "met" if is_met else "missed"


def row(*cells: str) -> None:
    click.echo(f"| {' | '.join(cells)} |")


def heading(title: str, *columns: str) -> None:
    click.echo(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def report_turns(names: Iterable[str], seeds: range, agent: str) -> None:
    columns = ("fight", "attacks", "next most", "wins", "draws", "rounds", "balance")
    heading(f"{agent} in every seat", *columns)
    samples = {}
    for name in names:
        fights = samples[name] = sample(open_scenario(name), seeds, agent)
        turns = fights.actions.total()
        others = [(kind, n) for kind, n in fights.actions.most_common() if kind != "attack"]
        next_most = ", ".join(f"{kind} {n / turns:.0%}" for kind, n in others[:3])
        row(name, f"{fights.attacks:.0%}", next_most, *fights.balance())
    varied = sum(fights.attacks <= MOST_ATTACKS for fights in samples.values())
    click.echo(f"\nAttacks are at most {MOST_ATTACKS:.0%} of turns in {varied} of {len(samples)}.")
    click.echo(f"The target is {VARIED_FIGHTS} of all the bundled fights, high-noon among them.")
    report_actions(samples, agent)


def report_actions(samples: dict[str, Sample], agent: str) -> None:
    heading(f"What {agent} chooses", "action", "fights", "most often in", "times a fight")
    for kind in ACTIONS:
        counts = Counter({name: fights.choices[kind] for name, fights in samples.items()})
        name, most = counts.most_common(1)[0]
        often = f"{most / len(samples[name].results):.2f}"
        row(kind, str(len(+counts)), name if most else "never: missed", often)


def report_balance(names: Iterable[str], seeds: range) -> None:
    heading("Each file's own agents", "fight", "preset", "wins", "draws", "rounds", "balance")
    for name in names:
        for preset, scenario in under_each_preset(name).items():
            row(name, preset, *sample(scenario, seeds).balance())


def trick_verdict(cells: list[list[float]], limit: float) -> str:
    over = [cell for cell in cells if fmean(cell) > limit]
    if any(fmean(cell) - Z95 * stdev(cell) / len(cell) ** 0.5 > limit for cell in over):
        return "missed"
    return "over, but within the interval" if over else "met"


def report_tricks(names: Iterable[str], seeds: range, agent: str) -> None:
    title = f"One-trick bots' scores against {agent}, {len(seeds)} seat-swapped pairs a preset"
    heading(title, "fight", "bot", *PRESETS, "together", "at most", "under every preset")
    opponent = load_agent(agent)
    for name in filter(is_even, names):
        scenarios = under_each_preset(name).values()
        for trick, bot in TRICKS.items():
            cells = [[pair_score(it, seed, bot, opponent) for seed in seeds] for it in scenarios]
            is_strict = trick == "shooter" and name.startswith("contest-")
            limit = MOST_FOR_SHOOTER if is_strict else MOST_FOR_TRICK
            together = with_interval([fmean(scores) for scores in zip(*cells, strict=True)])
            scores = [f"{fmean(cell):.0%}" for cell in cells]
            row(name, trick, *scores, together, f"{limit:.0%}", trick_verdict(cells, limit))


@click.command(help=__doc__.splitlines()[0])
@click.argument("names", nargs=-1)
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), help="By default, all.")
@click.option("--agent", default="tactician", show_default=True, help="The one to measure.")
@click.option("-n", "--fights", type=click.IntRange(1), default=200, show_default=True)
@click.option("--pairs", type=click.IntRange(2), default=50, show_default=True, help="For tricks.")
@click.option("--seed", default=1_000_000, show_default=True, help="The first of the seeds.")
def main(
    names: Sequence[str], parts: Sequence[str], agent: str, fights: int, pairs: int, seed: int
) -> None:
    names, parts = names or list(bundled()), parts or PARTS
    try:
        if "turns" in parts:
            report_turns(names, range(seed, seed + fights), agent)
        if "balance" in parts:
            report_balance(names, range(seed, seed + fights))
        if "tricks" in parts:
            report_tricks(names, range(seed, seed + pairs), agent)
    except InputError as error:
        raise click.UsageError(str(error)) from None


if __name__ == "__main__":
    main()
