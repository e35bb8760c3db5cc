"""Whether a review's costs are true, and its intervals hold.

python -m bench.prices mistakes|blunder|habits
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from math import hypot
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

import click

from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.tactician import tactician
from sixgun.arena import Bulk, open_scenario, run_fight, simulate
from sixgun.arena.reviews.decisions import LoggedFight, WholeDecision
from sixgun.arena.reviews.fights import mistakes_of
from sixgun.arena.reviews.habits import Habit
from sixgun.arena.reviews.reviewing import FOR_A_FIGHT, QUICK, Reviewer
from sixgun.engine import Option, Request
from sixgun.engine.agent import PolicyAgent
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.log import read_log

SCENARIOS = ("arena-2v2", "contest-hill", "arena-3v3")
PRESETS = ("frontier", "farwest", "frontier", "wild")
RULES = {
    "patch": '{ name = "patch", if = "vigour < 60%", do = "defend" },',
    "shoot": '{ name = "shoot", do = "attack", target = "most dangerous", buy = "steady" },',
}
CHECKS = 100  # Pairs of fights that find what a planted blunder truly cost.
ONE_CORE = Bulk(workers=1)
fights_flag = partial(click.option, "-n", "fights", show_default=True)
seed_flag = click.option("--seed", default=1_000_000, show_default=True)


@click.group(help=__doc__.splitlines()[0])
@click.pass_context
def main(context: click.Context) -> None:
    context.with_resource(chdir(context.with_resource(TemporaryDirectory())))


def fought(*arguments: object, **keywords: object) -> LoggedFight:
    run_fight(*arguments, log="fight.jsonl", **keywords)
    return LoggedFight(read_log(Path("fight.jsonl")))


def score_after(fight: LoggedFight, decision: WholeDecision, plan: tuple, seed: int) -> float:
    """In a real fight with ordinary dice, which shares no code with the review's playouts."""
    actor, left = decision.request.actor, list(plan)

    def decide(request: Request) -> Option:
        is_planned = left and request.view.round == decision.request.view.round
        return left.pop(0) if is_planned and left[0] in request.options else tactician(request)

    lineup = fight.lineup | {actor: PolicyAgent("planned", decide, trusted=True)}
    start = fight.points.before(decision.seq)
    winner = run_in_bulk(Encounter(start.scenario, seed, lineup, start=start)).winner
    return 0.5 if winner is None else float(winner == fight.sides[actor])


@main.command()
@click.option("--agent", default="gunslinger", show_default=True, help="Whose fights to review.")
@click.option("--quick", is_flag=True)
@click.option("--checks", default=500, show_default=True, help="Pairs of fights for each mistake.")
@fights_flag(default=24)
@seed_flag
def mistakes(agent: str, quick: bool, checks: int, fights: int, seed: int) -> None:
    """Each mistake's price, against many more fights from that decision."""
    said, found, held = [], [], 0
    for each in range(seed, seed + fights):
        scenario = open_scenario(SCENARIOS[each % 3], {"rules.preset": PRESETS[each % 4]})
        fight = fought(scenario, seed=each, agents=dict.fromkeys(scenario.sides, agent))
        effort = FOR_A_FIGHT * (QUICK if quick else 1)
        for decision, price in mistakes_of(fight, fight.sides, effort).items():
            score = partial(score_after, fight, decision)
            gaps = [score(price.best, it) - score(decision.plan, it) for it in range(checks)]
            said.append(100 * price.cost)
            found.append(100 * fmean(gaps))
            held += abs(price.cost - fmean(gaps)) <= 2 * hypot(
                price.error, stdev(gaps) / checks**0.5
            )
    click.echo(f"{len(said)} mistakes, priced at {fmean(said):.1f} and found at {fmean(found):.1f}")
    click.echo(f"{held} held their intervals, and {sum(it > 0 for it in found)} cost something")


