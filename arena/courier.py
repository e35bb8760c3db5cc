"""Bots on other machines: packing them off, and seeing to what is heard of them."""

from functools import cache
from typing import Any

import attrs

from sixgun.agents.child.stderr import Relay
from sixgun.engine import InputError
from sixgun.engine.encounter import Terms

from .batch import Batch, Played, Session
from .hands import Hand, changed
from .luggage import Luggage

_BRIEFEST = Terms(deadline=0.001, max_faults=1)  # Starting up is not on this clock.


class Courier:
    def __init__(self) -> None:
        self._packed: dict[Hand, Hand] = {}
        self._broken: set[Hand] = set()  # They don't start here either.
        self._relay = cache(Relay)

    def send(self, batch: Batch) -> Batch:
        has_code = any(hand.is_code for hand in batch.seating.values())
        seating = changed(batch.seating, self._pack)
        return attrs.evolve(batch, seating=seating, reports_back=has_code)

    def _pack(self, hand: Hand) -> Hand:
        # A cluster's tasks run in threads, where no alarm could break a bot's runaway loop.
        if hand not in self._packed:
            self._packed[hand] = attrs.evolve(hand, hosted=True, luggage=Luggage.of(hand.reference))
        return self._packed[hand]

    def receive(self, batch: Batch, played: Played[Any]) -> None:
        """Pass on what the bots printed. A fault that is the cluster's doing stops the run."""
        for name, detail in played.false_starts.items():
            hand = batch.seating[name]
            if hand in self._broken or not hand.is_code:
                continue
            if _starts_here(hand, batch):
                raise InputError(
                    f"{hand.reference} starts on this machine, but not on the cluster; a library "
                    f"or one of its files may be missing there: {detail}"
                )
            if hand.shares_process:  # As without a cluster, it has to import.
                raise InputError(f"{hand.reference}: {detail}")
            self._broken.add(hand)
        for reference, printed in played.printed.items():
            self._relay(reference)(printed)


def _starts_here(hand: Hand, batch: Batch) -> bool:
    seating = dict.fromkeys(batch.seating, attrs.evolve(hand, hosted=True))
    session = Session(attrs.evolve(batch, seating=seating, terms=_BRIEFEST, reports_back=True))
    with session.seated():
        session.fight(batch.seeds[0])
    return not session.false_starts
