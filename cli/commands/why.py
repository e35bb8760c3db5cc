from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from sixgun.agents.console import warn
from sixgun.agents.testing import Decision, decisions_in
from sixgun.engine import InputError, Option
from sixgun.engine.events import Decided, Fault
from sixgun.engine.log.reader import Log, read_log
from sixgun.engine.log.rerun import Diverged
from sixgun.engine.words import fold, unknown

from ..decisions import choice_as_data, heading, say_choice, say_options, say_view
from ..flags import json_flag
from ..output import say, say_json


@click.command("why")
@click.argument("path", metavar="LOG", type=click.Path(path_type=Path))
@click.option("--who", metavar="NAME", help="Only this combatant's decisions, or this side's.")
@click.option(
    "--round",
    "round_number",
    type=click.IntRange(min=0),
    metavar="N",
    help="Only this round's. An opening is round 0.",
)
@json_flag
def command(path: Path, who: str | None, round_number: int | None, as_json: bool) -> None:
    """Show what a seat saw, could do and chose, and its reasons."""
    log = read_log(path)
    last_round = log.lines[-1].round
    if round_number is not None and round_number > last_round:
        raise InputError(f"{path}: there is no round {round_number}; the last is {last_round}")
    try:
        decisions = decisions_in(log, who, round_number)
    except Diverged as error:
        warn(f"sixgun: {error}\nsixgun: so here are the choices and reasons, but not what was seen")
        _tell_as_logged(log, who, round_number, as_json)
        return
    if as_json:
        say_json({"decisions": [_as_data(log, decision) for decision in decisions]})
        return
    told = 0
    for decision in decisions:
        _tell(log, decision)
        told += 1
    if not told:
        when = "" if round_number is None else f" in round {round_number}"
        say(f"{who} was asked nothing{when}." if who else f"Nobody was asked anything{when}.")


def _tell(log: Log, decision: Decision) -> None:
    say(heading(decision.round, decision.actor, decision.kind, log.header.agents[decision.actor]))
    say_view(decision.view)
    say()
    say_options(decision)
    say()
    notes = decision.notes or (() if decision.fault else ("(no reason was given)",))
    say_choice("Chose", decision.choice, notes, decision.fault)
    say()


def _as_data(log: Log, decision: Decision) -> dict[str, object]:
    def with_chance(option: Option) -> dict[str, object]:
        chance = decision.view.chance(option)
        fields: dict[str, object] = msgspec.to_builtins(option)
        return fields | {"chance": chance} if chance or option.target else fields

    return _logged_data(log, decision.round, decision, decision.fault) | {
        "view": decision.view,
        "options": list(map(with_chance, decision.options)),
        "default": decision.default,
    }


def _logged_data(
    log: Log, round: int, decided: Decision | Decided, fault: Fault | None
) -> dict[str, object]:
    return {
        "round": round,
        "actor": decided.actor,
        "agent": log.header.agents.get(decided.actor),
        "kind": decided.kind,
        **choice_as_data(decided, fault),
    }


def _tell_as_logged(log: Log, who: str | None, round_number: int | None, as_json: bool) -> None:
    """All that can be told of a log which these rules can't run again."""
    seats = _seats_in_header(log, who)
    logged = [
        (round, decided, fault)
        for round, decided, fault in _logged_answers(log)
        if decided.actor in seats and round_number in (None, round)
    ]
    if as_json:
        say_json({"decisions": [_logged_data(log, *each) for each in logged]})
        return
    for round, decided, fault in logged:
        say(heading(round, decided.actor, decided.kind, log.header.agents.get(decided.actor, "")))
        say_choice("Chose", decided.choice, decided.notes, fault)


def _seats_in_header(log: Log, who: str | None) -> list[str]:
    names = {it.name: (it.name, it.side, it.group or it.name) for it in log.header.combatants}
    seats = [name for name in names if who is None or fold(who) in map(fold, names[name])]
    if who is not None and not seats:
        known = [word for words in names.values() for word in words]
        raise InputError(f"{log.path}: {unknown('side or combatant', who, known)}")
    return seats


def _logged_answers(log: Log) -> Iterator[tuple[int, Decided, Fault | None]]:
    for before, line in zip(log.events, log.lines[1:], strict=False):
        if isinstance(line.event, Decided):
            yield line.round, line.event, before if isinstance(before, Fault) else None
