"""The words that say at whom, where and with what: `target`, a place, `prop` and `weapon`."""

from collections.abc import Callable
from math import inf
from typing import Literal

import attrs

from sixgun.engine import Portrait
from sixgun.engine.model.weapons import WEAPONS, Weapon
from sixgun.engine.words import fold, fold_term, spaced

from ..lots import menace
from ..purpose import stakes
from ..view_queries import exits
from .context import Context, Play

Party = Literal["enemy", "ally"]


@attrs.frozen
class Requirement:
    """A `target` that must be met, or the rule doesn't apply."""

    word: str
    met_by: Callable[[Context, Portrait], bool] = attrs.field(eq=False)
    recalls: bool = False
    enemies_only: bool = False
    needs: tuple[str, ...] = ()  # Conditions without which nobody meets it.
    name: str = ""  # If it is a name from the scenario.


@attrs.frozen
class Preference:
    """A `target` that narrows the choice to those who score highest."""

    word: str
    score: Callable[[Context, Portrait, Play], float] = attrs.field(eq=False)


@attrs.frozen
class Destination:
    word: str
    zones: Callable[[Context], list[str]] = attrs.field(eq=False, default=lambda context: [])
    party: Party | None = None  # If it is wherever the rule's targets are.
    needs: tuple[str, ...] = ()  # Conditions without which there is no going toward it.
    name: str = ""
    name_of: Literal["zone", "prop"] = "zone"


@attrs.frozen
class Thing:
    """A `prop` that a rule allows."""

    word: str
    fits: Callable[[Context, str], bool] = attrs.field(eq=False)
    name: str = ""


@attrs.frozen
class Arm:
    word: str
    fits: Callable[[Weapon], bool] = attrs.field(eq=False)
    name: str = ""


@attrs.frozen
class Aim:
    """All that a rule says about how its action is done."""

    requirements: tuple[Requirement, ...] = ()
    preferences: tuple[Preference, ...] = ()
    toward: Destination | None = None
    away: Destination | None = None
    arms: tuple[Arm, ...] = ()  # The first choice first.
    shots: int = 0  # The most to fire; 0 for whatever does the most harm.
    trick: str = ""
    reckless: bool = False
    zone: Destination | None = None  # To be watched.
    things: tuple[Thing, ...] = ()

    @property
    def places(self) -> list[Destination]:
        return [place for place in (self.toward, self.away, self.zone) if place]

    @property
    def party(self) -> Party | None:
        """Whom its places go by. With a party at each end, `target` is the `toward`."""
        return next((place.party for place in self.places if place.party), None)


def _attacking_an_ally(context: Context, enemy: Portrait) -> bool:
    return context.memory.last_target.get(enemy.name) in [ally.name for ally in context.view.allies]


def _an_allys_target(context: Context, enemy: Portrait) -> bool:
    return enemy.name in [context.memory.last_target.get(ally.name) for ally in context.allies]


def _recalled(word: str, met_by: Callable[[Context, Portrait], bool], *needs: str) -> Requirement:
    return Requirement(word, met_by, recalls=True, enemies_only=True, needs=needs)


def _seniority(context: Context, target: Portrait, play: Play) -> float:
    return -[each.name for each in context.view.everybody].index(target.name)


def _is_watching(context: Context, enemy: Portrait) -> bool:
    return enemy.name in [watch.actor for watch in context.enemy_watches]


def _importance(context: Context, target: Portrait, play: Play) -> float:
    view = context.view
    if stakes.is_marked(view, target) or stakes.bears_a_prize(view, target):
        return 2
    return stakes.is_holding(view, target)


