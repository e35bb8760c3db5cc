"""Weapons, and the ones that every scenario has to hand."""

import msgspec


class Weapon(msgspec.Struct, frozen=True, cache_hash=True):
    name: str
    skill: str
    bonus: int = 0
    range: tuple[int, ...] = (0,)  # The modifier at each distance; no attack beyond the last.
    rof: int = 1
    ammo: int = 0
    thrown: bool = False
    spray_bonus: int | None = None  # Only a weapon that has one can spray.

    @property
    def is_gun(self) -> bool:
        return self.ammo > 0 and not self.thrown

    @property
    def is_melee(self) -> bool:
        return self.ammo == 0

    def reaches(self, distance: int) -> bool:
        return distance < len(self.range)

    def most_shots(self, rounds: int, volleys: bool) -> int:
        """The most that one action can fire or throw, with so many rounds left."""
        if self.is_melee:
            return 1
        return min(self.rof if volleys or self.thrown else 1, rounds)


def _blades(bonus: int, *names: str) -> list[Weapon]:
    return [Weapon(name, "weapons", bonus) for name in names]


FISTS = "fists"
WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon(FISTS, "fists"),
        *_blades(0, "knife", "dagger", "shortsword"),
        *_blades(1, "war-axe", "broadsword", "battle-axe", "bastard-sword"),
        *_blades(2, "sabre", "halberd", "lance", "greatsword", "bastard-sword-two-handed"),
        Weapon("derringer", "guns", range=(0, -2), ammo=1),
        Weapon("revolver", "guns", range=(0, 0, -1), rof=2, ammo=6),
        Weapon("shotgun", "guns", bonus=1, range=(1, 0, -2), rof=2, ammo=2),
        Weapon("winchester", "guns", bonus=1, range=(-1, 0, 0, 0), ammo=12),
        Weapon("gatling", "guns", bonus=3, range=(-2, 0, 0, -1), rof=4, ammo=40, spray_bonus=2),
        Weapon("dynamite", "athletics", range=(0, 0), rof=2, ammo=2, thrown=True),
    )
}
