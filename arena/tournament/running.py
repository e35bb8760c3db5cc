"""Running a tournament from start to finish, or playing what its folder lacks."""

import os
import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TypeGuard

import attrs
from attrs.validators import in_, instance_of, optional

from sixgun.agents.child.launching import check_confinement
from sixgun.agents.lineup import Casting, assign
from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.plain import plain
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import integer, must_be
from sixgun.engine.words import printable

from ..arguments import DEFAULT_BULK, PATH, Bulk, BulkArguments, ScenarioLike, dict_like
from ..matchups import scenario_list, take_sides, two_sides, with_fault_limit
from ..running.scheduler import Scheduler
from ..running.specs import AgentSpec, Seating
from .admission import check_files, confine, report_load_errors, try_to_start
from .database import InUse, reading
from .editions import CURRENT
from .enrolment import Enrolment
from .entrants import MAX_ENTRANTS, MAX_ROUND_ROBIN, Entrant, Entries, enter
from .exports import EXPORTS, write_exports
from .fingerprints import added_rules_digest
from .flags import flags_to_show
from .folders import (
    DifferentTournament,
    open_folder,
    open_numbered_folder,
    stored_settings,
    unfinished_folders,
)
from .pairing import TournamentRun
from .rounds import Rounds, play_round
from .settings import (
    EARLY_CUTS,
    PAIRINGS,
    ROUND_ROBIN,
    SEED_BITS,
    ScenarioDigest,
    TournamentSettings,
    fights_in,
)
from .standings import Tournament, build_standings

DEFAULT_PAIRS = 50
MAX_PAIRS = 1_000_000