_TARGETS: tuple[Requirement | Preference, ...] = (
    Requirement(
        "moving", lambda context, it: it.name in context.view.exposed, needs=("flow = interrupts",)
    ),
    Requirement("in the open", lambda context, it: not context.cover_of(it)),
    Requirement("in cover", lambda context, it: context.cover_of(it) > 0),
    Requirement("hurt", lambda _, it: it.vigour < 1),
    Requirement("unhurt", lambda _, it: it.vigour == 1),
    Requirement("not defending", lambda _, it: not it.defending),
    Requirement("escaping", lambda _, it: it.goal == "escape"),
    Requirement("marked", lambda context, it: stakes.is_marked(context.view, it)),
    Requirement("bearer", lambda context, it: stakes.bears_a_prize(context.view, it)),
    Requirement("holding", lambda context, it: stakes.is_holding(context.view, it)),
    Requirement("watching", _is_watching, enemies_only=True),
    _recalled(
        "attacking me",
        lambda context, it: context.memory.last_target.get(it.name) == context.me.name,
    ),
    _recalled("attacking an ally", _attacking_an_ally),
    _recalled(
        "my target", lambda context, it: context.memory.last_target.get(context.me.name) == it.name
    ),
    _recalled("ally's target", _an_allys_target, "allies >= 1"),
    Preference("nearest", lambda context, it, _: -context.distance_to(it)),
    Preference("farthest", lambda context, it, _: context.distance_to(it)),
    Preference("most hurt", lambda context, it, _: -it.vigour),
    Preference("least hurt", lambda context, it, _: it.vigour),
    Preference("easiest", lambda context, it, play: context.chance(play)),
    Preference("most dangerous", lambda context, it, _: menace(context.view, it)),
    Preference("most important", _importance),
    Preference("fastest", lambda context, it, _: it.initiative or 0),
    Preference("slowest", lambda context, it, _: -(it.initiative or 0)),
    Preference("leader", _seniority),
    Preference("random", lambda context, it, _: context.lot_of(it)),
)
TARGETS = {target.word: target for target in _TARGETS}
OPPOSITES = (("in the open", "in cover"), ("hurt", "unhurt"))


def target_named(name: str) -> Requirement:
    """One combatant, or anybody in a counted block, a group or a side."""
    wanted = fold(name)

    def is_meant(context: Context, target: Portrait) -> bool:
        return wanted in (fold(target.name), fold(target.side), fold(target.group or ""))

    return Requirement(f"named {spaced(wanted)}", is_meant, name=wanted)


def _shelters(context: Context, least: int) -> list[str]:
    """Zones with this much cover. One that an enemy holds counts only if there is no other."""
    zones = [zone.name for zone in context.view.zones if zone.cover >= least]
    zones = [zone for zone in zones if context.steps_to([zone]) < inf]
    held = [enemy.zone for enemy in context.enemies]
    return [zone for zone in zones if zone == context.here or zone not in held] or zones


def _better_shelters(context: Context) -> list[str]:
    return _shelters(context, context.field.zones[context.here].cover + 1)


_DESTINATIONS = (
    Destination("cover", lambda context: _shelters(context, 1), needs=("cover = 0",)),
    Destination("better cover", _better_shelters, needs=("cover < 2",)),
    Destination("exit", lambda context: exits(context.view), needs=("exit distance >= 1",)),
    Destination("enemy", party="enemy", needs=("enemies seen >= 1",)),
    Destination("ally", party="ally", needs=("allies >= 1",)),
    Destination("here", lambda context: [context.here]),
    Destination(
        "objective",
        lambda context: stakes.ground_of(context.view, ours=True),
        needs=("objective distance >= 1",),
    ),
    Destination(
        "enemy objective",
        lambda context: stakes.ground_of(context.view, ours=False),
        needs=("enemy objective distance >= 1",),
    ),
    Destination(
        "ward",
        lambda context: [ward.zone for ward in stakes.marked_allies(context.view) if ward.zone],
        needs=("ward distance >= 1",),
    ),
)
DESTINATIONS = {destination.word: destination for destination in _DESTINATIONS}


def zone_named(name: str) -> Destination:
    wanted = fold(name)

    def zones(context: Context) -> list[str]:
        return [zone for zone in context.field.zones if fold(zone) == wanted]

    return Destination(f"zone {spaced(wanted)}", zones, name=wanted)


def place_of_prop(name: str) -> Destination:
    wanted = fold(name)

    def zones(context: Context) -> list[str]:
        names = [prop.name for prop in context.view.props if fold(prop.name) == wanted]
        return stakes.zones_of_props(context.view, names)

    return Destination(f"prop {spaced(wanted)}", zones, name=wanted, name_of="prop")


def prop_named(name: str) -> Thing:
    wanted = fold(name)
    return Thing(f"named {spaced(wanted)}", lambda _, prop: fold(prop) == wanted, wanted)


THINGS = {
    "objective": Thing("objective", lambda context, prop: prop in stakes.prizes(context.view))
}


def weapon_named(name: str) -> Arm:
    wanted = fold_term(name)
    return Arm(spaced(wanted), lambda weapon: fold_term(weapon.name) == wanted, wanted)


ARMS = {
    "gun": Arm("gun", lambda weapon: weapon.is_gun),
    "melee": Arm("melee", lambda weapon: weapon.is_melee),
    **{name: weapon_named(name) for name in WEAPONS},
}
