"""Before any fight: who is confined, what each bot is given, and who has changed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path

import attrs

from sixgun.agents.bot_files.own_files import MAX_BYTES, MAX_FILES
from sixgun.agents.bot_files.snapshot import Snapshot
from sixgun.agents.lineup import Casting
from sixgun.engine import InputError
from sixgun.engine.words import find, printable, unknown

from ..running.specs import AgentSpec, Code, Seating, resolve_agent
from .database import Database
from .entrants import Entrant
from .fingerprints import fingerprint, is_unchanged_by_first_release

EVERYBODY = "all"
_MOST_LISTED = 5


def confine(
    field: list[Entrant], agents: Casting, unconfined: str | Collection[str]
) -> tuple[list[Entrant], dict[str, AgentSpec]]:
    """The entrants and the agents of the other seats, all confined but for the `unconfined`."""
    lifted = [unconfined] if isinstance(unconfined, str) else list(map(str, unconfined))
    extras = {who: resolve_agent(agent) for who, agent in agents.items()}
    names = [each.name for each in field] + [spec.reference for spec in extras.values()]
    for name in lifted:
        if not find(name, [*names, EVERYBODY]):
            raise InputError(f"--unconfined: {unknown('entrant', name, [*names, EVERYBODY])}")

    def confined(spec: AgentSpec, name: str) -> AgentSpec:
        if spec.code is None or find(name, lifted) or find(EVERYBODY, lifted):
            return spec
        return attrs.evolve(spec, code=attrs.evolve(spec.code, confined=True))

    field = [Entrant(each.name, confined(each.spec, each.name)) for each in field]
    return field, {who: confined(spec, spec.reference) for who, spec in extras.items()}


def check_files(snapshots: Iterable[Snapshot], tell: Callable[[str], None]) -> None:
    for snapshot in snapshots:
        reference, own, cwd = snapshot.source.reference, snapshot.own, snapshot.source.cwd
        if own.too_big:
            raise InputError(
                f"{reference}: {_listed(own.too_big, cwd)} takes it over an entrant's limit of "
                f"{MAX_FILES:,} files and {MAX_BYTES // 10**6} MB"
            )
        if snapshot.confined and own.borrowed:
            tell(f"{reference} has no folder to itself, and is given {_listed(own.borrowed, cwd)}")
        if snapshot.confined and own.withheld:
            names = _listed(own.withheld, cwd)
            tell(
                f"{reference} names but is not given {names}; put what is its own in its own folder"
            )


def _listed(paths: Collection[Path], cwd: Path) -> str:
    names = sorted(str(each.relative_to(cwd) if cwd in each.parents else each) for each in paths)
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return printable(", ".join(names[:_MOST_LISTED])) + more


def admit(
    field: Sequence[Entrant],
    others: Sequence[Seating],
    snapshots: Mapping[Code, Snapshot],
    database: Database,
    tell: Callable[[str], None],
) -> None:
    """Strike out whatever was played with other files than those in the snapshots."""
    entrants = {each.name: each.spec for each in field}
    bots = [spec for seating in others for spec in seating.values() if spec.code]
    extras = {printable(f"--agent {spec.reference}"): spec for spec in bots}
    for name, spec in (entrants | extras).items():
        now, before = fingerprint(spec, snapshots), database.fingerprint(name)
        if before == now:
            continue
        with database.transaction():
            data_files = database.data_files(name)
            if before and not is_unchanged_by_first_release(spec, snapshots, before, data_files):
                database.strike_out(name if name in entrants else None)
                whose = "its" if name in entrants else "all"
                tell(f"{name} has changed, so {whose} pairings are played again")
            database.set_fingerprint(name, now)
