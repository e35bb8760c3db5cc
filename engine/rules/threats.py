"""Intimidation, from the roll to the stress."""

from ..events import Intimidated, Roll
from .asking import Asking
from .contest import award_spin
from .fight import Fight
from .harm.stress import take_hit


def settle_threat(fight: Fight, roll: Roll, defence: Roll) -> Asking[bool]:
    """Gives whether it told."""
    bully, target = fight.fighters[roll.actor], fight.fighters[defence.actor]
    shifts = roll.total - defence.total
    fight.emit(Intimidated(bully.name, target.name, roll, defence, max(shifts, 0)))
    award_spin(fight, target, -shifts)
    if shifts > 0:
        yield from take_hit(fight, target, "composure", shifts, bully)
    return shifts > 0
