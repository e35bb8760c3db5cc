"""One pairing's progress. Its batches can finish in any order, and are counted in batch order.

What counts is worked out from the stored fights each time, forfeits and all. So it depends on the
fights that are asked for now, and not on the runs that played them.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress
from pathlib import Path

import attrs

from sixgun.engine import Scenario, StrictFault
from sixgun.engine.terms import Terms

from ..matchups import score_by_forfeit, take_sides
from ..running.batch import Batch, PackedLog
from ..running.scheduler import Job, Scheduler
from ..running.specs import Seating
from .database import Database
from .entrants import Entrant
from .filenames import file_names
from .fingerprints import Version
from .judging import (
    FORFEITS_RUNNING,
    BatchOrder,
    BatchReport,
    EntrantSeats,
    judge_batch,
    may_remember,
)
from .ledger import LOGGED_PAIRS, Ledger, StoredFight
from .settings import PlannedBatch, TournamentSettings


@attrs.frozen
class TournamentRun:
    """What all of a tournament's pairings share."""

    settings: TournamentSettings
    versions: Mapping[str, Version]  # By entrant.
    scenarios: Sequence[Scenario]
    others: Sequence[Seating]  # For each scenario, the seats that are no entrant's.
    terms: Terms
    database: Database
    scheduler: Scheduler
    logs: Path | None


@attrs.frozen
class _Started:
    plan: PlannedBatch
    missing: PlannedBatch
    job: Job[BatchReport]


