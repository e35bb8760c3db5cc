import sys
from collections.abc import Sequence
from pathlib import Path

import click
from click.core import ParameterSource

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.lineup import Casting, assign
from sixgun.agents.presentation.other_rules import unlike_the_usual
from sixgun.arena.arguments import FightFlags, seed_or_fresh
from sixgun.arena.matches.seating import people_in, recast
from sixgun.engine import InputError, Scenario
from sixgun.engine.log.reader import Log, read_log
from sixgun.engine.log.rerun import scenario_of
from sixgun.engine.words import fold
from sixgun.solo.table.session import Left, play_fight, sign_off

from ..flags import ask_all_flag, fight_flags, json_flag, no_pauses_flag
from ..output import say, say_json

FIRST_FIGHT = "high-noon"
_PATH = click.Path(path_type=Path)


@click.command("play")
@click.argument("reference", metavar="[SCENARIO]", required=False)
@click.option(
    "--as",
    "roles",
    multiple=True,
    metavar="WHO",
    help="Play this combatant or side. Give it again for a friend at the same keyboard.",
)
@click.option("--log", type=_PATH, metavar="FILE", help="Where to write the log.")
@click.option(
    "--from", "old", type=_PATH, metavar="LOG", help="Carry on, or take over, a logged fight."
)
@click.option(
    "--round",
    "from_round",
    type=click.IntRange(min=0),
    metavar="N",
    help="With --from: go back to the start of this round; 0 is the opening.",
)
@ask_all_flag
@no_pauses_flag
@json_flag
@fight_flags
def command(
    reference: str | None,
    roles: tuple[str, ...],
    log: Path | None,
    old: Path | None,
    from_round: int | None,
    ask_all: bool,
    no_pauses: bool,
    as_json: bool,
    flags: FightFlags,
) -> None:
    """Play a gunfight. SCENARIO is a file or a bundled name; by default, high-noon.

    At a terminal, with no scenario and no flag, it offers the lessons, High Noon and the hunt.

    Answer with a number, plain words or Enter. Type `help` at any prompt.
    """
    if _is_bare_at_a_terminal() and not _he_picks_the_first_fight():
        return
    carry_on, notices = None, list[str]()
    if old:
        carry_on = _open(old, reference, flags)
        scenario, seed = scenario_of(carry_on), carry_on.header.seed
        casting = _cast(scenario, roles, flags.casting, people_in(carry_on.header))
        empty = [sheet.name for sheet in scenario.combatants if sheet.name not in casting]
        restored, notices = recast(carry_on.header, empty)
        casting = {**casting, **restored}
        if carry_on.is_finished and from_round is None:
            last = carry_on.lines[-1].round
            notices = [f"that fight is over; --round N, from 0 to {last}, takes it up earlier"]
    elif from_round is not None:
        raise InputError("--round goes with --from LOG")
    else:
        scenario = flags.scenario(reference or FIRST_FIGHT)
        seed = seed_or_fresh(flags.seed)
        casting = _cast(scenario, roles, flags.casting)
    session = play_fight(
        scenario,
        seed,
        casting,
        flags.terms,
        log,
        carry_on=carry_on,
        from_round=from_round,
        keep_posse=False,  # The casting has it already, less any seats that the flags change.
        ask_all=ask_all,
        pauses=not no_pauses,
        as_json=as_json,
        notices=notices,
        introduction=unlike_the_usual(scenario.rules),
    )
    if as_json:
        say_json(session.result)
    sign_off(session, flags.casting, as_json=as_json)
    if session.left is Left.FINISHED and not (reference or old or as_json):
        say("`sixgun list` has other fights, and `sixgun trail` is a story of several.")


def _is_bare_at_a_terminal() -> bool:
    context = click.get_current_context()
    sources = map(context.get_parameter_source, context.params)
    is_a_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return is_a_terminal and ParameterSource.COMMANDLINE not in sources


def _he_picks_the_first_fight() -> bool:
    """Ask what to play. If he picks a trail instead, it is ridden before this returns."""
    from ..first_menu import ask_what_to_play  # Trails are slow to import.
    from . import trail

    name = ask_what_to_play()
    if name and name != FIRST_FIGHT:
        with trail.command.make_context("trail", [name]) as context:
            trail.command.invoke(context)
    return name == FIRST_FIGHT


def _open(path: Path, reference: str | None, flags: FightFlags) -> Log:
    log = read_log(path)
    changes = {
        "a scenario": reference,
        "--seed": flags.seed not in (None, log.header.seed),
        "--rules or --set": flags.settings,
    }
    for change, given in changes.items():
        if given:
            raise InputError(
                f"--from carries on the fight in {path}; {change} would make it another"
            )
    return log


def _cast(
    scenario: Scenario, roles: Sequence[str], agents: dict[str, str], usual: Sequence[str] = ()
) -> Casting:
    """What the flags give each seat. With no --as, people get their usual seats."""
    asked_for = [_in_full(scenario, role) for role in roles]
    seats: Sequence[str] = asked_for
    if not roles and (usual or HUMAN not in map(fold, agents.values())):
        seats = usual or [sheet.name for sheet in scenario.players]
    people = {fold(seat) for seat in seats} - {fold(who) for who in agents}
    casting = assign(scenario, dict.fromkeys(sorted(people), HUMAN) | agents)
    for role in asked_for:
        if all(fold(str(casting[sheet.name])) != HUMAN for sheet in scenario.select(role)):
            raise InputError(f"--as and --agent both fill the seat of {role}; keep one")
    return casting


def _in_full(scenario: Scenario, role: str) -> str:
    """The street shows last names, so one word of a name will do, if it is nobody else's."""
    try:
        scenario.select(role)
    except InputError:
        names = [
            each.name for each in scenario.combatants if fold(role) in fold(each.name).split("_")
        ]
        if len(names) != 1:
            raise
        return names[0]
    return role
