"""A combatant's weapons as they are loaded, and the options that they give him.

Both are built once for each state of the ammunition, then shared by every fight that gets there.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from ..model.readonly import ReadOnly
from ..model.ruleset import Rules
from ..model.weapons import Weapon
from ..options import Option


class Armed(NamedTuple):
    weapon: Weapon
    shots: int  # The most that one action can fire or throw; 0 if it is empty.


class Repertoire(dict[tuple[str, int, frozenset[str]], tuple[Option, ...]]):
    """What can be done to one enemy, by his name, his distance and the tricks already on him."""

    def __init__(self, rules: Rules, arms: tuple[Armed, ...], stress: bool) -> None:
        self.rules, self.arms, self.stress = rules, arms, stress

    def __missing__(self, key: tuple[str, int, frozenset[str]]) -> tuple[Option, ...]:
        target, distance, tricks_placed = key
        options = [
            Option("attack", target=target, weapon=weapon.name, shots=shots)
            for weapon, most in self.arms
            if weapon.reaches(distance) and not weapon.thrown
            for shots in range(1, most + 1)
        ]
        if self.stress:
            if distance <= self.rules.intimidate_range:
                options.append(Option("intimidate", target=target))
            weapons = tuple(weapon for weapon, _ in self.arms)
            options += [
                Option("maneuver", target=target, trick=trick)
                for trick in trick_skills(self.rules, weapons, distance)
                if trick not in tricks_placed
            ]
        self[key] = tuple(options)
        return self[key]


def trick_skills(rules: Rules, weapons: tuple[Weapon, ...], distance: int) -> dict[str, str]:
    """The maneuvers that work at this distance, and the skill that each is tried with."""
    skills: dict[str, str] = {}
    for weapon in weapons:
        if weapon.is_gun and weapon.reaches(distance):
            skills.setdefault("aim", weapon.skill)
    if distance <= rules.rattle_range:
        skills["rattle"] = "intimidation"
    if distance == 0:
        skills["trip"] = "fists"
    return skills


_repertoire = lru_cache(maxsize=512)(Repertoire)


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

        arms = tuple(Armed(weapon, self._most_shots(weapon)) for weapon in kit.weapons)
        self.against = _repertoire(kit.rules, arms, kit.stress)
        # The greatest distances at which he can attack, and do so with a bullet to spare.
        self.reach = _reach(weapon for weapon, shots in arms if shots and not weapon.thrown)
        self.extra_shot_reach = _reach(gun for gun in guns if self.ammo[gun.name] > 1)
        self.throwable = tuple(each for each in arms if each.weapon.thrown and each.shots)
        self.sprayers = tuple(gun for gun in self.loaded_guns if gun.spray_bonus is not None)
        not_full = [gun.name for gun in guns if self.ammo[gun.name] < gun.ammo]
        self.reloads = tuple(Option("reload", weapon=name) for name in not_full)
        self.quick_reloads = tuple(Option("quick_reload", weapon=name) for name in not_full)

    def _most_shots(self, weapon: Weapon) -> int:
        if weapon.is_melee:
            return 1
        rate = weapon.rof if self.kit.volleys or weapon.thrown else 1
        return min(rate, self.ammo[weapon.name])

    def holding(self, weapon: str, rounds: int) -> "Loadout":
        """The same weapons, with this many rounds in one of them."""
        held = list(self._rounds)
        held[self._places[weapon]] = rounds
        return load(self.kit, tuple(held))


def _reach(weapons: Iterable[Weapon]) -> int:
    return max((len(weapon.range) for weapon in weapons), default=0) - 1


load = lru_cache(maxsize=4096)(Loadout)
