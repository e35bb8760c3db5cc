"""Turns (Far West, WILD): highest first, each chooses and at once resolves."""

from ..asking import Asking
from ..declaring import choose_turns
from ..fight import Fight
from ..resolving import resolve_turns
from ..seams import Order


class Turns:
    interrupts = False

    def choosing_order(self, order: Order) -> Order:
        return order

    def play(self, fight: Fight, choosers: Order) -> Asking[None]:
        for moment in choosers:
            actors = fight.standing_in(moment)
            if not actors:
                continue
            fight.begin_turn(moment)
            for actor in actors:
                actor.drop_guard()
            fight.crossings.clear()
            yield from choose_turns(fight, actors)
            yield from resolve_turns(fight, actors)
            if fight.is_decided():
                return
