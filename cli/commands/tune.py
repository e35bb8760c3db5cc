from collections.abc import Callable
from pathlib import Path

import attrs
import click

from sixgun.agents.console import warn
from sixgun.arena.arguments import MAX_FIGHTS, Bulk, FightFlags
from sixgun.arena.matchups import DEFAULT_SCENARIOS
from sixgun.arena.number_format import percent, percent_range, points, points_range
from sixgun.arena.tuning.running import DEFAULT_SECONDS, Tuning, tune
from sixgun.engine.words import counted, listed, printable

from ..bulk import bulk_flags, scenarios_flag, wipe_progress
from ..charts import say_table
from ..flags import fight_flags, json_flag
from ..output import say, say_json


@click.command("tune")
@click.argument("file")
@click.option(
    "--against",
    metavar="AGENT",
    help="Whom to beat; by default gunslinger or, with --side, the scenario's own agents.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Where to write the result.",
)
@click.option("--force", is_flag=True, help="Replace --out, and keep the old one as a .bak file.")
@scenarios_flag
@click.option("--side", metavar="SIDE", help="Play only this side.")
@click.option(
    "--pin",
    multiple=True,
    metavar="NAME",
    help="Leave alone a rule, a kind of answer, keep_scramble or a bot's number; give it again "
    "for more.",
)
@click.option(
    "--seconds",
    type=float,
    metavar="SECONDS",
    help=f"How long to take; by default {DEFAULT_SECONDS:g}, unless -n is given.",
)
@click.option(
    "-n",
    "--fights",
    type=click.IntRange(1, MAX_FIGHTS),
    metavar="N",
    help="How many fights to spend. With this and no --seconds, a --seed repeats the run.",
)
@json_flag
@fight_flags
@bulk_flags
def command(
    file: str,
    against: str | None,
    out: Path,
    force: bool,
    scenarios: tuple[str, ...],
    side: str | None,
    pin: tuple[str, ...],
    seconds: float | None,
    fights: int | None,
    as_json: bool,
    flags: FightFlags,
    bulk: Bulk,
) -> None:
    """Improve a tactics file, or the numbers that a Python bot declares.

    The gain is measured on fresh seeds. Unless it is more than luck, --out gets FILE unchanged.
    """
    tuning = tune(
        file,
        against,
        out=out,
        scenarios=[flags.scenario(each) for each in scenarios or DEFAULT_SCENARIOS],
        side=side,
        pin=pin,
        fights=fights,
        seconds=seconds,
        force=force,
        tell=_tell,
        seed=flags.seed,
        agents=flags.casting,
        terms=flags.terms,
        bulk=attrs.evolve(bulk, progress=bulk.progress or _progress_in_lines()),
    )
    wipe_progress()
    if as_json:
        say_json(tuning)
    else:
        _say_tuning(tuning)
    for agent, faults in tuning.faults.items():
        warn(f"sixgun: {agent} made {counted(faults, 'fault')}; add --strict to see the first")


def _tell(news: str) -> None:
    wipe_progress()
    warn(f"  {printable(news)}")


def _progress_in_lines() -> Callable[[int, int], None]:
    """For a pipe or a file, where there is no bar: a line for each tenth."""
    told = 0

    def show(done: int, total: int) -> None:
        nonlocal told
        if told < (tenths := 10 * done // total) < 10:
            told = tenths
            warn(f"{tenths}0%: {counted(done, 'fight')}")

    return show


def _say_tuning(tuning: Tuning) -> None:
    against = tuning.against or "the scenario's own agents"
    where = f"against {against} in {listed(tuple(tuning.scenarios))}"
    if tuning.improved and tuning.left_to:
        say(
            f"Little is left of {tuning.file} but its fallback, {tuning.left_to}. By leaving "
            f"nearly all its turns to that, it gains {points(tuning.gain)} points {where}."
        )
        say("To keep a rule, --pin it. To have it mended, add a [[test]] that expects it.\n")
    elif tuning.improved:
        say(f"{tuning.file} gains {points(tuning.gain)} points {where}.\n")
    elif tuning.changes:
        say(f"No gain: the best changes found were not clearly better on fresh seeds, {where}.\n")
    else:
        say(f"No gain: no change was found to help {where}.\n")
    rows = [["", "score", "95% interval", "draws", "own turns a round"]]
    for name, it in (("before", tuning.before), ("after", tuning.after)):
        odds = [percent(it.score), percent_range(it.interval), percent(it.draws)]
        rows.append([name, *odds, f"{it.own_turns or 0:.2f}"])
    rows.append(["gain", points(tuning.gain), points_range(tuning.gain_interval), "", ""])
    if tuning.before.own_turns is None:
        rows = [row[:-1] for row in rows]
    say_table(rows if tuning.changes else rows[:2], "<><>>"[: len(rows[0])])
    if tuning.changes:
        say("\nChanges:" if tuning.improved else "\nTried, and not kept:")
    for change in tuning.changes:
        say(f"  {printable(change)}")
    say(
        f"\nScores are from {counted(tuning.fresh_fights, 'fight')} each, on fresh seeds from "
        f"{tuning.fresh_seed}. In all, {counted(tuning.fights, 'fight')} from seed {tuning.seed}."
    )
    say(f"Wrote {tuning.out}" if tuning.improved else f"{tuning.out} has the original, unchanged.")
    if tuning.backup:
        say(f"The file that was there is now {tuning.backup}")
