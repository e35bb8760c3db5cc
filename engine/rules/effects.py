"""The effects that props and triggers share."""

from collections.abc import Iterable

from ..events import Blast, CoverChanged, Event, LinkChanged, Said
from ..model.field import Zone, with_cover, with_link
from ..model.set_piece import Effects, Prop
from ..records import replace
from ..words import listed, names_of
from .asking import Asking
from .blow import Blow, One, RulesContext, add_up_blow
from .fight import Fight
from .fighter import Fighter
from .hiding import is_misplaced
from .modifiers import part
from .movement import flee, reinforce, surrender
from .nobody import nobody
from .objectives import BY_EFFECT
from .objectives.by_objective import beaten_sides
from .objectives.last_standing import sides_standing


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
    if effects.win and effects.win not in beaten_sides(fight.objectives):
        _declare_winner(fight, effects.win)
    elif effects.lose:
        _declare_loser(fight, effects.lose)


def _declare_winner(fight: Fight, side: str) -> None:
    fight.verdict = fight.verdict or (side, BY_EFFECT)
    fight.call_roll()


def _declare_loser(fight: Fight, side: str) -> None:
    """If more than one other side is left, they fight on."""
    others = set(fight.gangs) - {side} - beaten_sides(fight.objectives)
    left = others & sides_standing(fight.fighters.values()) or others
    if len(left) == 1:
        _declare_winner(fight, min(left))
        return
    for fighter in fight.gangs[side]:
        if fighter.standing:
            surrender(fight, fighter)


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
    edge = part("blast", context.rules.blast_bonus)
    return add_up_blow(context, nobody(), victim, context.weapons[weapon], 0, "blast", edge)


def _blast(fight: Fight, zone: str, weapon: str) -> Asking[None]:
    fight.emit(Blast(zone, weapon))
    if fight.weapons[weapon].ammo:
        fight.make_noise(zone, zone)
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
    parts += [f"wins the fight for {effects.win}"] if effects.win else []
    parts += [f"loses the fight for {effects.lose}"] if effects.lose else []
    return "; ".join(parts)


def whereabouts_of(prop: Prop) -> str:
    if prop.bearer:
        return f"carried by {prop.bearer}"
    return f"at {prop.zone}" if prop.zone else "destroyed"


def prop_line(prop: Prop) -> str:
    """Where it is, and what can be done with it."""
    facts = [whereabouts_of(prop)]
    if prop.zone and prop.portable:
        facts.append("can be taken")
    if prop.use and not prop.uses:
        facts.append("used up")
    elif prop.use and (prop.zone or prop.bearer):
        times = f" {prop.uses} times" if prop.uses > 1 else ""
        if prop.uses_needed > 1:
            times += f", and needs {prop.uses_needed} uses to work, with {prop.progress} so far"
        facts.append(f"can be used{times}{_outcome(prop.use, prop)}")
    if prop.shot and prop.zone:
        facts.append(f"can be shot{_outcome(prop.shot, prop)}")
    return f"{prop.name}: {'; '.join(facts)}"


def _outcome(effects: Effects, prop: Prop) -> str:
    outcome = outcome_of(placed(effects, prop.zone or f"{prop.bearer}'s zone"))
    return f" ({outcome})" if outcome else ""