@attrs.frozen
class _TournamentArguments(BulkArguments):
    entrants: Entries = attrs.field(
        validator=must_be(
            "a list of agents, a dict of them by name, or a folder", instance_of((Iterable, Path))
        )
    )
    pairs: int = attrs.field(converter=plain, validator=integer(1, MAX_PAIRS))
    out: str | Path | None = attrs.field(validator=optional(PATH))
    under: str | Path | None = attrs.field(validator=optional(PATH))
    unconfined: str | Collection[str] = attrs.field(
        validator=must_be('a list of names, or "all"', instance_of(Collection))
    )
    scenarios: Sequence[ScenarioLike]
    settings: Mapping[str, object] = attrs.field(validator=dict_like("{'rules.preset': 'wild'}"))
    pairing: str = attrs.field(validator=must_be('"round-robin" or "rating"', in_(PAIRINGS)))
    any_seed: bool

    @property
    def output_paths(self) -> set[Path]:
        """A folder of results may be one that holds bots too."""
        folders = {Path(each).resolve() for each in (self.out, self.under, self.bulk.logs) if each}
        return folders | {folder / name for folder in folders for name in EXPORTS}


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
    pairing: str = ROUND_ROBIN,
    tell: Callable[[str], None] = lambda news: None,
) -> Tournament:
    """Have each two `entrants` play `pairs` seeds of each scenario from both sides, and rate them.

    An entrant is an agent or "NAME=AGENT", or they are a dict by name. A folder stands for all the
    entries in it. With `pairing="rating"` there are `pairs` rounds, each of one seed between
    chosen opponents. The results are kept in the folder `out`, where a later call plays only what
    is missing; or else in a numbered folder `under` another, where the same call resumes them.
    `tell` is told where, and what has changed. Code given by name is confined, but for the
    entrants named in `unconfined`, or "all". `settings` are `open_scenario`'s, for every scenario.
    The other arguments are `compare`'s.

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
        scenario_list(scenarios),
        settings or {},
        pairing,
        any_seed=seed is None,
    )
    most = MAX_ROUND_ROBIN if pairing == ROUND_ROBIN else MAX_ENTRANTS
    files = [*given.scenarios, *given.agents.values()]
    reserved = {Path(each).resolve() for each in files if _is_a_file(each)} | given.output_paths
    entered = enter(entrants, most, reserved, tell)
    field, extras = confine(entered, given.agents, unconfined, given.output_paths)
    for folder in _left_by_an_earlier_sixgun(given, field):
        try:
            return _run(given, field, extras, folder, tell)
        except (DifferentTournament, InUse) as error:
            tell(f"passing over {error}")
    return _run(given, field, extras, None if out is None else Path(out), tell)


def _is_a_file(reference: object) -> TypeGuard[str | Path]:
    return isinstance(reference, str | Path) and os.path.isfile(reference)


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
    extras: Mapping[str, AgentSpec],
    folder: Path | None,
    tell: Callable[[str], None],
) -> Tournament:
    under, bulk = given.under, given.bulk
    stored = None if folder is None else stored_settings(folder)
    edition = stored.edition if stored else CURRENT
    opened, terms = edition.open_all(given.scenarios, given.settings), with_fault_limit(given.terms)
    others = [_others(scenario, field, extras) for scenario in opened]
    everybody = [{entrant.name: entrant.spec for entrant in field}, *others]
    specs = [spec for each in everybody for spec in each.values()]
    if (given.out or under) and any(spec.live for spec in specs):
        raise InputError("a tournament that is kept takes only agents given by name or file")
    if any(spec.code and spec.code.confined for spec in specs):
        check_confinement()
    fights = fights_in(given.pairing, len(field), given.pairs, len(opened))
    private = given.output_paths | _private_paths(field, specs)

    with ExitStack() as stack:
        scheduler = stack.enter_context(Scheduler(bulk, everybody, fights, private=private))
        field = check_files(field, scheduler.snapshots)
        digests = [
            ScenarioDigest.of(*each, scheduler.snapshots, edition)
            for each in zip(opened, others, strict=True)
        ]
        wanted = TournamentSettings(
            seed=given.seed,
            entrants={each.name: printable(each.spec.reference) for each in field},
            scenarios=digests,
            pairs=given.pairs,
            deadline=terms.deadline_for(is_person=False),
            max_faults=terms.max_faults,
            rules_version=edition.rules_version,
            added_rules=added_rules_digest(),
            pairing=given.pairing,
            early_cuts=EARLY_CUTS,
            flags=flags_to_show(given.scenarios, given.settings, extras, given.terms),
        )
        if folder is None and under is not None:
            folder, database = open_numbered_folder(
                stack, Path(under), wanted, given.any_seed, tell
            )
        else:
            database = open_folder(stack, folder, wanted, given.any_seed)
        settings = (database.settings() or wanted).grown_into(wanted)
        order = [digests.index(digest) for digest in settings.scenarios]
        opened, others = [opened[each] for each in order], [others[each] for each in order]
        enrolment = Enrolment(field, others, scheduler.snapshots, database)
        field = try_to_start(field, extras.values(), opened[0], scheduler)
        report_load_errors(field, terms.strict, tell)
        settings = settings.with_unloaded(each.name for each in field if each.load_error)
        if spared := fights - settings.fights:
            scheduler.skip(spared)
        logs = None if bulk.logs is None else Path(bulk.logs)
        run = TournamentRun(
            settings, enrolment.versions, opened, others, terms, database, scheduler, logs
        )
        _play(field, enrolment, run, folder, tell)
        tournament = build_standings(settings, database)
        if folder:
            bots = {it.name: scheduler.snapshots[it.spec.code] for it in field if it.spec.code}
            write_exports(folder, tournament, run, bots, tell)
    return tournament


def _play(
    field: Sequence[Entrant],
    enrolment: Enrolment,
    run: TournamentRun,
    folder: Path | None,
    tell: Callable[[str], None],
) -> None:
    database, settings, rounds = run.database, run.settings, Rounds(field, run)
    with database.transaction():
        database.set_settings(settings)
        news = enrolment.enrol(field)
        database.execute("DELETE FROM fights")
        pairings, done = rounds.draw()
    for each in news:
        tell(each)
    if done and any(map(enrolment.has_played, settings.entrants)):
        # Who meets in the later rounds is not known yet, and some of those may be stored too.
        known = "" if settings.pairing == ROUND_ROBIN or not pairings else "at least "
        tell(f"resuming in {folder}, which has {known}{done:,} of {settings.fights:,} fights")
    elif folder:
        tell(f"results go to {folder}")
    if settings.edition != CURRENT:
        tell(f"it keeps version {settings.rules_version} of the rules, under which it was begun")
    run.scheduler.skip(done)
    while pairings:
        play_round(pairings, run.scheduler)
        with database.transaction():
            pairings, done = rounds.draw()
        if done:
            run.scheduler.skip(done)


def read_tournament(folder: str | Path) -> Tournament:
    """The `Tournament` in a folder, finished or still running. With none, raises `InputError`."""
    with reading(Path(folder)) as database:
        if settings := database.settings():
            with database.upgraded() as upgraded:
                return build_standings(settings, upgraded)
    raise InputError(f"{folder}: there is no tournament here")


def _private_paths(field: Sequence[Entrant], specs: Iterable[AgentSpec]) -> set[Path]:
    """An entry works in its own folder, so ours must be named too."""
    paths = {file.resolve() for spec in specs for file in spec.tactics_files}
    # Kept from its own entrant too, a manifest can be reworded without making it a new version.
    paths |= {each.manifest for each in field if each.manifest}
    folders = {each.found_in for each in field if each.found_in}
    return paths | folders | ({Path.cwd()} if folders else set())


def _others(scenario: Scenario, field: Sequence[Entrant], extras: Casting) -> Seating:
    """The seats that are no entrant's. This also checks that the scenario has room for two."""
    rivals = dict(zip(two_sides(scenario), (field[0].spec, field[1].spec), strict=True))
    seating = take_sides(scenario, rivals, extras)
    return {name: seating[name] for name in assign(scenario, extras)}
