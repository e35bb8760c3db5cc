"""One pairing's progress. Its stints may be played in any order, but count only in their own."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import attrs

from sixgun.engine import Scenario, StrictFault
from sixgun.engine.encounter import Terms

from ..batch import Batch, Played
from ..matchups import take_sides
from ..scheduler import Job, Scheduler
from ..specs import Seating
from .bouts import FORFEITS_RUNNING, Bout, Corner, Report, play_stint
from .charter import Charter, Stint
from .entrants import Entrant
from .filenames import file_names
from .ledger import Ledger


@attrs.frozen
class Grounds:
    """What all of a tournament's pairings share."""

    charter: Charter
    scenarios: Sequence[Scenario]
    others: Sequence[Seating]  # For each scenario, the seats that are no entrant's.
    terms: Terms
    ledger: Ledger
    scheduler: Scheduler
    logs: Path | None


class Pairing:
    def __init__(self, a: Entrant, b: Entrant, grounds: Grounds) -> None:
        self._entrants, self._names, self._grounds = (a, b), (a.name, b.name), grounds
        self._fights, *self._running = grounds.ledger.progress(self._names)
        self._stints = grounds.charter.stints()
        skipped = 0
        while skipped < self._fights:
            skipped += len(next(self._stints).pairs)
        self._next = next(self._stints, None)
        self._out: deque[tuple[Stint, Job[Report]]] = deque()
        self._proven = not (a.spec.code or b.spec.code)

    @property
    def is_over(self) -> bool:
        return self._next is None and not self._out

    @property
    def can_start_more(self) -> bool:
        """Code gets one stint until it has shown that it works, so a hang holds up one worker."""
        most = 4 * self._grounds.scheduler.room if self._proven else 1
        return self._next is not None and len(self._out) < most

    def start_stint(self) -> Job[Report]:
        assert self._next
        stint, self._next = self._next, next(self._stints, None)
        grounds = self._grounds
        scenario, others = grounds.scenarios[stint.scenario], grounds.others[stint.scenario]
        sides = scenario.sides[::-1] if stint.leg else scenario.sides
        rivals = dict(zip(sides, self._entrants, strict=True))
        seating = take_sides(scenario, {side: he.spec for side, he in rivals.items()}, others)
        a, b = (
            Corner(
                side,
                entrant.spec,
                frozenset(name for name, spec in seating.items() if spec is entrant.spec),
                not grounds.ledger.has_replay(entrant.name, self._names, stint.scenario),
            )
            for side, entrant in rivals.items()
        )
        seeds = grounds.charter.seeds(*self._names, stint)
        title = " v ".join(rivals[side].name for side in scenario.sides)
        batch = Batch(scenario, seating, seeds, grounds.terms, title, among_rivals=True)
        job = grounds.scheduler.submit(partial(play_stint, (a, b)), batch)
        self._out.append((stint, job))
        return job

    def store_what_is_in(self) -> None:
        ledger = self._grounds.ledger
        while self._out and (played := self._out[0][1].played):
            stint, job = self._out.popleft()
            before = self._fights
            bouts = self._that_count(played.value.bouts)
            self._write_logs(stint, job.batch, played, len(bouts))
            if played.strict_fault:
                raise StrictFault(played.strict_fault)
            with ledger.transaction():
                self._store(stint, bouts)
                ledger.add_stderr(self._names, stint, played.value.stderr)
                if any(self._thrown_out):
                    self._forfeit_the_rest(stint.scenario)
                following = self._out[0][0] if self._out else self._next
                if following is None or following.scenario != stint.scenario:
                    self._running = [0, 0]
                ledger.set_progress(self._names, self._fights, self._running)
            self._proven = True
            self._grounds.scheduler.count(self._fights - before)

    @property
    def _thrown_out(self) -> tuple[bool, bool]:
        a, b = self._running
        return a >= FORFEITS_RUNNING, b >= FORFEITS_RUNNING

    def _that_count(self, bouts: list[Bout]) -> list[Bout]:
        """A run of forfeits may have begun in the stint before, which the worker couldn't know."""
        for number, bout in enumerate(bouts, 1):
            for index, showing in enumerate(bout.showings):
                self._running[index] = self._running[index] + 1 if showing.forfeited else 0
            if any(self._thrown_out):
                return bouts[:number]
        return bouts

    def _store(self, stint: Stint, bouts: list[Bout]) -> None:
        rest = attrs.evolve(stint, pairs=stint.pairs[len(bouts) :])
        seeds = self._grounds.charter.seeds(*self._names, rest)
        unplayed = [Bout.unplayed(seed, self._thrown_out) for seed in seeds]
        self._grounds.ledger.add_bouts(self._names, stint, bouts + unplayed)
        self._fights += len(stint.pairs)

    def _forfeit_the_rest(self, scenario: int) -> None:
        while self._out and self._out[0][0].scenario == scenario:
            self._store(self._out.popleft()[0], [])
        while self._next and self._next.scenario == scenario:
            self._store(self._next, [])
            self._next = next(self._stints, None)

    def _write_logs(self, stint: Stint, batch: Batch, played: Played[Report], counted: int) -> None:
        """Each fight has one file name, so one that is played again replaces its own log."""
        if self._grounds.logs:
            (title,) = file_names([batch.title])
            for log in played.logs if played.strict_fault else played.logs[:counted]:
                name = f"{title}-{log.seed}-{'ab'[stint.leg]}.jsonl"
                log.save(self._grounds.logs / name)
