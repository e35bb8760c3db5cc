from pathlib import Path

import click

from sixgun.agents.console import warn
from sixgun.agents.lineup import line_up
from sixgun.arena.arguments import FightFlags, seed_or_fresh
from sixgun.arena.logfile import log_file
from sixgun.engine import Result, Scenario, StrictFault
from sixgun.engine.agent import Lineup
from sixgun.engine.drivers import run_with_actors
from sixgun.engine.encounter import Encounter, Listener
from sixgun.engine.log.writer import LogWriter
from sixgun.engine.terms import Terms

from ..flags import fight_flags, json_flag
from ..output import say
from ..story_printer import StoryPrinter, fault_warnings, say_result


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
    seed = seed_or_fresh(flags.seed)
    with line_up(scenario, flags.casting, debuggable=flags.terms.deadline == 0) as lineup:
        if not any(agent.is_person for agent in lineup.values()):
            _watch(scenario, seed, lineup, flags.terms, log, as_json)
            return
        from sixgun.solo.table.session import play_fight, sign_off

        session = play_fight(scenario, seed, lineup, flags.terms, log, as_json=as_json)
    if as_json:
        say_result(session.result, log=session.log and str(session.log))
    sign_off(session, flags.casting, as_json=as_json)


def _watch(
    scenario: Scenario, seed: int, lineup: Lineup, terms: Terms, log: Path | None, as_json: bool
) -> None:
    with log_file(log, scenario, seed, lambda notice: warn(f"sixgun: {notice}")) as file:
        path = Path(file.name) if file else None
        listeners: list[Listener] = [LogWriter(file)] if file else []
        listeners.append(fault_warnings() if as_json else StoryPrinter())
        encounter = Encounter(scenario, seed, lineup, terms, listeners)
        try:
            run_with_actors(encounter)
        except (KeyboardInterrupt, StrictFault):
            _sign_off(encounter.result(), path, as_json)
            raise
    _sign_off(encounter.result(), path, as_json)


def _sign_off(result: Result, log: Path | None, as_json: bool) -> None:
    if as_json:
        say_result(result, log=log and str(log))
    else:
        say(f"Seed {result.seed}. Log: {log}" if log else f"Seed {result.seed}.")
