"""Who has entered, and under what name."""

import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path

import attrs
from attrs.converters import optional

from sixgun.agents.bot_files.source import is_command
from sixgun.agents.built_ins import BUILT_INS
from sixgun.agents.numbers.references import split_numbers
from sixgun.engine import InputError
from sixgun.engine.errors import SystemFailure
from sixgun.engine.loading.files import bundled
from sixgun.engine.words import find, fold, printable, printable_lines, shown

from ..running.specs import AgentSpec, resolve_agent
from .discovery import Submission, has_main_file, submission_in, submissions_in

MAX_ROUND_ROBIN, MAX_ENTRANTS = 200, 1000
MAX_NAME_LENGTH = 60

# Each an agent, "NAME=AGENT" or a folder of entries; or agents by name.
Entries = Iterable[object] | Mapping[str, object] | Path


@attrs.frozen
class Entrant:
    name: str
    spec: AgentSpec
    # With one, it plays no fight.
    load_error: str | None = attrs.field(default=None, converter=optional(printable_lines))
    found_in: Path | None = None  # The folder of entries.
    manifest: Path | None = None


def enter(
    entries: Entries,
    most: int = MAX_ENTRANTS,
    reserved: Collection[Path] = (),
    tell: Callable[[str], None] = lambda news: None,
) -> list[Entrant]:
    """The entrants in order of name, so that the order in which they are given changes nothing.

    Nothing that is `reserved` is taken for an entry.
    """
    if isinstance(entries, Mapping):
        named: list[tuple[str | None, object]] = list(entries.items())
        folders = []
    else:
        given = [entries] if isinstance(entries, str | Path) else list(entries)
        named = [_split(each) for each in given if not _is_folder(each)]
        folders = list(dict.fromkeys(Path(str(it)).resolve() for it in given if _is_folder(it)))
    submissions = []
    for folder in folders:
        if len(folders) > 1 and has_main_file(folder):  # As the shell makes of entries/*.
            submissions.append(submission_in(folder))
        else:
            submissions += submissions_in(folder, reserved, tell)
    total = len(named) + len(submissions)
    entrants = _named_entrants(named) if total <= most else []
    if not 2 <= total <= most:
        advice = f"; --pairing rating takes {MAX_ENTRANTS}" if most < total <= MAX_ENTRANTS else ""
        raise InputError(f"a tournament takes from 2 to {most} entrants, not {total}{advice}")
    entrants += _found_entrants(submissions, [each.name for each in entrants], tell)
    return sorted(entrants, key=lambda entrant: entrant.name)


def _is_folder(entry: object) -> bool:
    """A folder that happens to be called `random` doesn't hide the built-in."""
    if isinstance(entry, str) and find(entry, [*BUILT_INS, *bundled("tactics")]):
        return False
    return isinstance(entry, str | Path) and os.path.isdir(entry)


def _named_entrants(named: Sequence[tuple[str | None, object]]) -> list[Entrant]:
    entrants: dict[str, Entrant] = {}
    problems = []
    for name, wanted in named:
        try:
            entrant = _entrant(name, wanted)
        except SystemFailure:
            raise
        except InputError as error:
            problems.append(str(error))
            continue
        if entrants.setdefault(fold(entrant.name), entrant) is not entrant:
            problems.append(
                f"two entrants are called {shown(entrant.name)}; tell them apart with NAME=AGENT"
            )
    if problems:
        raise InputError("\n".join(problems))
    return list(entrants.values())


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
    typed, load_error = str(wanted).strip(), None
    try:
        spec = resolve_agent(wanted)
    except InputError as error:
        # A mistake in a file is its author's, and a file that isn't there is the organiser's.
        if typed.lower().endswith(".toml") and os.path.isfile(typed):
            spec = AgentSpec(printable(typed), tactics_files=(Path(typed),))
            load_error = str(error)
        elif typed.endswith(os.sep) and not os.path.isdir(typed):
            raise InputError(f"{typed}: no such folder") from None
        else:
            raise
    return Entrant(printable((name or spec.reference).strip()), spec, load_error)


def _found_entrants(
    submissions: Sequence[Submission], taken: Collection[str], tell: Callable[[str], None]
) -> list[Entrant]:
    if not submissions:
        return []
    from .submissions import agent_for  # The reader of tactics is slow to import.

    base = Path(os.path.commonpath([each.path.parent.parent for each in submissions]))
    entrants = []
    for submission, name in zip(submissions, _names(submissions, taken), strict=True):
        if name != _as_name(submission.name):
            tell(f"more than one entry is called {shown(submission.name)}, so one is now {name}")
        reference = printable(str((submission.main or submission.path).relative_to(base)))
        try:
            spec, load_error = agent_for(submission, reference), None
        except SystemFailure:
            raise
        except InputError as error:
            spec, load_error = AgentSpec(reference), str(error).replace(f"{base}{os.sep}", "")
        manifest = submission.main if is_command(spec.reference) else None
        entrants.append(Entrant(name, spec, load_error, submission.path.parent, manifest))
    return entrants


def _names(submissions: Sequence[Submission], taken: Collection[str]) -> list[str]:
    """Where two would be the same, a file keeps its ending; then both get their folder's name."""
    names = [_as_name(each.name) for each in submissions]
    for parts in (1, 2):
        counts = Counter([*names, *taken])
        names = [
            _as_name("/".join(each.path.parts[-parts:])) if counts[name] > 1 else name
            for name, each in zip(names, submissions, strict=True)
        ]
    seen = set(taken)
    for index, name in enumerate(names):
        numbered = (f"{name} ({number})" for number in count(2))
        while names[index] in seen:
            names[index] = next(numbered)
        seen.add(names[index])
    return names


def _as_name(text: str) -> str:
    """macOS spells an accent in a file's name as a mark of its own."""
    return printable(unicodedata.normalize("NFC", text).strip()) or "unnamed"