@main.command()
@click.option("--agent", default="gunslinger", show_default=True, help="Who plays the rest.")
@fights_flag(default=30)
@seed_flag
def blunder(agent: str, fights: int, seed: int) -> None:
    """How often it heads the review, when a man dynamites his own zone in round 1."""
    scenario = open_scenario("arena-3v3", {"North Captain.weapons": ["revolver", "dynamite"]})

    def fool(request: Request) -> Option:
        here = request.view.me.zone
        throws = [it for it in request.options if it.kind == "throw" and it.zone == here]
        usual = gunslinger if agent == "gunslinger" else tactician
        return throws[-1] if throws and request.view.round == 1 else usual(request)

    places = []
    for each in range(seed, seed + fights):
        agents = {"north": agent, "south": agent, "North Captain": fool}
        fight = fought(scenario, seed=each, agents=agents)
        throws = [it for it in fight.decisions_of(fight.sides) if it.plan[-1].kind == "throw"]
        if not throws or throws[0].request.view.round != 1:
            continue
        score = partial(score_after, fight, throws[0])
        better = throws[0].tacticians_plan()
        cost = fmean(score(better, it) - score(throws[0].plan, it) for it in range(CHECKS))
        prices = mistakes_of(fight, fight.sides, FOR_A_FIGHT)
        listed = sorted(prices, key=lambda it: -prices[it].cost)
        places.append((cost, listed.index(throws[0]) + 1 if throws[0] in listed else None))
    for least in (-1, 0.2, 0.5):
        some = [place for cost, place in places if cost >= least]
        title = f"Where it truly cost {100 * least:.0f} or more" if least > 0 else "In all"
        click.echo(
            f"{title}: first in {some.count(1)} of {len(some)}, missed in {some.count(None)}"
        )


def score_of(scenario: str, agent: str, fights: int) -> float:
    odds = simulate(scenario, fights, seed=0, agents={"north": agent}, bulk=ONE_CORE)
    return 100 * (odds.wins["north"] + odds.draws / 2) / fights


def tactics_file(without: str = "") -> str:
    rules = "".join(rule for name, rule in RULES.items() if name != without)
    Path(f"no-{without}.toml").write_text(f"turn = [{rules}]")
    return f"no-{without}.toml"


def reviews(scenario: str, agent: str, fights: int, seeds: range) -> Iterator[list[Habit]]:
    for first in seeds:
        with TemporaryDirectory() as logs:
            bulk = Bulk(workers=1, logs=logs)
            simulate(scenario, fights, seed=first, agents={"north": agent}, bulk=bulk)
            yield Reviewer(logs, "north", QUICK).review(of_fights=False).habits


@main.command()
@click.option("--scenario", default="arena-1v1", show_default=True)
@click.option("--agent", help="Whose habits; by default, those of a tactics file of two rules.")
@click.option("--reviews", "count", default=200, show_default=True)
@click.option("--checks", default=40_000, show_default=True, help="The fights of each `sim`.")
@fights_flag(default=6, help="In each review.")
@seed_flag
def habits(
    scenario: str, agent: str | None, count: int, checks: int, fights: int, seed: int
) -> None:
    """How often a habit's interval holds its true cost, over many reviews of fresh fights.

    A rule's is found by `sim` without it. A kind's is its mean over all the reviews.
    """
    player, seen = agent or tactics_file(), defaultdict(list)
    for found in reviews(scenario, player, fights, range(seed, seed + count * fights, fights)):
        for habit in found:
            seen[habit.name].append(habit)
    usual, kinds = score_of(scenario, player, checks), 0.0
    for name, found in seen.items():
        mean = true = sum(it.cost_a_fight for it in found) / count
        if rule := found[0].rule:
            mean, true = (
                mean * count / len(found),
                score_of(scenario, tactics_file(rule), checks) - usual,
            )
        else:
            kinds += mean
        held = sum(abs(it.cost_a_fight - true) <= 2 * it.error_a_fight for it in found)
        margin = fmean(2 * it.error_a_fight for it in found)
        click.echo(
            f"{name}: {mean:.1f} ± {margin:.1f}, truly {true:.1f}; held in {held} of {len(found)}"
        )
    if agent:
        lead = score_of(scenario, "tactician", checks // 4) - usual
        click.echo(f"The kinds add up to {kinds:.1f}, and the tactician's lead is {lead:.1f}")


if __name__ == "__main__":
    main()
