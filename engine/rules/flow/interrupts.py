"""Interrupts (Devil's Staircase): all declare, slowest first; then all resolve, fastest first."""

from ..asking import Asking
from ..declaring import choose_turns
from ..fight import Fight
from ..resolving import resolve_turns
from ..seams import Order


class Interrupts:
    interrupts = True

    def choosing_order(self, order: Order) -> Order:
        return order[::-1]

    def play(self, fight: Fight, choosers: Order) -> Asking[None]:
        for moment in choosers:
            yield from choose_turns(fight, fight.standing_in(moment))
        fight.crossings.clear()
        for moment in fight.order:
            fight.begin_turn(moment)
            yield from resolve_turns(fight, fight.standing_in(moment))
            if fight.is_decided():
                return
        for fighter in fight.present:
            fighter.drop_guard()
