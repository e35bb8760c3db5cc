"""Digests by which a stored tournament knows its agents and its rules again."""

import hashlib
import re
import sys
from ast import literal_eval
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os.path import relpath
from pathlib import Path

import attrs

from sixgun.agents.bot_files.snapshot import Snapshot
from sixgun.agents.bot_files.source import is_command
from sixgun.engine.rules.extensions import added_rules

from ..running.specs import AgentSpec, Code
from .imported_code import code_files

Snapshots = Mapping[Code, Snapshot]


@attrs.frozen
class Version:
    """An entrant as it was at one time, which is what a stored fight was played by."""

    id: int
    name: str
    salt: str  # Goes into its seeds, so that a rewritten bot can't have been told its dice.


def invocation(reference: str) -> str:
    """What a reference says beyond where its files are: a built-in, a command, a bot's numbers."""
    if is_command(reference):
        return reference
    if reference.lower().endswith(".toml"):
        return ""
    return re.sub(r"^.*/(?=[^/]*\.py(:|$))", "", reference, flags=re.IGNORECASE)


def salt_for(spec: AgentSpec, snapshots: Snapshots) -> str:
    if spec.code is None:
        return ""
    return _joined([fingerprint(spec, snapshots), invocation(spec.reference)])


def fingerprint(spec: AgentSpec, snapshots: Snapshots) -> str:
    """Of its tactics; or of all its files by name, and whether it is confined."""
    if spec.code is None:
        return code_digest(spec, snapshots)
    snapshot = snapshots[spec.code]
    source = snapshot.source
    folder = source.entries[0].parent if source.entries else source.cwd
    return _joined(
        [f"confined: {snapshot.confined}", _digest_of(snapshot, snapshot.own.files, folder)]
    )


def code_digest(spec: AgentSpec, snapshots: Snapshots) -> str:
    """Of its tactics or its code, without its data."""
    if spec.code is None:
        return _joined([spec.tactics or ""])
    snapshot = snapshots[spec.code]
    return _joined(["", *sorted(map(snapshot.digest_of, code_files(snapshot)))])


def added_rules_digest() -> str:
    """Of the rules that were added from outside: their names, and the files that define them."""
    parts = []
    for entry in added_rules():
        parts.append(getattr(entry, "__name__", type(entry).__name__))
        with suppress(AttributeError, OSError):  # It may have been typed at a prompt.
            parts.append(Path(sys.modules[entry.__module__].__file__ or "").read_bytes().hex())
    return _joined(parts)


def is_unchanged_by_first_release(
    spec: AgentSpec, snapshots: Snapshots, stored: str, data_files: Mapping[str, str]
) -> bool:
    """sixgun 0.1.0 stored a digest of the code, and one for each file or folder of data."""
    if spec.code is None or stored != code_digest(spec, snapshots):
        return False
    snapshot = snapshots[spec.code]
    for quoted, digest in data_files.items():
        path = (snapshot.source.cwd / literal_eval(quoted)).resolve()
        if path in snapshot.own.files:
            now = snapshot.digest_of(path)
        else:
            now = _digest_of(snapshot, [f for f in snapshot.own.files if path in f.parents], path)
        if now != digest:
            return False
    return True


def _digest_of(snapshot: Snapshot, files: Iterable[Path], folder: Path) -> str:
    return _joined(
        [f"{relpath(file, folder)!a} {snapshot.digest_of(file)}" for file in sorted(files)]
    )


def _joined(parts: list[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()
