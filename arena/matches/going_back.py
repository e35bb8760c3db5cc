"""Which answers stand after an undo."""

from collections.abc import Callable, Collection, Sequence

import attrs

from sixgun.engine import InputError
from sixgun.engine.agent import Lineup
from sixgun.engine.events import Decided, Event
from sixgun.engine.log.rerun import answers_in

from .playthrough import Past, Playthrough
from .seating import CALLER


@attrs.define
class UndoRation:
    """How many undos are `left`, where None is any number. `on_use` hears of each."""

    left: int | None = None
    on_use: Callable[[], None] = lambda: None

    def use(self) -> None:
        if self.left == 0:
            raise InputError("there are no undos left")
        if self.left:
            self.left -= 1
        self.on_use()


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


def past_for_new_seats(playthrough: Playthrough, seats: Collection[str]) -> Past:
    """All that has happened stands, unless the player has yet to have a turn.

    Then the turns that these allies have taken since he last chose anything are taken again. So an
    order that he gives as soon as he can holds from the start of round 1.
    """
    events = playthrough.events
    decisions = [(seq, it) for seq, it in enumerate(events) if isinstance(it, Decided)]
    if _is_before_the_players_first_turn(playthrough, seats):
        # One that gives no reason may be a person's, from a seat that he has since handed over.
        unexplained = [seq for seq, decided in decisions if not decided.notes]
        his_last = max([last_decision(playthrough) or 0, *unexplained])
        for seq, decided in decisions:
            if decided.kind == "turn" and decided.actor in seats and seq > his_last:
                return Past(answers_in(events[:seq]))
    return Past(answers_in(events), playthrough.sealed)


def _is_before_the_players_first_turn(playthrough: Playthrough, allies: Collection[str]) -> bool:
    """It never is with a person on another side, who has heard what was declared."""
    encounter = playthrough.encounter
    people = {seat for seat, agent in encounter.lineup.items() if agent.is_person}
    sides = {it.side for it in encounter.scenario.combatants if it.name in {*people, *allies}}
    has_had_one = any(
        isinstance(event, Decided) and event.kind == "turn" and event.actor in people
        for event in playthrough.events
    )
    return encounter.game.round == 1 and len(sides) == 1 and not has_had_one


def _is_his_own(event: Event, lineup: Lineup) -> bool:
    """At a table, one with notes was given for him, or by an agent before he took the seat."""
    if not (isinstance(event, Decided) and lineup[event.actor].is_person):
        return False
    return lineup[event.actor] is CALLER or not event.notes
