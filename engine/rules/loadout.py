"""A combatant's weapons as they are loaded.

One is built for each state of the ammunition, and shared by every fight that gets there.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, final

import msgspec

from ..model.readonly import ReadOnly
from ..model.ruleset import Rules
from ..model.weapons import Weapon


class Armed(NamedTuple):
    weapon: Weapon
    shots: int  # The most that one action can fire or throw; 0 if it is empty.


class Arms(msgspec.Struct, frozen=True, eq=False):
    """What he can strike with. Loadouts that can do the same share one, which hashes quickly."""

    rules: Rules
    weapons: tuple[Armed, ...]
    stress: bool


@lru_cache(maxsize=512)
def _shared_arms(rules: Rules, weapons: tuple[Armed, ...], stress: bool) -> Arms:
    return Arms(rules, weapons, stress)


class Kit(msgspec.Struct, frozen=True, cache_hash=True):
    """The part of a loadout that never changes."""

    rules: Rules
    weapons: tuple[Weapon, ...]
    volleys: bool  # An attack may fire up to the gun's rate of fire.
    stress: bool  # Intimidation and maneuvers are in play.


@final
class Loadout:
    def __init__(self, kit: Kit, rounds: tuple[int, ...]) -> None:
        """`rounds` has what is left in each of the kit's weapons that takes ammunition."""
        self.kit = kit
        loadable = [weapon for weapon in kit.weapons if weapon.ammo]
        names = [weapon.name for weapon in loadable]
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
        self.reach = _reach([weapon for weapon, shots in arms if shots and not weapon.thrown])
        self.extra_shot_reach = _reach([gun for gun in guns if self.ammo[gun.name] > 1])
        self.throwable = tuple(each for each in arms if each.weapon.thrown and each.shots)
        self.sprayers = tuple(gun for gun in self.loaded_guns if gun.spray_bonus is not None)

    def holding(self, weapon: str, rounds: int) -> "Loadout":
        """The same weapons, with this many rounds in one of them."""
        return _holding(self, weapon, rounds)


@lru_cache(maxsize=8192)
def _holding(loadout: Loadout, weapon: str, rounds: int) -> Loadout:
    return load(loadout.kit, tuple({**loadout.ammo, weapon: rounds}.values()))


def _reach(weapons: Iterable[Weapon]) -> int:
    return max((len(weapon.range) for weapon in weapons), default=0) - 1


@lru_cache(maxsize=4096)
def load(kit: Kit, rounds: tuple[int, ...]) -> Loadout:
    return Loadout(kit, rounds)
