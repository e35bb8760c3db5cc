"""A combatant's weapons as they are loaded.

One is built for each state of the ammunition, and shared by every fight that gets there.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import attrs
import msgspec

from ..model.readonly import ReadOnly
from ..model.ruleset import Rules
from ..model.weapons import Weapon


class Armed(NamedTuple):
    weapon: Weapon
    shots: int  # The most that one action can fire or throw; 0 if it is empty.


@attrs.frozen(eq=False)
class Arms:
    """What he can strike with. Loadouts that can do the same share one, which hashes quickly."""

    rules: Rules
    weapons: tuple[Armed, ...]
    stress: bool


_shared_arms = lru_cache(maxsize=512)(Arms)


class Kit(msgspec.Struct, frozen=True, cache_hash=True):
    """The part of a loadout that never changes."""

    rules: Rules
    weapons: tuple[Weapon, ...]
    volleys: bool  # An attack may fire up to the gun's rate of fire.
    stress: bool  # Intimidation and maneuvers are in play.


class Loadout:
    def __init__(self, kit: Kit, rounds: tuple[int, ...]) -> None:
        """`rounds` has what is left in each of the kit's weapons that takes ammunition."""
        self.kit = kit
        loadable = [weapon for weapon in kit.weapons if weapon.ammo]
        names = [weapon.name for weapon in loadable]
        self._rounds, self._places = rounds, {name: place for place, name in enumerate(names)}
        self.ammo = ReadOnly(zip(names, rounds, strict=True))
        guns = [weapon for weapon in loadable if weapon.is_gun]
        self.carries_gun = bool(guns)
        self.loaded_guns = tuple(gun for gun in guns if self.ammo[gun.name])
        self.first_melee = next(weapon for weapon in kit.weapons if weapon.is_melee)

        arms = tuple(
            Armed(weapon, weapon.most_shots(self.ammo.get(weapon.name, 0), kit.volleys))
            for weapon in kit.weapons
        )
        self.arms = _shared_arms(kit.rules, arms, kit.stress)
        # The greatest distances at which he can attack, and do so with a bullet to spare.
        self.reach = _reach(weapon for weapon, shots in arms if shots and not weapon.thrown)
        self.extra_shot_reach = _reach(gun for gun in guns if self.ammo[gun.name] > 1)
        self.throwable = tuple(each for each in arms if each.weapon.thrown and each.shots)
        self.sprayers = tuple(gun for gun in self.loaded_guns if gun.spray_bonus is not None)

    def holding(self, weapon: str, rounds: int) -> "Loadout":
        """The same weapons, with this many rounds in one of them."""
        held = list(self._rounds)
        held[self._places[weapon]] = rounds
        return load(self.kit, tuple(held))


def _reach(weapons: Iterable[Weapon]) -> int:
    return max((len(weapon.range) for weapon in weapons), default=0) - 1


load = lru_cache(maxsize=4096)(Loadout)
