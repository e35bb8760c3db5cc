"""The words that say at whom, which way and with what: `target`, `toward`, `away` and `weapon`."""

from collections.abc import Callable
from typing import Literal

import attrs

from sixgun.engine import Portrait
from sixgun.engine.model.weapons import WEAPONS, Weapon
from sixgun.engine.words import fold, fold_term, spaced

from ..lots import menace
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

    @property
    def party(self) -> Party | None:
        """Whom a movement is measured by. With a party at each end, `target` is the `toward`."""
        return (self.toward and self.toward.party) or (self.away and self.away.party) or None


def _attacking_an_ally(context: Context, enemy: Portrait) -> bool:
    return context.memory.last_target.get(enemy.name) in [ally.name for ally in context.view.allies]


def _an_allys_target(context: Context, enemy: Portrait) -> bool:
    return enemy.name in [context.memory.last_target.get(ally.name) for ally in context.allies]


def _recalled(word: str, met_by: Callable[[Context, Portrait], bool], *needs: str) -> Requirement:
    return Requirement(word, met_by, recalls=True, enemies_only=True, needs=needs)


def _seniority(context: Context, target: Portrait, play: Play) -> float:
    return -[each.name for each in context.view.everybody].index(target.name)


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
)
DESTINATIONS = {destination.word: destination for destination in _DESTINATIONS}


def zone_named(name: str) -> Destination:
    wanted = fold(name)

    def zones(context: Context) -> list[str]:
        return [zone for zone in context.field.zones if fold(zone) == wanted]

    return Destination(f"zone {spaced(wanted)}", zones, name=wanted)


def weapon_named(name: str) -> Arm:
    wanted = fold_term(name)
    return Arm(spaced(wanted), lambda weapon: fold_term(weapon.name) == wanted, wanted)


ARMS = {
    "gun": Arm("gun", lambda weapon: weapon.is_gun),
    "melee": Arm("melee", lambda weapon: weapon.is_melee),
    **{name: weapon_named(name) for name in WEAPONS},
}
