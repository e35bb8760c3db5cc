"""The words that say at whom, which way and with what: `target`, `toward`, `away` and `weapon`."""

from collections.abc import Callable
from typing import Literal

import attrs

from sixgun.engine import Portrait
from sixgun.engine.model.weapons import WEAPONS, Weapon
from sixgun.engine.phrases import spaced
from sixgun.engine.words import fold, fold_term

from ..bearings import exits
from ..lots import menace
from .scene import Play, Scene

Party = Literal["enemy", "ally"]


@attrs.frozen
class Requirement:
    """A `target` that must be met, or the rule doesn't apply."""

    word: str
    met_by: Callable[[Scene, Portrait], bool] = attrs.field(eq=False)
    recalls: bool = False
    enemies_only: bool = False
    needs: tuple[str, ...] = ()  # Conditions without which nobody meets it.
    name: str = ""  # If it is a name from the scenario.


@attrs.frozen
class Preference:
    """A `target` that narrows the choice to those who score highest."""

    word: str
    score: Callable[[Scene, Portrait, Play], float] = attrs.field(eq=False)


@attrs.frozen
class Destination:
    word: str
    zones: Callable[[Scene], list[str]] = attrs.field(eq=False, default=lambda scene: [])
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


def _attacking_an_ally(scene: Scene, enemy: Portrait) -> bool:
    return scene.memory.marks.get(enemy.name) in [ally.name for ally in scene.view.allies]


def _an_allys_target(scene: Scene, enemy: Portrait) -> bool:
    return enemy.name in [scene.memory.marks.get(ally.name) for ally in scene.allies]


def _recalled(word: str, met_by: Callable[[Scene, Portrait], bool], *needs: str) -> Requirement:
    return Requirement(word, met_by, recalls=True, enemies_only=True, needs=needs)


def _seniority(scene: Scene, target: Portrait, play: Play) -> float:
    return -[each.name for each in scene.view.everybody].index(target.name)


_TARGETS: tuple[Requirement | Preference, ...] = (
    Requirement(
        "moving", lambda scene, it: it.name in scene.view.exposed, needs=("flow = interrupts",)
    ),
    Requirement("in the open", lambda scene, it: not scene.cover_of(it)),
    Requirement("in cover", lambda scene, it: scene.cover_of(it) > 0),
    Requirement("hurt", lambda _, it: it.vigour < 1),
    Requirement("unhurt", lambda _, it: it.vigour == 1),
    Requirement("not defending", lambda _, it: not it.defending),
    Requirement("escaping", lambda _, it: it.goal == "escape"),
    _recalled("attacking me", lambda scene, it: scene.memory.marks.get(it.name) == scene.me.name),
    _recalled("attacking an ally", _attacking_an_ally),
    _recalled("my target", lambda scene, it: scene.memory.marks.get(scene.me.name) == it.name),
    _recalled("ally's target", _an_allys_target, "allies >= 1"),
    Preference("nearest", lambda scene, it, _: -scene.distance_to(it)),
    Preference("farthest", lambda scene, it, _: scene.distance_to(it)),
    Preference("most hurt", lambda scene, it, _: -it.vigour),
    Preference("least hurt", lambda scene, it, _: it.vigour),
    Preference("easiest", lambda scene, it, play: scene.chance(play)),
    Preference("most dangerous", lambda scene, it, _: menace(scene.view, it)),
    Preference("fastest", lambda scene, it, _: it.initiative or 0),
    Preference("slowest", lambda scene, it, _: -(it.initiative or 0)),
    Preference("leader", _seniority),
    Preference("random", lambda scene, it, _: scene.lot_of(it)),
)
TARGETS = {target.word: target for target in _TARGETS}
OPPOSITES = (("in the open", "in cover"), ("hurt", "unhurt"))


def target_named(name: str) -> Requirement:
    """One combatant, or anybody in a counted block, a group or a side."""
    wanted = fold(name)

    def is_meant(scene: Scene, target: Portrait) -> bool:
        return wanted in (fold(target.name), fold(target.side), fold(target.group or ""))

    return Requirement(f"named {spaced(wanted)}", is_meant, name=wanted)


def _shelters(scene: Scene, least: int) -> list[str]:
    """Zones with this much cover. One that an enemy holds counts only if there is no other."""
    zones = [zone.name for zone in scene.view.zones if zone.cover >= least]
    held = [enemy.zone for enemy in scene.enemies]
    return [zone for zone in zones if zone == scene.here or zone not in held] or zones


def _better_shelters(scene: Scene) -> list[str]:
    return _shelters(scene, scene.field.zones[scene.here].cover + 1)


_DESTINATIONS = (
    Destination("cover", lambda scene: _shelters(scene, 1), needs=("cover = 0",)),
    Destination("better cover", _better_shelters, needs=("cover < 2",)),
    Destination("exit", lambda scene: exits(scene.view), needs=("exit distance >= 1",)),
    Destination("enemy", party="enemy", needs=("enemies seen >= 1",)),
    Destination("ally", party="ally", needs=("allies >= 1",)),
)
DESTINATIONS = {destination.word: destination for destination in _DESTINATIONS}


def zone_named(name: str) -> Destination:
    wanted = fold(name)

    def zones(scene: Scene) -> list[str]:
        return [zone for zone in scene.field.zones if fold(zone) == wanted]

    return Destination(f"zone {spaced(wanted)}", zones, name=wanted)


def weapon_named(name: str) -> Arm:
    wanted = fold_term(name)
    return Arm(spaced(wanted), lambda weapon: fold_term(weapon.name) == wanted, wanted)


ARMS = {
    "gun": Arm("gun", lambda weapon: weapon.is_gun),
    "melee": Arm("melee", lambda weapon: weapon.is_melee),
    **{name: weapon_named(name) for name in WEAPONS},
}
