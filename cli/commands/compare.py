import sys

import click

from sixgun.agents.console import warn
from sixgun.arena.arguments import MAX_FIGHTS, Bulk, FightFlags
from sixgun.arena.comparison.running import DEFAULT_MARGIN, DEFAULT_MAX_FIGHTS, Comparison, compare
from sixgun.arena.matchups import DEFAULT_SCENARIOS
from sixgun.arena.number_format import elo, elo_range, percent, percent_range
from sixgun.engine.words import counted

from ..bulk import bulk_flags, scenarios_flag, warn_of_other_faults, wipe_progress
from ..charts import say_table
from ..flags import fight_flags, json_flag
from ..main import CHECK_FAILED
from ..output import say, say_json


@click.command("compare")
@click.argument("a")
@click.argument("b")
@scenarios_flag
@click.option(
    "--side", metavar="SIDE", help="Have each play this side, against the scenario's own agents."
)
@click.option(
    "-n",
    "--max-fights",
    type=click.IntRange(1, MAX_FIGHTS),
    default=DEFAULT_MAX_FIGHTS,
    metavar="N",
    help=f"Give up undecided after this many fights; by default {DEFAULT_MAX_FIGHTS}.",
)
@click.option(
    "--margin",
    type=float,
    default=DEFAULT_MARGIN,
    metavar="ELO",
    help=f"A difference smaller than this may be called the same; by default {DEFAULT_MARGIN:g}.",
)
@json_flag
@fight_flags
@bulk_flags
def command(
    a: str,
    b: str,
    scenarios: tuple[str, ...],
    side: str | None,
    max_fights: int,
    margin: float,
    as_json: bool,
    flags: FightFlags,
    bulk: Bulk,
) -> None:
    """Find out whether agent A is better than agent B. Exits with 1 if it is worse.

    A seat surrenders at its third fault, unless --max-faults says otherwise.
    """
    found = compare(
        a,
        b,
        scenarios=[flags.scenario(each) for each in scenarios or DEFAULT_SCENARIOS],
        side=side,
        max_fights=max_fights,
        margin=margin,
        seed=flags.seed,
        agents=flags.casting,
        terms=flags.terms,
        bulk=bulk,
    )
    wipe_progress()
    if as_json:
        say_json(found)
    else:
        _say_comparison(found)
    for record in (found.a, found.b):
        if record.hung:
            warn(f"sixgun: {record.agent} stopped answering, and forfeits the comparison")
        if record.faults:
            faults = counted(record.faults, "fault")
            warn(f"sixgun: {record.agent} made {faults}; add --strict to see the first")
    warn_of_other_faults(found.other_faults, "add --strict to see the first")
    if found.verdict == "worse":
        sys.exit(CHECK_FAILED)


def _say_comparison(found: Comparison) -> None:
    a, b = found.a.agent, found.b.agent
    headline = {
        "better": f"{a} is better than {b}",
        "worse": f"{a} is worse than {b}",
        "same": f"{a} is the same as {b}, to within {found.margin:g} Elo",
        "undecided": f"Undecided: {a} can't yet be told from {b}",
    }
    say(f"{headline[found.verdict]}{f', playing {found.side}' if found.side else ''}.\n")
    scores = [
        ["", "", "95% interval"],
        ["score", percent(found.score), percent_range(found.score_interval)],
        ["Elo", elo(found.elo), elo_range(found.elo_interval)],
    ]
    if len(found.scenarios) > 1:
        scores += [[f"in {name}", percent(score), ""] for name, score in found.scenarios.items()]
    say_table(scores, "<><")
    say()
    records = [
        [each.agent, each.wins, each.draws, each.losses, each.faults] for each in (found.a, found.b)
    ]
    say_table([["", "won", "drew", "lost", "faults"], *records], "<>>>>")
    say(f"\n{counted(found.fights, 'fight')} from seed {found.seed}.")
    if found.verdict == "undecided" and not (found.a.played or found.b.played):
        say("Neither answered a single turn, so there is nothing to compare.")
    elif found.a.hung or found.b.hung:
        say("It ended in a forfeit, so the last of them were scored without being played.")
    elif found.verdict == "undecided":
        say("That is the cap. Raise it with -n, or settle for a wider --margin.")
    else:
        say(f"The test gives this verdict wrongly at most {found.error_rate:.1%} of the time.")
