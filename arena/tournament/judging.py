"""Playing a batch in a worker: who won each fight, who forfeited it, and the evidence."""

from collections.abc import Mapping

import attrs

from sixgun.engine import Result
from sixgun.engine.events import Decided, Event, Fault

from ..matchups import other_faults, score_by_forfeit, score_for
from ..running.batch import PackedLog, Session
from ..running.specs import AgentSpec, Seating

FORFEITS_RUNNING = 2  # After which an entrant forfeits the rest of that pairing's scenario.
_FAULTS_KEPT = 5  # For each entrant and batch.
_STDERR_KEPT = 8_000  # Bytes from the start of a batch, and as many from its end.


@attrs.frozen
class EntrantSeats:
    """An entrant's place in a batch."""

    side: str
    spec: AgentSpec
    seats: frozenset[str]


@attrs.frozen
class BatchOrder:
    """What a worker is to do with a batch."""

    places: tuple[EntrantSeats, EntrantSeats]
    # So many of its first fights are stored already. They are played only so that a bot which
    # remembers things comes to the rest as it would in an unbroken batch.
    warm_ups: int
    logged_seeds: frozenset[int]
    unlogged_scores: frozenset[float]  # The first entrant's. A log is wanted of the first of each.


@attrs.frozen
class EntrantRecord:
    """How one entrant did in one fight."""

    score: float
    forfeited: bool = False
    faults: int = 0
    details: tuple[Fault, ...] = ()


@attrs.frozen
class FightRecord:
    seed: int
    rounds: int
    entrants: tuple[EntrantRecord, EntrantRecord]
    other_faults: Mapping[str, int] = attrs.Factory(dict)  # By agent, of seats that are neither's.
    log: PackedLog | None = None


@attrs.frozen
class BatchReport:
    records: list[FightRecord]  # They stop short if an entrant is out.
    stderr: tuple[str, str]


class _EntrantTally:
    """One entrant's faults, forfeits and standard error, through a batch."""

    def __init__(self, place: EntrantSeats, max_faults: int) -> None:
        self.place, self._max_faults = place, max_faults
        self.forfeits_running = 0
        self.silent = False  # In the last fight he was asked, and never gave an answer.
        self._unanswered = 0  # Requests running, from fight to fight.
        self._faults: list[Fault] = []
        self._faults_left_to_keep = _FAULTS_KEPT
        self._head, self._tail, self._written = b"", b"", 0

    def add_stderr(self, data: bytes) -> None:
        room = _STDERR_KEPT - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-_STDERR_KEPT:]
        self._written += len(data)

    def end_warm_up(self) -> None:
        self._head, self._tail, self._written = b"", b"", 0
        self.forfeits_running = 0

    def stderr(self) -> str:
        lost = self._written - len(self._head) - len(self._tail)
        gap = f"\n[{lost:,} bytes left out]\n".encode() if lost else b""
        return (self._head + gap + self._tail).decode(errors="backslashreplace")

    def forfeits(self, result: Result, events: list[Event]) -> bool:
        """He lost with a seat that surrendered for its faults, or he has stopped answering."""
        seats = self.place.seats
        self._faults, answered, faulted = [], False, False
        for event in events if result.faults or self._unanswered else ():
            if isinstance(event, Fault) and event.actor in seats:
                self._faults.append(event)
                faulted = True
            elif isinstance(event, Decided) and event.actor in seats:
                self._unanswered = self._unanswered + 1 if faulted else 0
                answered, faulted = answered or not faulted, False
        self.silent = bool(self._faults) and not answered
        worst = max(result.combatants[name].faults for name in seats)
        gave_up = worst >= self._max_faults and score_for(self.place.side, result) == 0
        return gave_up or (self.silent and self._unanswered >= self._max_faults)

    def record(self, result: Result, score: float, forfeited: bool) -> EntrantRecord:
        self.forfeits_running = self.forfeits_running + 1 if forfeited else 0
        faults = sum([result.combatants[name].faults for name in self.place.seats])
        details = tuple(self._faults[: self._faults_left_to_keep])
        self._faults_left_to_keep -= len(details)
        return EntrantRecord(score, forfeited, faults, details)


def judge_batch(order: BatchOrder, session: Session) -> BatchReport:
    batch = session.batch
    assert batch.terms.max_faults
    a, b = tallies = [_EntrantTally(place, batch.terms.max_faults) for place in order.places]
    # Other fights are quicker unwatched, and the few whose logs are wanted can be played again.
    is_watched = batch.keep_logs or may_remember(batch.seating)
    unlogged_scores, records = set(order.unlogged_scores), []
    with session.seated({each.place.spec: each.add_stderr for each in tallies}):
        for seed in batch.seeds[: order.warm_ups]:
            events: list[Event] = []
            _judge(a, b, session.fight(seed, events), events, batch.seating)
            session.logs.clear()
            for each in tallies:
                each.end_warm_up()
        for seed in batch.seeds[order.warm_ups :]:
            events, is_logged = [], seed in order.logged_seeds
            result = session.fight(seed, events if is_watched or is_logged else None)
            record = _judge(a, b, result, events, batch.seating)
            if is_logged or record.entrants[0].score in unlogged_scores:
                if not events:
                    session.fight(seed, events)
                record = attrs.evolve(record, log=PackedLog.of(seed, events))
                unlogged_scores.discard(record.entrants[0].score)
            records.append(record)
            if max(a.forfeits_running, b.forfeits_running) >= FORFEITS_RUNNING:
                break
    return BatchReport(records, (a.stderr(), b.stderr()))


def may_remember(seating: Seating) -> bool:
    """Built-in agents and tactics files begin each fight afresh, and never fault."""
    return any(spec.code or spec.live for spec in seating.values())


def _judge(
    a: _EntrantTally, b: _EntrantTally, result: Result, events: list[Event], seating: Seating
) -> FightRecord:
    by_a, by_b = a.forfeits(result, events), b.forfeits(result, events)
    if by_a or by_b:
        by_a, by_b = by_a or a.silent, by_b or b.silent  # Nobody wins by being the last to die.
        score = score_by_forfeit(by_a, by_b)
    else:
        score = score_for(a.place.side, result)
    entrants = (a.record(result, score, by_a), b.record(result, 1 - score, by_b))
    others = other_faults(result, seating, a.place.seats | b.place.seats)
    return FightRecord(result.seed, result.rounds, entrants, others)
