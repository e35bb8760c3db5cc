"""One pairing's progress. Its stints may be played in any order, but count only in their own."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import attrs

from sixgun.engine import Scenario, StrictFault
from sixgun.engine.encounter import Terms

from ..batch import Batch, Played
from ..crew import Crew, Job
from ..hands import Seating
from ..matchups import take_sides
from .bouts import FORFEITS_RUNNING, Bout, Corner, Report, play_stint
from .charter import Charter, Stint
from .entrants import Entrant
from .filenames import file_names
from .ledger import Ledger
from .steward import Steward


@attrs.frozen
class Grounds:
    """What all of a tournament's pairings share."""

    charter: Charter
    scenarios: Sequence[Scenario]
    others: Sequence[Seating]  # For each scenario, the seats that are no entrant's.
    terms: Terms
    ledger: Ledger
    crew: Crew
    steward: Steward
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
        self._proven = not (a.hand.is_code or b.hand.is_code)

    @property
    def is_over(self) -> bool:
        is_set_aside = not self._grounds.steward.may_play(self._names)
        return is_set_aside or (self._next is None and not self._out)

    @property
    def can_start_more(self) -> bool:
        """Code gets one stint until it has shown that it works, so a hang holds up one worker."""
        most = 4 * self._grounds.crew.room if self._proven else 1
        return self._next is not None and len(self._out) < most

    def start_stint(self) -> Job[Report]:
        assert self._next
        stint, self._next = self._next, next(self._stints, None)
        grounds = self._grounds
        scenario, others = grounds.scenarios[stint.scenario], grounds.others[stint.scenario]
        sides = scenario.sides[::-1] if stint.leg else scenario.sides
        rivals = dict(zip(sides, self._entrants, strict=True))
        seating = take_sides(scenario, {side: he.hand for side, he in rivals.items()}, others)
        a, b = (
            Corner(
                side,
                frozenset(name for name, hand in seating.items() if hand is entrant.hand),
                not grounds.ledger.has_replay(entrant.name, self._names, stint.scenario),
            )
            for side, entrant in rivals.items()
        )
        seeds = grounds.charter.seeds(*self._names, stint)
        title = " v ".join(rivals[side].name for side in scenario.sides)
        batch = Batch(scenario, seating, seeds, grounds.terms, title)
        job = grounds.crew.submit(partial(play_stint, (a, b)), batch)
        self._out.append((stint, job))
        return job

    def store_what_is_in(self) -> None:
        ledger = self._grounds.ledger
        if not self._grounds.steward.vouches_for(self._names, ledger):
            return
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
                    self._forfeit_the_rest()
                ledger.set_progress(self._names, self._fights, self._running)
            self._proven = True
            self._grounds.crew.count(self._fights - before)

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

    def _forfeit_the_rest(self) -> None:
        while self._out:
            self._store(self._out.popleft()[0], [])
        while self._next:
            self._store(self._next, [])
            self._next = next(self._stints, None)

    def _write_logs(self, stint: Stint, batch: Batch, played: Played[Report], counted: int) -> None:
        """Each fight has one file name, so one that is played again replaces its own log."""
        if self._grounds.logs:
            (title,) = file_names([batch.title])
            for log in played.logs if played.strict_fault else played.logs[:counted]:
                name = f"{title}-{log.seed}-{'ab'[stint.leg]}.jsonl"
                log.save(self._grounds.logs / name)
