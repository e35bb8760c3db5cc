from pathlib import Path

import click

from sixgun.arena.fight import run_fight

from ..flags import FightFlags, fight_flags, json_flag
from ..output import say, say_json


@click.command("run")
@click.argument("scenario")
@click.option(
    "--log", type=click.Path(path_type=Path), metavar="FILE", help="Where to write the log."
)
@json_flag
@fight_flags
def command(scenario: str, log: Path | None, as_json: bool, flags: FightFlags) -> None:
    """Watch one fight. SCENARIO is a file or a bundled name."""
    listeners = [] if as_json else [lambda event: say(repr(event))]
    result = run_fight(
        flags.scenario(scenario),
        seed=flags.seed,
        agents=flags.casting,
        terms=flags.terms,
        log=log,
        listeners=listeners,
    )
    if as_json:
        say_json(result)
