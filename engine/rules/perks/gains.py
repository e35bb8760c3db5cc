"""What a perk can bring. One that would change nothing just now is passed over in silence."""

from collections.abc import Callable

import msgspec

from ...events import Disarmed, Parts, PerkUsed, Recovered, SpinGained
from ...model.sheet import Perk
from ...model.weapons import Weapon
from ..asking import Asking
from ..aspects import place_aspect
from ..blow import guard
from ..bullets import let_fly
from ..contest import contest, roll_fudge
from ..fight import Fight
from ..fighter import Fighter
from ..hiding import believed_zone, has_slipped_away
from ..modifiers import part
from ..threats import settle_threat

SPARED = "spared"  # The one occasion on which a man who is down has a gain, which is a shot.


class Occasion(msgspec.Struct, frozen=True, eq=False):
    """A perk as it goes off."""

    fight: Fight
    perk: Perk
    gainer: Fighter
    foe: Fighter | None  # Whoever the occasion was about.

    @property
    def edge(self) -> Parts:
        """What the perk adds to a roll that it brings."""
        return part(self.perk.name, self.perk.bonus)

    def announce(self) -> None:
        perk = self.perk
        gain = "last_shot" if perk.on == SPARED else perk.gain or ""
        self.fight.emit(PerkUsed(self.gainer.name, perk.name, gain, perk.bonus))

    def place_of(self, enemy: Fighter) -> str:
        """Where the gainer's side takes him to be, or ""."""
        return believed_zone(enemy, self.gainer.side) or ""

    def enemies_placed(self) -> list[Fighter]:
        return [it for it in self.fight.enemies[self.gainer.side] if self.place_of(it)]

    def distance_to(self, zone: str) -> int:
        return self.fight.field.ranges[self.gainer.zone][zone]

    def gun_for(self, zone: str) -> Weapon | None:
        guns = self.gainer.loadout.loaded_guns
        return next((gun for gun in guns if gun.reaches(self.distance_to(zone))), None)

    def weapon_for(self, zone: str) -> Weapon | None:
        """One who is down can still pull a trigger, but can't deal a blow."""
        melee = self.gainer.loadout.first_melee
        is_at_hand = self.gainer.standing and melee.reaches(self.distance_to(zone))
        return self.gun_for(zone) or (melee if is_at_hand else None)


def _scramble(occasion: Occasion) -> None:
    if occasion.fight.uses_scramble:
        occasion.gainer.scramble += occasion.perk.bonus
        occasion.announce()


def _fate(occasion: Occasion) -> None:
    occasion.gainer.gain_fate(occasion.perk.bonus)
    occasion.announce()


def _spin(occasion: Occasion) -> None:
    if occasion.fight.harm.stress and not occasion.gainer.spin:
        occasion.announce()
        occasion.gainer.spin = True
        occasion.fight.emit(SpinGained(occasion.gainer.name))


def _guard(occasion: Occasion) -> None:
    if not occasion.gainer.defending:
        occasion.gainer.defending = True
        occasion.announce()


def _reload(occasion: Occasion) -> None:
    gainer = occasion.gainer
    guns = [it for it in gainer.loadout.kit.weapons if it.is_gun and gainer.ammo[it.name] < it.ammo]
    if guns:
        occasion.announce()
        occasion.fight.reload(gainer, guns[0])


def _recovery(occasion: Occasion) -> None:
    fight, gainer = occasion.fight, occasion.gainer
    if fight.harm.stress and gainer.health:
        occasion.announce()
        box, gainer.health = gainer.health[-1], gainer.health[:-1]
        gainer.vigour = fight.harm.vigour(gainer)
        fight.emit(Recovered(gainer.name, box, gainer.vigour))


def _watch(occasion: Occasion) -> None:
    fight, gainer = occasion.fight, occasion.gainer
    zone = occasion.place_of(occasion.foe or gainer)
    gun = occasion.gun_for(zone) if zone else None
    if gun and fight.rules.watch and all(it.actor != gainer.name for it in fight.watches):
        occasion.announce()
        fight.begin_watch(gainer, zone, gun.name)


def _tag(occasion: Occasion) -> None:
    foe = occasion.foe
    if foe and occasion.fight.harm.stress and foe.is_present and "aim" not in foe.tricks:
        occasion.announce()
        place_aspect(occasion.fight, occasion.gainer, foe, "aim", margin=0)


def _disarm(occasion: Occasion) -> None:
    foe = occasion.foe
    if foe and foe.is_present and not foe.secrets.hiding and foe.loadout.loaded_guns:
        gun = foe.loadout.loaded_guns[0]
        occasion.announce()
        foe.carry(foe.loadout.holding(gun.name, 0))
        occasion.fight.emit(Disarmed(foe.name, gun.name))


def _shot(occasion: Occasion) -> Asking[None]:
    fight, place_of = occasion.fight, occasion.place_of
    targets = [it for it in occasion.enemies_placed() if occasion.weapon_for(place_of(it))]
    if not targets:
        return
    if occasion.foe and occasion.foe in targets:
        target = occasion.foe
    else:
        target = min(fight.dice.by_lot(targets), key=lambda it: occasion.distance_to(place_of(it)))
    weapon = occasion.weapon_for(place_of(target))
    assert weapon
    occasion.announce()
    if has_slipped_away(fight, occasion.gainer, target, weapon):
        return
    blow = let_fly(fight, occasion.gainer, target, weapon, "free_shot", occasion.edge)
    yield from fight.harm.strike(fight, blow)
    yield from fire_if_spared(fight, target, occasion.gainer)


def fire_if_spared(fight: Fight, target: Fighter, attacker: Fighter) -> Asking[None]:
    """A blow has just been dealt. One whom it left down but alive may have a last shot."""
    if target.status == "taken_out" and target.how != "killed" and fight.round > 0:
        for perk in target.perks:
            if perk.on == SPARED:
                yield from _shot(Occasion(fight, perk, target, attacker))


def _threat(occasion: Occasion) -> Asking[None]:
    fight, bully, foe = occasion.fight, occasion.gainer, occasion.foe
    if not fight.harm.stress:
        return
    zone, enemies = occasion.place_of(foe or bully), occasion.enemies_placed()
    targets = [it for it in enemies if occasion.place_of(it) == zone and it is not foe]
    if targets:
        occasion.announce()
    for target in targets:
        if has_slipped_away(fight, bully, target):
            continue
        roll = roll_fudge(fight, bully, "intimidation", occasion.edge)
        defence = roll_fudge(fight, target, "resolve", guard(fight.rules, target))
        roll, defence = yield from contest(fight, "intimidate", roll, defence)
        yield from settle_threat(fight, roll, defence)


GAINS: dict[str, Callable[[Occasion], Asking[None] | None]] = {
    "scramble": _scramble,
    "fate": _fate,
    "spin": _spin,
    "guard": _guard,
    "reload": _reload,
    "recovery": _recovery,
    "watch": _watch,
    "tag": _tag,
    "disarm": _disarm,
    "shot": _shot,
    "threat": _threat,
}
COUNTED = ("scramble", "fate")  # These need a `bonus`,
ROLLED = ("shot", "threat")  # and these may have one.
AGAINST_A_FOE = ("tag", "disarm")
