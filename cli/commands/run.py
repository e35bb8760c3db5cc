from pathlib import Path

import click

from sixgun.agents.lineup import line_up
from sixgun.arena.fight import fresh_seed
from sixgun.engine.drivers import run_with_actors
from sixgun.engine.encounter import Encounter

from ..flags import FightFlags, fight_flags, json_flag
from ..logfile import fight_log
from ..output import say
from ..telling import Telling, say_result, warn_of_faults


@click.command("run")
@click.argument("scenario_name", metavar="SCENARIO")
@click.option(
    "--log",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Where to write the log. By default, a new file under logs/.",
)
@json_flag
@fight_flags
def command(scenario_name: str, log: Path | None, as_json: bool, flags: FightFlags) -> None:
    """Watch one fight. SCENARIO is a file or a bundled name."""
    scenario = flags.scenario(scenario_name)
    seed = fresh_seed() if flags.seed is None else flags.seed
    with line_up(scenario, flags.casting) as lineup, fight_log(log, scenario, seed) as logged:
        path, listeners = logged
        listeners.append(warn_of_faults if as_json else Telling())
        result = run_with_actors(Encounter(scenario, seed, lineup, flags.terms, listeners))
    if as_json:
        say_result(result, log=path and str(path))
    else:
        say(f"Seed {seed}. Log: {path}" if path else f"Seed {seed}.")
