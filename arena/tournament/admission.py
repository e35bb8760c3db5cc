"""Before any fight: who is confined, what each bot is given, and who can't be loaded."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import closing, nullcontext
from pathlib import Path

import attrs

from sixgun.agents.bot_files.own_files import MAX_BYTES, MAX_FILES
from sixgun.agents.child.agent import ChildAgent
from sixgun.agents.lineup import Casting
from sixgun.engine import InputError, StrictFault
from sixgun.engine.words import find, fold, printable, unknown

from ..running.specs import AgentSpec, Code, resolve_agent
from .entrants import Entrant
from .fingerprints import Snapshots

EVERYBODY = "all"
_MOST_LISTED = 5
_STDERR_KEPT = 4000
_EXCEPTION = re.compile(r"^[\w.]*(?:Error|Exception): .*", re.MULTILINE)


def confine(
    field: list[Entrant], agents: Casting, unconfined: str | Collection[str]
) -> tuple[list[Entrant], dict[str, AgentSpec]]:
    """The entrants and the agents of the other seats, all confined but for the `unconfined`."""
    typed = [unconfined] if isinstance(unconfined, str) else list(map(str, unconfined))
    extras = {who: resolve_agent(agent) for who, agent in agents.items()}
    names = [each.name for each in field] + [spec.reference for spec in extras.values()]
    lifted = {name for each in typed for name in _meant(each, names)}

    def confined(spec: AgentSpec, name: str) -> AgentSpec:
        if spec.code is None or name in lifted:
            return spec
        return attrs.evolve(spec, code=attrs.evolve(spec.code, confined=True))

    field = [attrs.evolve(each, spec=confined(each.spec, each.name)) for each in field]
    return field, {who: confined(spec, spec.reference) for who, spec in extras.items()}


def _meant(typed: str, names: Sequence[str]) -> Sequence[str]:
    """Trusting Alice is no reason to trust a stranger who calls himself alice."""
    if fold(typed) == EVERYBODY:
        return names
    if typed in names:
        return [typed]
    alike = sorted({name for name in names if find(typed, [name])})
    if not alike:
        raise InputError(f"--unconfined: {unknown('entrant', typed, [*names, EVERYBODY])}")
    if len(alike) > 1:
        raise InputError(f"--unconfined: spell it exactly, as one of {', '.join(alike)}")
    return alike


def check_files(
    field: Sequence[Entrant], snapshots: Snapshots, tell: Callable[[str], None]
) -> list[Entrant]:
    """The same entrants, but that one with too many files can't be loaded."""
    entered = {each.spec.code for each in field}
    too_big: dict[Code | None, str] = {}
    for code, snapshot in snapshots.items():
        reference, own, cwd = snapshot.source.reference, snapshot.own, snapshot.source.cwd
        if own.too_big:
            too_big[code] = (
                f"{reference}: {_listed(own.too_big, cwd)} takes it over an entrant's limit of "
                f"{MAX_FILES:,} files and {MAX_BYTES // 10**6} MB"
            )
            if code not in entered:
                raise InputError(too_big[code])
        if snapshot.confined and own.borrowed:
            tell(f"{reference} has no folder to itself, and is given {_listed(own.borrowed, cwd)}")
        if snapshot.confined and own.withheld:
            names = _listed(own.withheld, cwd)
            tell(
                f"{reference} names but is not given {names}; put what is its own in its own folder"
            )
    return [
        attrs.evolve(each, load_error=too_big[each.spec.code])
        if each.spec.code in too_big
        else each
        for each in field
    ]


def try_to_start(entrant: Entrant, snapshots: Snapshots) -> Entrant:
    """So that an entry which hangs as it starts is not waited for in every pairing."""
    if entrant.load_error or not (entrant.found_in and entrant.spec.code):
        return entrant
    snapshot, printed = snapshots[entrant.spec.code], bytearray()

    def keep_the_end(more: bytes) -> None:
        printed[:] = (printed + more)[-_STDERR_KEPT:]

    with closing(ChildAgent(entrant.name, lambda: nullcontext(snapshot), keep_the_end)) as agent:
        error = agent.start()
    if error is None:
        return entrant
    stderr = printed.decode(errors="backslashreplace").strip()
    is_told = stderr.rpartition("\n")[2] in error.detail
    return attrs.evolve(entrant, load_error=error.detail + f"\n{stderr}" * (not is_told))


def report_load_errors(field: Sequence[Entrant], strict: bool, tell: Callable[[str], None]) -> None:
    for each in field:
        if each.load_error and strict:
            raise StrictFault(f"{each.name} can't be loaded: {each.load_error}")
        if each.load_error:
            tell(f"{each.name} can't be loaded, and forfeits: {_in_one_line(each.load_error)}")


def _in_one_line(reason: str) -> str:
    """A syntax error or a traceback says what is wrong only after it has said where."""
    first, _, rest = reason.partition("\n")
    errors = [each for each in _EXCEPTION.findall(rest) if each not in first]
    return ": ".join([first, *errors[-1:]])


def _listed(paths: Collection[Path], cwd: Path) -> str:
    names = sorted(str(each.relative_to(cwd) if cwd in each.parents else each) for each in paths)
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return printable(", ".join(names[:_MOST_LISTED])) + more
