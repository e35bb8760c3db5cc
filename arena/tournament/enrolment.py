"""Which stored version each entrant is: the last run's, an earlier one come back, or a new one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from sixgun.engine.words import names_of, printable

from ..running.specs import AgentSpec, Seating
from .database import Database
from .entrants import Entrant
from .fingerprints import (
    Snapshots,
    Version,
    fingerprint,
    invocation,
    is_unchanged_by_first_release,
    salt_for,
)

_MOST_NAMED = 10


class Enrolment:
    def __init__(
        self,
        field: Sequence[Entrant],
        others: Sequence[Seating],
        snapshots: Snapshots,
        database: Database,
    ) -> None:
        self._snapshots, self._database = snapshots, database
        bots = {spec.reference: spec for each in others for spec in each.values() if spec.code}
        with database.transaction():
            seated = [self._version(printable(f"--agent {it}"), bots[it], "") for it in bots]
            self._beside = msgspec.json.encode(sorted(each.id for each in seated)).decode()
            self.versions = {it.name: self._version(it.name, it.spec, self._beside) for it in field}
        query = "SELECT a FROM played UNION SELECT b FROM played"
        self._with_fights = {id for (id,) in database.execute(query)}

    def has_played(self, name: str) -> bool:
        return self.versions[name].id in self._with_fights

    def enrol(self, field: Sequence[Entrant]) -> list[str]:
        """Make these the entrants. Returns what has changed since the last run, in words."""
        news, execute = list(self._changes()), self._database.execute
        execute("UPDATE entrants SET version = NULL")
        for each in field:
            query = "UPDATE entrants SET version = ?, load_error = ? WHERE name = ?"
            execute(query, self.versions[each.name].id, each.load_error, each.name)
        for folder in _organisers_folders(field):
            execute("REPLACE INTO organisers_folders VALUES (?)", printable(str(folder)))
        return news

    def _version(self, name: str, spec: AgentSpec, beside: str) -> Version:
        execute, snapshots = self._database.execute, self._snapshots
        now, reference = fingerprint(spec, snapshots), printable(spec.reference)
        query = "SELECT path, digest FROM data_files WHERE entrant = ? AND digest IS NOT NULL"
        data_files = dict(execute(query, name))
        query = (
            "SELECT id, reference, fingerprint, salt FROM versions WHERE name = ? AND beside = ?"
        )
        for id, called, stored, salt in list(execute(query, name, beside)):
            if invocation(called) == invocation(reference) and (
                stored == now or is_unchanged_by_first_release(spec, snapshots, stored, data_files)
            ):
                execute("UPDATE versions SET fingerprint = ? WHERE id = ?", now, id)
                return Version(id, name, salt)
        salt = salt_for(spec, snapshots)
        self._database.insert("versions", [(None, name, reference, now, beside, salt)])
        ((id,),) = execute("SELECT last_insert_rowid()")
        return Version(id, name, salt)

    def _changes(self) -> Iterator[str]:
        query = "SELECT entrants.name, id, beside FROM entrants JOIN versions ON id = version"
        rows = list(self._database.execute(query))
        before = {name: id for name, id, _ in rows}
        if not before:
            return
        if new := [name for name in self.versions if name not in before]:
            yield f"entered: {names_of(new, _MOST_NAMED)}"
        if gone := [name for name in before if name not in self.versions]:
            yield f"withdrawn: {names_of(gone, _MOST_NAMED)}, whose fights are kept but don't count"
        if any(beside != self._beside for _, _, beside in rows):
            yield "a bot seated with --agent has changed, so all pairings are played again"
            return
        for name, version in self.versions.items():
            if before.get(name, version.id) == version.id:
                continue
            if self.has_played(name):
                yield f"{name} is as it was before, so its fights from then count again"
            else:
                yield f"{name} has changed, so its pairings are played again"


def _organisers_folders(field: Sequence[Entrant]) -> set[Path]:
    """Those whose names may be in an entrant's tracebacks, and are none of its author's affair."""
    here, folders = Path.cwd(), set()
    for each in field:
        if each.found_in:
            folders.add(each.found_in.parent)
        else:
            files = each.spec.code.source.entries if each.spec.code else each.spec.tactics_files
            folders |= {it.parent for it in map(Path.resolve, files) if here not in it.parents}
    return {here, *folders}
