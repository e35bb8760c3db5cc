"""The street between one request and the next: a view, kept up with the story.

Events say what they leave (the box that was marked, the rounds that are left), so this copies
their figures and works out nothing. Each request's own view then takes its place.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from msgspec.structs import astuple, replace

from sixgun.engine import Portrait, Scenario, View, events
from sixgun.engine.events import Event, Roll
from sixgun.engine.game import stream
from sixgun.engine.knowledge import portray
from sixgun.engine.model.sheet import Pointing
from sixgun.engine.portrait import Hiding, Mark, Secrets
from sixgun.engine.rules.asking import NOTHING_SPECIAL
from sixgun.engine.rules.blow import perk_bonus
from sixgun.engine.rules.deck import CARD_NAMES
from sixgun.engine.rules.movement import enter
from sixgun.engine.rules.muster import muster

Changes = dict[str, Any]  # New values for a portrait's fields.
_STRANGER = ""  # A side that is in on no secret.


def opening_view(scenario: Scenario, name: str, sides: Collection[str]) -> View:
    """The street before a die is rolled, from this seat, with only what all these sides know."""
    fight = muster(scenario, partial(stream, 0))
    enter(fight, [each for each in fight.fighters.values() if each.arrives <= 1])
    me = fight.fighters[name]
    seen = partial(portray, side=me.side if len(sides) == 1 else _STRANGER, distances={})
    allies = [each for each in fight.fighters.values() if each.side == me.side and each is not me]
    return View(
        me=seen(me),
        allies=tuple(map(seen, allies)),
        enemies=tuple(map(seen, fight.rivals[me.side])),
        round=0,
        order=(),
        declared=(),
        turn=None,
        situation=NOTHING_SPECIAL,
        margin=None,
        stress=None,
        zones=fight.zones,
        rules=fight.rules,
        weapons=fight.weapons,
        unplayed_cards=(),
    )


def closing_view(view: View, combatants: Sequence[Portrait]) -> View:
    """Everybody as the fight has left him."""
    final = {each.name: each for each in combatants}
    return replace(_redrawn(view, lambda who: final[who.name]), order=(), declared=())


def after(view: View, event: Event) -> View:
    """The view once this event, which its viewer may know, has happened."""

    def redraw(who: Portrait) -> Portrait:
        changes = _for_anybody(view, who, event)
        if who.name == getattr(event, "actor", None):
            changes |= _whereabouts(view, who, event) | _wounds(who, event) | _means(who, event)
        return replace(who, **changes) if changes else who

    match event:
        case events.RoundStarted():
            view = replace(view, round=event.round, order=(), declared=())
        case events.OrderSet():
            view = replace(view, order=event.order)
        case events.Declared():
            view = replace(view, declared=(*view.declared, event))
    return _redrawn(view, redraw)


def _redrawn(view: View, redraw: Callable[[Portrait], Portrait]) -> View:
    allies, enemies = tuple(map(redraw, view.allies)), tuple(map(redraw, view.enemies))
    return replace(view, me=redraw(view.me), allies=allies, enemies=enemies, turn=None)


def _for_anybody(view: View, who: Portrait, event: Event) -> Changes:
    """What an event can change about somebody who is not its actor."""
    changes: Changes = {"spin": False} if who.spin and _rolls_in(who, event) else {}
    match event:
        case events.RoundStarted():
            changes["pointing"] = None
            changes["defending"] = who.defending and view.rules.flow != "interrupts"
            if view.armour_counts and (who.initiative is not None or who.scramble):
                changes["initiative"] = who.scramble
        case events.CardDealt() if who.name in event.actors:
            changes["initiative"] = CARD_NAMES.index(event.card)
        case events.Invoked(free=True) if event.bearer == who.name:
            changes["marks"] = _untagged(who, [event.aspect], view[event.actor].side)
        case events.Staked():
            changes["marks"] = _untagged(who, event.tags, view[event.actor].side)
        case events.Invoked() if event.actor == who.name and not view.order and view.round:
            changes["initiative"] = event.roll.total
        case events.AspectPlaced() if event.actor == who.name:
            mark = Mark(event.aspect, event.source, view[event.by].side, event.by == who.name)
            changes["marks"] = (*who.marks, mark)
    return changes


def _rolls_in(who: Portrait, event: Event) -> bool:
    fields = event.rolls if isinstance(event, events.ShowdownStep) else astuple(event)
    return any(isinstance(each, Roll) and each.actor == who.name for each in fields)


def _untagged(who: Portrait, aspects: Collection[str | None], side: str) -> tuple[Mark, ...]:
    return tuple(
        replace(mark, tag=None) if mark.name in aspects and mark.tag == side else mark
        for mark in who.marks
    )


def _whereabouts(view: View, who: Portrait, event: Event) -> Changes:
    """Where he is, and how he stands."""
    match event:
        case events.Entered() | events.Moved():
            return {"zone": event.zone}
        case events.Seen():
            return {"zone": event.zone, "secrets": who.secrets and Secrets()}
        case events.Sneaked(unseen=True):
            return {"secrets": Secrets(Hiding(view.round, who.zone))}
        case events.FoundGone() if who.secrets is None:
            return {"zone": None}
        case events.Declared():
            return {"defending": event.action.kind == "defend"}
        case events.Sneaked() | events.Winded():
            return {"defending": False}
        case events.Stance(action=aim) if aim.kind == "point":
            return {"pointing": Pointing(aim.target, aim.weapon, aim.shots)}
        case events.Stance(action=aim) if aim.kind == "back_down":
            return {"pointing": None}
        case events.TakenOut() | events.Fled() | events.Surrendered():
            return {"status": event.event, "pointing": None}
    return {}


def _wounds(who: Portrait, event: Event) -> Changes:
    match event:
        case events.Stress():
            return {event.track: tuple(sorted((*getattr(who, event.track), event.box)))}
        case events.Consequence():
            return {
                "consequences": (*who.consequences, event.severity),
                "marks": (*who.marks, Mark(event.aspect, event.severity, event.tag)),
            }
        case events.Wounded():
            return {event.pool: event.left}
        case events.BleedingStarted():
            return {"bleeding": True}
        case events.Bandaged():
            return {"bleeding": False}
    return {}


def _means(who: Portrait, event: Event) -> Changes:
    """What he has to spend: ammunition, Scramble, fate, jokers and spin."""
    match event:
        case events.Attack() | events.ShotWasted() | events.Thrown() | events.Reloaded():
            return {} if event.ammo is None else {"ammo": {**who.ammo, event.weapon: event.ammo}}
        case events.InitiativeRolled():
            return {"initiative": event.roll.total}
        case events.ScrambleRolled(purpose="duel"):
            return {"scramble": event.total - perk_bonus(who, "duel")}
        case events.ScrambleRolled(purpose="winded"):
            return {"scramble": event.total}
        case events.ScrambleRolled(purpose="initiative"):
            return {"scramble": event.total, "initiative": event.total}
        case events.ScrambleSpent():
            return {"scramble": event.left}
        case events.Invoked(free=False):
            return {"fate_points": who.fate_points - 1}
        case events.Staked():
            return {"fate_points": who.fate_points - event.fate}
        case events.FatePaid():
            return {"fate_points": who.fate_points + event.points}
        case events.Joker(use="banked" | "spent"):
            jokers = who.stats.jokers + (1 if event.use == "banked" else -1)
            return {"stats": replace(who.stats, jokers=jokers)}
        case events.SpinGained():
            return {"spin": True}
    return {}
