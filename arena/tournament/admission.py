"""Before any fight: who is confined, what each bot is given, and who can't be loaded."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from pathlib import Path

import attrs

from sixgun.agents.bot_files.own_files import MAX_BYTES, MAX_FILES, is_own_folder
from sixgun.agents.bot_files.snapshot import GIVE_IT_A_FOLDER, check_room
from sixgun.agents.child.agent import ChildAgent
from sixgun.agents.lineup import Casting
from sixgun.engine import InputError, Scenario, StrictFault
from sixgun.engine.terms import DEFAULT_TERMS
from sixgun.engine.words import find, fold, printable, unknown

from ..running.batch import Batch, Session
from ..running.scheduler import Scheduler
from ..running.specs import AgentSpec, Code, resolve_agent
from .entrants import Entrant
from .fingerprints import Snapshots

EVERYBODY = "all"
_MOST_LISTED = 5
_STDERR_KEPT = 4000
_EXCEPTION = re.compile(r"^[\w.]*(?:Error|Exception): .*", re.MULTILINE)


def confine(
    field: list[Entrant],
    agents: Casting,
    unconfined: str | Collection[str],
    outputs: Collection[Path],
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
    field = [it if it.name in lifted else _confine_tactics(it, field, outputs) for it in field]
    return field, {who: confined(spec, spec.reference) for who, spec in extras.items()}


def _confine_tactics(
    entrant: Entrant, field: Sequence[Entrant], outputs: Collection[Path]
) -> Entrant:
    """A tactics file that was named is held to its own folder, as one in a folder of entries is."""
    spec = entrant.spec
    if entrant.found_in or not (spec.tactics_files and spec.reference.lower().endswith(".toml")):
        return entrant
    from .submissions import check_fallbacks  # The reader of tactics is slow to import.

    file, folder = spec.tactics_files[0], spec.tactics_files[0].parent.resolve()
    others = {*outputs, *(path for each in field for path in _main_files(each))} - {file.resolve()}
    try:
        check_fallbacks(
            file, folder if is_own_folder(folder, Path.cwd(), others) else file.resolve()
        )
    except InputError as error:
        unloaded = AgentSpec(spec.reference, tactics_files=(file,))
        return attrs.evolve(entrant, spec=unloaded, load_error=str(error))
    return entrant


def _main_files(entrant: Entrant) -> Sequence[Path]:
    if entrant.found_in:
        return [entrant.found_in]
    if entrant.spec.code:
        return entrant.spec.code.source.entries
    return [each.resolve() for each in entrant.spec.tactics_files[:1]]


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


def check_files(field: Sequence[Entrant], snapshots: Snapshots) -> list[Entrant]:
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
    return [
        attrs.evolve(each, load_error=too_big[each.spec.code])
        if each.spec.code in too_big
        else each
        for each in field
    ]


def try_to_start(
    field: Sequence[Entrant], extras: Iterable[AgentSpec], scenario: Scenario, scheduler: Scheduler
) -> list[Entrant]:
    """The same entrants, but that one whose code doesn't start can't be loaded.

    Each is tried where it would play, and in every run, as it would be in a fresh tournament.
    """
    extras = [each for each in extras if each.code in scheduler.snapshots]
    bots = [*extras, *(each.spec for each in field if each.spec.code and not each.load_error)]
    trials = (
        Batch(scenario, {"": bot}, (), DEFAULT_TERMS, bot.reference, among_rivals=True)
        for bot in bots
    )
    errors = dict(zip(bots, scheduler.run_all(_why_it_does_not_start, trials), strict=True))
    for bot in extras:
        if errors[bot]:
            raise InputError(
                f"{bot.reference}, seated with --agent, can't be loaded: {errors[bot]}"
            )
    return [
        attrs.evolve(each, load_error=str(errors[each.spec])) if errors.get(each.spec) else each
        for each in field
    ]


def _why_it_does_not_start(trial: Session) -> str | None:
    (bot,), printed = trial.batch.seating.values(), bytearray()
    assert bot.code
    snapshot = attrs.evolve(trial.batch.snapshots[bot.code], source=bot.code.source)

    def keep_the_end(more: bytes) -> None:
        printed[:] = (printed + more)[-_STDERR_KEPT:]

    with closing(ChildAgent(bot.reference, lambda: snapshot, keep_the_end)) as agent:
        error = agent.start()
    if error is None:
        return None
    check_room()
    reason, stderr = error.detail, printed.decode(errors="backslashreplace").strip()
    if stderr.rpartition("\n")[2] not in reason:
        reason += f"\n{stderr}"
    if snapshot.needs_a_folder([reason]):
        reason += f"\n{GIVE_IT_A_FOLDER}"
    return reason


def report_load_errors(field: Sequence[Entrant], strict: bool, tell: Callable[[str], None]) -> None:
    for each in field:
        if each.load_error and strict:
            raise StrictFault(f"{each.name} can't be loaded: {each.load_error}")
        if each.load_error:
            tell(f"{each.name} can't be loaded, and is left out: {_in_one_line(each.load_error)}")


def _in_one_line(reason: str) -> str:
    """A syntax error or a traceback says what is wrong only after it has said where."""
    first, _, rest = reason.partition("\n")
    errors = [each for each in _EXCEPTION.findall(rest) if each not in first]
    line = ": ".join([first, *errors[-1:]])
    return f"{line}. {GIVE_IT_A_FOLDER}" if rest.endswith(GIVE_IT_A_FOLDER) else line


def _listed(paths: Collection[Path], cwd: Path) -> str:
    names = sorted(str(each.relative_to(cwd) if cwd in each.parents else each) for each in paths)
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return printable(", ".join(names[:_MOST_LISTED])) + more
