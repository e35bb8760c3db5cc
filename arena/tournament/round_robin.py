"""Running a round robin from start to finish, or from wherever it had got to."""

import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path

import attrs
from attrs.validators import instance_of, optional

from sixgun.agents.child.launching import check_confinement
from sixgun.agents.lineup import Casting, assign
from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.plain import plain
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import integer, must_be

from ..arguments import DEFAULT_BULK, PATH, Bulk, BulkArguments, ScenarioLike, dict_like
from ..matchups import take_sides, two_sides, with_fault_limit
from ..running.scheduler import Scheduler
from ..running.specs import AgentSpec, Seating
from .admission import admit, check_files, confine
from .database import InUse, reading
from .editions import CURRENT
from .entrants import Entrant, Entries, enter
from .exports import EXPORTS, write_exports
from .folders import (
    DifferentTournament,
    open_folder,
    open_numbered_folder,
    stored_settings,
    unfinished_folders,
)
from .pairing import Pairing, TournamentRun
from .settings import SEED_BITS, ScenarioDigest, TournamentSettings
from .standings import Tournament, build_standings

DEFAULT_PAIRS = 50
MAX_PAIRS = 1_000_000


@attrs.frozen
class _TournamentArguments(BulkArguments):
    entrants: Entries = attrs.field(
        validator=must_be("a list of agents, or a dict of them by name", instance_of(Iterable))
    )
    pairs: int = attrs.field(converter=plain, validator=integer(1, MAX_PAIRS))
    out: str | Path | None = attrs.field(validator=optional(PATH))
    under: str | Path | None = attrs.field(validator=optional(PATH))
    unconfined: str | Collection[str] = attrs.field(
        validator=must_be('a list of names, or "all"', instance_of(Collection))
    )
    scenarios: ScenarioLike | Sequence[ScenarioLike]
    settings: Mapping[str, object] = attrs.field(validator=dict_like("{'rules.preset': 'wild'}"))
    any_seed: bool


def run_tournament(
    entrants: Entries,
    pairs: int = DEFAULT_PAIRS,
    *,
    scenarios: ScenarioLike | Sequence[ScenarioLike] = (),
    settings: Mapping[str, object] | None = None,
    out: str | Path | None = None,
    under: str | Path | None = None,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
    unconfined: str | Collection[str] = (),
    tell: Callable[[str], None] = lambda news: None,
) -> Tournament:
    """Have each two `entrants` play `pairs` seeds of each scenario from both sides, and rate them.

    An entrant is an agent or "NAME=AGENT", or they are a dict by name. The results are kept in the
    folder `out` or, failing that, in a numbered folder `under` another; the same call then resumes
    the tournament. `tell` is told where, and what is being resumed. Code given by name is confined,
    but for the entrants named in `unconfined`, or "all". `settings` are `open_scenario`'s, for
    every scenario. The other arguments are `compare`'s.

    Raises what `simulate` does, and `InputError` if `out` is in use or holds anything else.
    """
    secret = secrets.randbits(SEED_BITS) if seed is None else seed
    given = _TournamentArguments(
        secret,
        agents,
        terms,
        bulk,
        entrants,
        pairs,
        out,
        under,
        unconfined,
        scenarios,
        settings or {},
        any_seed=seed is None,
    )
    field, extras = confine(enter(entrants), given.agents, unconfined)
    for folder in _left_by_an_earlier_sixgun(given, field):
        try:
            return _run(given, field, extras, folder, tell)
        except (DifferentTournament, InUse) as error:
            tell(f"passing over {error}")
    return _run(given, field, extras, None if out is None else Path(out), tell)


def _left_by_an_earlier_sixgun(given: _TournamentArguments, field: Sequence[Entrant]) -> list[Path]:
    """Numbered folders that may be this tournament's, if its scenarios are read as they were."""
    if given.out is not None or given.under is None:
        return []
    names = {entrant.name for entrant in field}
    return [
        folder
        for folder, stored in unfinished_folders(Path(given.under)).items()
        if stored.edition != CURRENT
        and (set(stored.entrants), stored.pairs) == (names, given.pairs)
    ]


