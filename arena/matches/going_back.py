"""Which answers stand after an undo."""

from collections.abc import Sequence

from sixgun.engine import InputError
from sixgun.engine.agent import Lineup
from sixgun.engine.events import Decided, Event
from sixgun.engine.log.rerun import answers_in

from .playthrough import Past, Playthrough
from .seating import CALLER


def last_decision(playthrough: Playthrough) -> int | None:
    """Where a person's last own decision is, among the events and then the sealed answers."""
    record = [*playthrough.events, *playthrough.sealed]
    places = reversed(range(len(record)))
    return next(
        (at for at in places if _is_his_own(record[at], playthrough.encounter.lineup)), None
    )


def past_before(playthrough: Playthrough, seq: int | None) -> Past:
    """What came before the decision at this `seq`, or else before a person's last one."""
    events: Sequence[Event] = playthrough.events
    if seq is None:
        seq = last_decision(playthrough)
        if seq is None:
            raise InputError("there is nothing to undo")
    elif not (type(seq) is int and 0 <= seq < len(events) and isinstance(events[seq], Decided)):
        raise InputError(f"there is no decision at seq {seq!r} to go back to")
    if seq >= len(events):
        return Past(answers_in(events), playthrough.sealed[: seq - len(events)])
    # Answers given at the same moment as his go too: `retrace` plays whole steps.
    return Past(answers_in(events[:seq]))


def _is_his_own(event: Event, lineup: Lineup) -> bool:
    """At a table, one with notes was given for him, or by an agent before he took the seat."""
    if not (isinstance(event, Decided) and lineup[event.actor].is_person):
        return False
    return lineup[event.actor] is CALLER or not event.notes