class Pairing:
    """Making one counts what is stored of it, so that is done in a transaction."""

    def __init__(
        self, a: Entrant, b: Entrant, pairs: range, run: TournamentRun, keeps_logs: bool = True
    ) -> None:
        self._entrants, self._names, self._run = (a, b), (a.name, b.name), run
        self._versions = run.versions[a.name], run.versions[b.name]
        self._ledger = Ledger(run.database, *self._versions)
        self._keeps_logs = keeps_logs
        self._plans = run.settings.planned_batches(pairs)
        self._waiting: deque[PlannedBatch] = deque()  # Drawn from the plans, and not yet counted.
        self._in_flight: dict[PlannedBatch, _Started] = {}
        self._scenario, self._forfeits_running = -1, [0, 0]
        self._is_known_to_work = not (a.spec.code or b.spec.code)
        self._fights = 2 * len(pairs) * len(run.scenarios)
        self._settled = self._ledger.size(pairs)  # Stored, or forfeited unplayed.
        self.points_for_a = 0.0
        self._count_stored()

    @property
    def is_over(self) -> bool:
        return not self._waiting

    @property
    def fights_done(self) -> int:
        return self._fights if self.is_over else min(self._settled, self._fights - 1)

    def start_batch(self) -> bool:
        """Whether there was one to start."""
        # Code gets one batch until it has shown that it works, so a hang holds up one worker.
        most = 4 * self._run.scheduler.capacity if self._is_known_to_work else 1
        place = 0
        while len(self._in_flight) < most and (plan := self._planned(place)):
            if plan not in self._in_flight:
                stored = len(self._ledger.played(plan))
                if stored < len(plan.pairs):
                    self._start(plan, attrs.evolve(plan, pairs=plan.pairs[stored:]))
                    return True
            place += 1
        return False

    def store_finished_batches(self) -> None:
        while self._waiting and (started := self._in_flight.get(self._waiting[0])):
            if not (played := started.job.played):
                return
            del self._in_flight[started.plan]
            self._write_logs(started, played.logs)
            if isinstance(played.outcome, StrictFault):
                raise played.outcome
            before = self.fights_done
            self._settled += len(played.outcome.records)
            with self._run.database.transaction():
                self._ledger.store(started.missing, played.outcome)
                thrown_out = self._count_stored()
            self._is_known_to_work = True
            self._log(started.plan, played.outcome, thrown_out)
            self._run.scheduler.count(self.fights_done - before)

    def _planned(self, place: int) -> PlannedBatch | None:
        if place == len(self._waiting) and (plan := next(self._plans, None)):
            self._waiting.append(plan)
        return self._waiting[place] if place < len(self._waiting) else None

    def _count_stored(self) -> set[str]:
        """Count batches until one has fights still to be played. Returns who was thrown out."""
        thrown_out: set[str] = set()
        while plan := self._planned(0):
            if plan.scenario != self._scenario:
                self._scenario, self._forfeits_running = plan.scenario, [0, 0]
            fights, running = self._as_they_count(plan)
            if len(fights) < len(plan.pairs):
                break
            self._ledger.count(fights)
            self._forfeits_running = running
            self._settled += sum(each.rounds is None for each in fights)
            self.points_for_a += sum(each.a_score for each in fights)
            self._in_flight.pop(self._waiting.popleft(), None)
            thrown_out.update(compress(self._names, _are_out(running)))
        return thrown_out

    def _as_they_count(self, plan: PlannedBatch) -> tuple[list[StoredFight], list[int]]:
        """The batch's fights as far as they are known, and the forfeits running after them."""
        fights, running = [], self._forfeits_running
        for fight in self._ledger.played(plan):
            if any(_are_out(running)):
                break
            fights.append(fight)
            forfeits = (fight.a_forfeited, fight.b_forfeited)
            running = [run + 1 if did else 0 for run, did in zip(running, forfeits, strict=True)]
        if any(out := _are_out(running)):
            rest, score = plan.pairs[len(fights) :], score_by_forfeit(*out)
            seeds = self._run.settings.seeds(*self._versions, plan.scenario, rest)
            fights += [
                StoredFight(plan.scenario, pair, plan.leg, seed, None, score, *out)
                for pair, seed in zip(rest, seeds, strict=True)
            ]
        return fights, running

    def _start(self, plan: PlannedBatch, missing: PlannedBatch) -> None:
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
            )
            for side, entrant in rivals.items()
        )
        pairs = plan.pairs if may_remember(seating) else missing.pairs
        seeds = run.settings.seeds(*self._versions, plan.scenario, pairs)
        logged = seeds[: max(LOGGED_PAIRS - pairs.start, 0)]
        order = BatchOrder(
            (a, b),
            warm_ups=len(pairs) - len(missing.pairs),
            logged_seeds=frozenset(logged if self._keeps_logs else ()),
            unlogged_scores=self._ledger.unlogged_scores(plan) if self._keeps_logs else frozenset(),
        )
        title = " v ".join(rivals[side].name for side in scenario.sides)
        batch = Batch(scenario, seating, seeds, run.terms, title, among_rivals=True)
        job = run.scheduler.submit(partial(judge_batch, order), batch)
        self._in_flight[plan] = _Started(plan, missing, job)

    def _log(self, plan: PlannedBatch, report: BatchReport, thrown_out: set[str]) -> None:
        logger = self._run.scheduler.logger.bind(
            a=self._names[0],
            b=self._names[1],
            fight=self._run.scenarios[plan.scenario].name,
            leg=plan.leg,
        )
        for record in report.records:
            for name, his in zip(self._names, record.entrants, strict=True):
                if his.forfeited:
                    logger.warning("fight_forfeited", entrant=name, seed=record.seed)
        for name in sorted(thrown_out):
            logger.warning("scenario_forfeited", entrant=name)
        logger.info("batch_stored", fights=len(report.records))

    def _write_logs(self, started: _Started, logs: list[PackedLog]) -> None:
        """Each fight has one file name, so one that is played again replaces its own log."""
        if self._run.logs:
            (title,) = file_names([started.job.batch.title])
            for log in logs:
                log.save(self._run.logs / f"{title}-{log.seed}-{'ab'[started.plan.leg]}.jsonl")


def _are_out(forfeits_running: Sequence[int]) -> tuple[bool, bool]:
    a, b = forfeits_running
    return a >= FORFEITS_RUNNING, b >= FORFEITS_RUNNING
