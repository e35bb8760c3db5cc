"""One pairing's progress. Its batches may be played in any order, but count only in their own."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import compress
from pathlib import Path

import attrs

from sixgun.engine import Scenario, StrictFault
from sixgun.engine.terms import Terms

from ..matchups import take_sides
from ..running.batch import Batch, PackedLog
from ..running.scheduler import Job, Scheduler
from ..running.specs import Seating
from .database import Database
from .entrants import Entrant
from .filenames import file_names
from .judging import FORFEITS_RUNNING, BatchReport, EntrantSeats, FightRecord, judge_batch
from .settings import PlannedBatch, TournamentSettings


@attrs.frozen
class TournamentRun:
    """What all of a tournament's pairings share."""

    settings: TournamentSettings
    scenarios: Sequence[Scenario]
    others: Sequence[Seating]  # For each scenario, the seats that are no entrant's.
    terms: Terms
    database: Database
    scheduler: Scheduler
    logs: Path | None


class Pairing:
    def __init__(self, a: Entrant, b: Entrant, run: TournamentRun) -> None:
        self._entrants, self._names, self._run = (a, b), (a.name, b.name), run
        self._fights, *self._forfeits_running = run.database.progress(self._names)
        self._logger = run.scheduler.logger.bind(a=a.name, b=b.name)
        self._plans = run.settings.planned_batches()
        skipped = 0
        while skipped < self._fights:
            skipped += len(next(self._plans).pairs)
        self._next = next(self._plans, None)
        self._in_flight: deque[tuple[PlannedBatch, Job[BatchReport]]] = deque()
        self._is_known_to_work = not (a.spec.code or b.spec.code)

    @property
    def is_over(self) -> bool:
        return self._next is None and not self._in_flight

    @property
    def can_start_more(self) -> bool:
        """Code gets one batch until it has shown that it works, so a hang holds up one worker."""
        most = 4 * self._run.scheduler.capacity if self._is_known_to_work else 1
        return self._next is not None and len(self._in_flight) < most

    def start_batch(self) -> None:
        assert self._next
        plan, self._next = self._next, next(self._plans, None)
        run = self._run
        scenario, others = run.scenarios[plan.scenario], run.others[plan.scenario]
        sides = scenario.sides[::-1] if plan.leg else scenario.sides
        rivals = dict(zip(sides, self._entrants, strict=True))
        seating = take_sides(scenario, {side: he.spec for side, he in rivals.items()}, others)
        a, b = (
            EntrantSeats(
                side,
                entrant.spec,
                frozenset(name for name, spec in seating.items() if spec is entrant.spec),
                not run.database.has_replay(entrant.name, self._names, plan.scenario),
            )
            for side, entrant in rivals.items()
        )
        seeds = run.settings.seeds(*self._names, plan)
        title = " v ".join(rivals[side].name for side in scenario.sides)
        batch = Batch(scenario, seating, seeds, run.terms, title, among_rivals=True)
        job = run.scheduler.submit(partial(judge_batch, (a, b)), batch)
        self._in_flight.append((plan, job))

    def store_finished_batches(self) -> None:
        database = self._run.database
        while self._in_flight and (played := self._in_flight[0][1].played):
            plan, job = self._in_flight.popleft()
            if isinstance(played.outcome, StrictFault):
                self._write_logs(plan, job.batch, played.logs)
                raise played.outcome
            before = self._fights
            records = self._counted_records(played.outcome.records)
            self._write_logs(plan, job.batch, played.logs[: len(records)])
            thrown_out = list(compress(self._names, self._thrown_out))
            with database.transaction():
                self._store(plan, records)
                database.add_stderr(self._names, plan, played.outcome.stderr)
                if thrown_out:
                    self._forfeit_the_rest(plan.scenario)
                following = self._in_flight[0][0] if self._in_flight else self._next
                if following is None or following.scenario != plan.scenario:
                    self._forfeits_running = [0, 0]
                database.set_progress(self._names, self._fights, self._forfeits_running)
            self._is_known_to_work = True
            self._log(plan, records, thrown_out)
            self._run.scheduler.count(self._fights - before)

    def _log(self, plan: PlannedBatch, records: list[FightRecord], thrown_out: list[str]) -> None:
        logger = self._logger.bind(fight=self._run.scenarios[plan.scenario].name, leg=plan.leg)
        for record in records:
            for name, his in zip(self._names, record.entrants, strict=True):
                if his.forfeited:
                    logger.warning("fight_forfeited", entrant=name, seed=record.seed)
        for name in thrown_out:
            logger.warning("scenario_forfeited", entrant=name)
        logger.info("batch_stored", fights=len(records))

    @property
    def _thrown_out(self) -> tuple[bool, bool]:
        a, b = self._forfeits_running
        return a >= FORFEITS_RUNNING, b >= FORFEITS_RUNNING

    def _counted_records(self, records: list[FightRecord]) -> list[FightRecord]:
        """A run of forfeits may have begun in the batch before, which the worker couldn't know."""
        for number, record in enumerate(records, 1):
            for index, his in enumerate(record.entrants):
                self._forfeits_running[index] = (
                    self._forfeits_running[index] + 1 if his.forfeited else 0
                )
            if any(self._thrown_out):
                return records[:number]
        return records

    def _store(self, plan: PlannedBatch, records: list[FightRecord]) -> None:
        rest = attrs.evolve(plan, pairs=plan.pairs[len(records) :])
        seeds = self._run.settings.seeds(*self._names, rest)
        unplayed = [FightRecord.unplayed(seed, self._thrown_out) for seed in seeds]
        self._run.database.add_records(self._names, plan, records + unplayed)
        self._fights += len(plan.pairs)

    def _forfeit_the_rest(self, scenario: int) -> None:
        while self._in_flight and self._in_flight[0][0].scenario == scenario:
            self._store(self._in_flight.popleft()[0], [])
        while self._next and self._next.scenario == scenario:
            self._store(self._next, [])
            self._next = next(self._plans, None)

    def _write_logs(self, plan: PlannedBatch, batch: Batch, logs: list[PackedLog]) -> None:
        """Each fight has one file name, so one that is played again replaces its own log."""
        if self._run.logs:
            (title,) = file_names([batch.title])
            for log in logs:
                name = f"{title}-{log.seed}-{'ab'[plan.leg]}.jsonl"
                log.save(self._run.logs / name)
