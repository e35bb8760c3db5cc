"""Playing a batch of a comparison in a worker, and giving up on an agent that only hangs."""

from collections import Counter

import attrs

from sixgun.engine import Result
from sixgun.engine.events import Decided, Event, Fault

from ..running.batch import Session
from ..running.specs import AgentSpec, Seating

_TIMEOUTS_RUNNING = 3


@attrs.frozen
class Leg:
    results: list[Result]  # They stop short if anybody hangs.
    hung: set[str]  # The seats of those who do.
    playing: set[str]  # The seats of those who have answered a turn.


def play_leg(session: Session) -> Leg:
    seating = session.batch.seating
    results: list[Result] = []
    timeouts = Counter[AgentSpec]()
    with session.seated():
        for seed in session.batch.seeds:
            events: list[Event] = []  # They cost time, so are kept only after a fault.
            result = session.fight(seed, events if results and results[-1].faults else None)
            if events:
                timeouts = _timeouts_running(timeouts, events, seating)
            results.append(result)
            if timeouts and max(timeouts.values()) >= _TIMEOUTS_RUNNING:
                break
    hung = {name for name, spec in seating.items() if timeouts[spec] >= _TIMEOUTS_RUNNING}
    turns = session.attendance.turns_answered
    return Leg(results, hung, {name for name, spec in seating.items() if turns[spec]})


def _timeouts_running(
    before: Counter[AgentSpec], events: list[Event], seating: Seating
) -> Counter[AgentSpec]:
    """Each agent's timeouts since the last fight in which it did anything else."""
    late = Counter(
        seating[event.actor]
        for event in events
        if isinstance(event, Fault) and event.cause == "timeout"
    )
    asked = Counter(seating[event.actor] for event in events if isinstance(event, Decided))
    return Counter({spec: before[spec] + n for spec, n in late.items() if n >= asked[spec]})
