"""Who has entered, and how to tell later whether he is still the same."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import attrs

from sixgun.agents.catalogue import is_command
from sixgun.engine import InputError
from sixgun.engine.words import fold, printable, shown

from ..hands import Hand, hire
from ..luggage import code_files, data_files

MAX_ENTRANTS = 200
MAX_NAME_LENGTH = 60

# Each an agent or "NAME=AGENT"; or agents by name.
Entries = Iterable[object] | Mapping[str, object]


@attrs.frozen
class DataFile:
    """A file that an entrant names. If it changes during play it is his output, and not him."""

    path: Path
    digest: str
    stamp: tuple[int, int] | None

    @property
    def has_changed(self) -> bool:
        return _stamp(self.path) != self.stamp


@attrs.frozen
class Entrant:
    name: str
    hand: Hand
    fingerprint: str  # Of its code or its tactics.
    data: tuple[DataFile, ...]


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
    # A name may itself begin with "=", and a command line may hold any number of them.
    name, equals, reference = entry[1:].partition("=")
    if not (equals and reference.strip()):
        raise InputError(f"{shown(entry)}: expected AGENT or NAME=AGENT, as in ada=ada/bot.py")
    return entry[0] + name, reference


def _entrant(name: str | None, wanted: object) -> Entrant:
    if name is not None and not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise InputError(f"{shown(name)}: a name has from 1 to {MAX_NAME_LENGTH} characters")
    hand = hire_entrant(wanted)
    data = data_files(hand.reference) if hand.is_code else []
    files = tuple(DataFile(path, _digest(path), _stamp(path)) for path in data)
    return Entrant(printable((name or hand.reference).strip()), hand, fingerprint(hand), files)


def hire_entrant(wanted: object) -> Hand:
    """Code gets a process of its own."""
    return attrs.evolve(hire(wanted), hosted=True)


def fingerprint(hand: Hand) -> str:
    parts = sorted(map(_digest, code_files(hand.reference))) if hand.is_code else []
    return hashlib.sha256("\n".join([hand.tactics or "", *parts]).encode()).hexdigest()


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def file_names(names: Iterable[str]) -> list[str]:
    """Something like each name that is safe as a file's, and differs from the others."""
    taken: dict[str, None] = {}
    for name in names:
        stem = re.sub("[^a-z0-9]+", "-", fold(name))[-40:].strip("-") or "unnamed"
        unique, number = stem, 1
        while unique in taken:
            number += 1
            unique = f"{stem}-{number}"
        taken[unique] = None
    return list(taken)
