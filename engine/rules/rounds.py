"""The course of a fight: its opening, then round after round until it is decided."""

from ..events import OpeningStarted, OrderSet, RoundStarted
from ..model.scenario import Opening
from .asking import Asking
from .aspects import pay_fate_owed
from .fight import Fight
from .harm.wounds import drain
from .hiding import reveal
from .movement import enter, reinforce
from .openings import OPENINGS
from .referee import count_round, follow_up
from .seams import Order


def play_fight(fight: Fight, opening: Opening | None) -> Asking[None]:
    enter(fight, [fighter for fighter in fight.fighters.values() if fighter.arrives <= 1])
    if opening:
        duellists = [fight.fighters[name] for name in opening.between]
        for duellist in duellists:
            reveal(fight, duellist)
        taking_part = duellists or fight.present
        fight.emit(OpeningStarted(opening.kind, tuple(fighter.name for fighter in taking_part)))
        yield from OPENINGS[opening.kind](fight, taking_part)
        yield from resume_after_opening(fight)
    else:
        yield from _play_rounds(fight)


def resume_after_opening(fight: Fight) -> Asking[None]:
    pay_fate_owed(fight)
    yield from follow_up(fight)
    yield from _play_rounds(fight)


def resume_at_initiative(fight: Fight) -> Asking[None]:
    yield from _play_round(fight)
    yield from _play_rounds(fight)


def resume_in_round(fight: Fight, choosers: Order) -> Asking[None]:
    """Go on from partway through a round, in which `choosers` have yet to choose."""
    if not fight.is_decided():
        yield from fight.flow.play(fight, choosers)
    yield from _end_round(fight)
    yield from _play_rounds(fight)


def _play_rounds(fight: Fight) -> Asking[None]:
    while not (fight.is_decided() or fight.peace) and fight.round < fight.rules.max_rounds:
        yield from _start_round(fight)
        yield from _play_round(fight)


def _play_round(fight: Fight) -> Asking[None]:
    if not fight.is_decided():
        moments = yield from fight.initiative.order(fight)
        fight.order = tuple(tuple(moment) for moment in moments)
        if fight.awaits_referee:
            yield from follow_up(fight)
    if not fight.is_decided():
        fight.emit(OrderSet(fight.order))
        yield from fight.flow.play(fight, fight.flow.choosing_order(fight.order))
    yield from _end_round(fight)


def _start_round(fight: Fight) -> Asking[None]:
    fight.round += 1
    fight.order = ()
    fight.begin_turn(())
    fight.declared.clear()
    fight.under_fire.clear()
    fight.emit(RoundStarted(fight.round))
    if fight.round in fight.arrivals:
        due = [it for it in fight.fighters.values() if it.arrives == fight.round and it.standing]
        yield from reinforce(fight, due)
    if fight.has_referee:  # A trigger may be waiting for this round.
        yield from follow_up(fight)


def _end_round(fight: Fight) -> Asking[None]:
    if not fight.is_decided():
        for fighter in fight.present:
            if fighter.bleeding:
                drain(fight, fighter, "blood", fight.rules.bleed_damage, "bleeding")
            hiding = fighter.secrets.hiding
            if hiding and fight.round >= hiding.since + fight.rules.max_unseen:
                reveal(fight, fighter)
        if fight.awaits_referee:
            yield from follow_up(fight)
        if fight.has_referee and not fight.is_decided():
            count_round(fight)
    pay_fate_owed(fight)