def _run(
    given: _TournamentArguments,
    field: Sequence[Entrant],
    extras: Casting,
    folder: Path | None,
    tell: Callable[[str], None],
) -> Tournament:
    out, under, bulk = given.out, given.under, given.bulk
    stored = None if folder is None else stored_settings(folder)
    edition = stored.edition if stored else CURRENT
    opened, terms = edition.open_all(given.scenarios, given.settings), with_fault_limit(given.terms)
    others = [_others(scenario, field, extras) for scenario in opened]
    everybody = [{entrant.name: entrant.spec for entrant in field}, *others]
    specs = [spec for each in everybody for spec in each.values()]
    if (out or under) and any(spec.live for spec in specs):
        raise InputError("a tournament that is kept takes only agents given by name or file")
    if any(spec.code and spec.code.confined for spec in specs):
        check_confinement()
    fights = given.pairs * len(opened) * len(field) * (len(field) - 1)
    private = _private_paths(specs, out, under, bulk.logs)

    with ExitStack() as stack:
        scheduler = stack.enter_context(Scheduler(bulk, everybody, fights, private=private))
        snapshots = scheduler.snapshots
        check_files(snapshots.values(), tell)
        digests = [
            ScenarioDigest.of(*each, snapshots, edition)
            for each in zip(opened, others, strict=True)
        ]
        wanted = TournamentSettings.of(given.seed, field, digests, given.pairs, terms, edition)
        if folder is None and under is not None:
            folder, database = open_numbered_folder(
                stack, Path(under), wanted, given.any_seed, tell
            )
        else:
            database = open_folder(stack, folder, wanted, given.any_seed)
        settings = database.settings() or wanted
        admit(field, others, snapshots, database, tell)
        if done := database.fights():
            tell(f"resuming in {folder}, which has {done:,} of {fights:,} fights")
        elif folder:
            tell(f"results go to {folder}")
        if edition != CURRENT:
            tell(f"it keeps version {edition.rules_version} of the rules, under which it was begun")
        order = [digests.index(digest) for digest in settings.scenarios]
        opened, others = [opened[each] for each in order], [others[each] for each in order]
        logs = None if bulk.logs is None else Path(bulk.logs)
        scheduler.start_from(done)
        _play_pairings(
            field, TournamentRun(settings, opened, others, terms, database, scheduler, logs)
        )
        tournament = build_standings(settings, database)
        if folder:
            write_exports(folder, tournament, database)
    return tournament


def read_tournament(folder: str | Path) -> Tournament:
    """The `Tournament` in a folder, finished or still running. With none, raises `InputError`."""
    with reading(Path(folder)) as database:
        if settings := database.settings():
            return build_standings(settings, database)
    raise InputError(f"{folder}: there is no tournament here")


def _private_paths(specs: Iterable[AgentSpec], *folders: str | Path | None) -> set[Path]:
    """Results, logs and tactics files. A folder of results may be one that holds bots too."""
    paths = {Path(folder) for folder in folders if folder}
    paths |= {folder / name for folder in paths for name in EXPORTS}
    paths |= {file for spec in specs for file in spec.tactics_files}
    return {path.resolve() for path in paths}


def _others(scenario: Scenario, field: Sequence[Entrant], extras: Casting) -> Seating:
    """The seats that are no entrant's. This also checks that the scenario has room for two."""
    rivals = dict(zip(two_sides(scenario), (field[0].spec, field[1].spec), strict=True))
    seating = take_sides(scenario, rivals, extras)
    return {name: seating[name] for name in assign(scenario, extras)}


def _play_pairings(field: Sequence[Entrant], run: TournamentRun) -> None:
    scheduler = run.scheduler
    waiting = (Pairing(a, b, run) for a, b in combinations(field, 2))
    begun: list[Pairing] = []
    while True:
        while scheduler.in_flight < scheduler.capacity and (
            pairing := _next_to_start(begun, waiting)
        ):
            pairing.start_batch()
        if not scheduler.in_flight:
            return
        scheduler.collect()
        for pairing in begun:
            pairing.store_finished_batches()
        begun = [each for each in begun if not each.is_over]


def _next_to_start(begun: list[Pairing], waiting: Iterator[Pairing]) -> Pairing | None:
    """A pairing with a batch to start: one that has been begun if possible, or else a new one."""
    for pairing in begun:
        if pairing.can_start_more:
            return pairing
    for pairing in waiting:
        if not pairing.is_over:
            begun.append(pairing)
            return pairing
    return None
