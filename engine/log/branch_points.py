"""The points in a log from which its fight can be played on."""

from bisect import bisect_left, bisect_right

from ..branching import BranchPoint, PlayedStep
from ..errors import InputError
from ..events import Decided, EncounterEnded, EncounterStarted, Fault
from .reader import Log
from .rerun import answers_in, restage, retrace

_NOT_OF_THE_RULES = (EncounterStarted, Decided, Fault, EncounterEnded)


class BranchPoints:
    """A log that verifies has one before each line, from its first decision on."""

    def __init__(self, log: Log) -> None:
        self._log = log
        encounter = restage(log)
        self.scenario = encounter.scenario
        self._events = [it.seq for it in log.lines if not isinstance(it.event, _NOT_OF_THE_RULES)]
        decisions = [it.seq for it in log.lines if isinstance(it.event, Decided)]
        self._course: list[PlayedStep] = []
        self._ends: list[int] = []  # The `seq` of each step's last answer.
        self._starts: set[int] = set()
        answered = 0
        for step in retrace(encounter, answers_in(log.events)):
            faults = [answer.fault for answer in step.answers if answer.fault]
            choices = [answer.decided.choice for answer in step.answers]
            self._course.append(PlayedStep(choices, [it.actor for it in faults if it.forfeits]))
            self._starts.add(decisions[answered])
            answered += len(choices)
            self._ends.append(decisions[answered - 1])

    def begins_a_step(self, seq: int) -> bool:
        """Whether this line is the first of some answers that were given together."""
        return seq in self._starts

    def before(self, seq: int) -> BranchPoint:
        """Just before the line with this `seq`, or before all the answers given along with it."""
        steps, events = bisect_right(self._ends, seq - 1), bisect_left(self._events, seq)
        return BranchPoint(self.scenario, self._log.header.seed, self._course, steps, events)

    def at_round(self, number: int | None) -> BranchPoint:
        """At the first decision from this round on. With none, it is where the log stops."""
        lines = self._log.lines
        if number is not None and number > lines[-1].round:
            raise InputError(
                f"{self._log.path}: --round {number} is past its last round, {lines[-1].round}"
            )
        for line in lines:
            if number is not None and line.round >= number and isinstance(line.event, Decided):
                return self.before(line.seq)
        return self.before(lines[-1].seq + 1)
