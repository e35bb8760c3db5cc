"""Who has entered, and under what name."""

import os
from collections.abc import Iterable, Mapping

import attrs

from sixgun.agents.bot_files.source import is_command
from sixgun.agents.numbers.references import split_numbers
from sixgun.engine import InputError
from sixgun.engine.words import fold, printable, shown

from ..running.specs import AgentSpec, resolve_agent

MAX_ENTRANTS = 200
MAX_NAME_LENGTH = 60

# Each an agent or "NAME=AGENT"; or agents by name.
Entries = Iterable[object] | Mapping[str, object]


@attrs.frozen
class Entrant:
    name: str
    spec: AgentSpec


def enter(entries: Entries) -> list[Entrant]:
    """The entrants in order of name, so that the order in which they are given changes nothing."""
    if isinstance(entries, Mapping):
        named: list[tuple[str | None, object]] = list(entries.items())
    else:
        named = [_split(entry) for entry in ([entries] if isinstance(entries, str) else entries)]
    if not 2 <= len(named) <= MAX_ENTRANTS:
        raise InputError(f"a tournament takes from 2 to {MAX_ENTRANTS} entrants, not {len(named)}")
    entrants: dict[str, Entrant] = {}
    problems = []
    for name, wanted in named:
        try:
            entrant = _entrant(name, wanted)
        except InputError as error:
            problems.append(str(error))
            continue
        if entrants.setdefault(fold(entrant.name), entrant) is not entrant:
            problems.append(
                f"two entrants are called {shown(entrant.name)}; tell them apart with NAME=AGENT"
            )
    if problems:
        raise InputError("\n".join(problems))
    return sorted(entrants.values(), key=lambda entrant: entrant.name)


def _split(entry: object) -> tuple[str | None, object]:
    if not isinstance(entry, str) or "=" not in entry or is_command(entry) or os.path.isfile(entry):
        return None, entry
    bot, numbers = split_numbers(entry)
    if numbers and "=" not in bot and (bot.lower().endswith(".py") or ":" in bot):
        return None, entry
    # A name may itself begin with "=", and a command line may hold any number of them.
    name, equals, reference = entry[1:].partition("=")
    if not (equals and reference.strip()):
        raise InputError(f"{shown(entry)}: expected AGENT or NAME=AGENT, as in ada=ada/bot.py")
    return entry[0] + name, reference


def _entrant(name: str | None, wanted: object) -> Entrant:
    if name is not None and not (
        isinstance(name, str) and 0 < len(name.strip()) <= MAX_NAME_LENGTH
    ):
        raise InputError(
            f"{shown(name)}: an entrant's name has from 1 to {MAX_NAME_LENGTH} characters"
        )
    spec = resolve_agent(wanted)
    return Entrant(printable((name or spec.reference).strip()), spec)
