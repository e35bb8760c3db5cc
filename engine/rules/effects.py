"""The effects that props and triggers share."""

from collections.abc import Iterable

from ..events import Blast, CoverChanged, Event, LinkChanged, Said
from ..model.field import Zone, with_cover, with_link
from ..model.set_piece import Effects
from ..records import replace
from ..words import listed, names_of
from .asking import Asking
from .blow import Blow, One, RulesContext, line_up
from .fight import Fight
from .fighter import Fighter
from .hiding import is_misplaced
from .movement import flee, reinforce, surrender
from .nobody import nobody


def placed(effects: Effects, zone: str) -> Effects:
    """A prop's effects, with any blast going off in this zone unless they name another."""
    return replace(effects, zone=effects.zone or zone) if effects.blast else effects


def bring_about(fight: Fight, effects: Effects) -> Asking[None]:
    if effects.say:
        fight.emit(Said(effects.say))
    for zone, cover in effects.cover.items():
        _change_ground(fight, with_cover(fight.zones, zone, cover), CoverChanged(zone, cover))
    for link, is_open in effects.link_changes:
        _change_ground(fight, with_link(fight.zones, link, is_open), LinkChanged(link, is_open))
    if effects.blast:
        yield from _blast(fight, effects.zone, effects.blast)
    if newcomers := [it for it in fight.standing_in(effects.bring) if not it.zone]:
        yield from reinforce(fight, newcomers)
    rout(fight, fight.standing_in(effects.rout))


def _change_ground(fight: Fight, zones: tuple[Zone, ...], change: Event) -> None:
    if zones != fight.zones:
        fight.lay_out(zones)
        fight.emit(change)


def rout(fight: Fight, fighters: Iterable[Fighter]) -> None:
    for fighter in fighters:
        if fighter.zone and fight.field.zones[fighter.zone].exit:
            flee(fight, fighter)
        else:
            surrender(fight, fighter)


def blast_at(context: RulesContext, victim: One, weapon: str) -> Blow[One | Fighter]:
    """A blast is nobody's blow, so no skill or aspect helps it, and no cover stops it."""
    edge = context.rules.blast_bonus
    return line_up(context, nobody(), victim, context.weapons[weapon], 0, "blast", edge)


def _blast(fight: Fight, zone: str, weapon: str) -> Asking[None]:
    fight.emit(Blast(zone, weapon))
    for victim in fight.present:
        if victim.zone == zone and victim.status == "standing":
            blow = replace(blast_at(fight, victim, weapon), blind=is_misplaced(victim))
            yield from fight.harm.strike(fight, blow)


def outcome_of(effects: Effects) -> str:
    """What they will do, in a few words."""
    parts = [f"cover {cover} at {zone}" for zone, cover in effects.cover.items()]
    parts += [f"opens the way between {listed(link)}" for link in effects.open]
    parts += [f"closes the way between {listed(link)}" for link in effects.close]
    parts += [f"blasts everybody at {effects.zone}"] if effects.blast else []
    parts += [f"brings {names_of(effects.bring)}"] if effects.bring else []
    parts += [f"routs {names_of(effects.rout)}"] if effects.rout else []
    return "; ".join(parts)
