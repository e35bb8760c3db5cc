"""Fanning the hammer, which a perk grants."""

from collections.abc import Iterable

from ...events import Attack, Lost
from ...model.weapons import Weapon
from ...odds import my_blow_odds
from ...options import Option
from ..asking import Asking
from ..blow import HitOdds, turn_edge
from ..fight import Fight
from ..fighter import Fighter
from ..hiding import believed_zone, has_slipped_away
from ..outlook import Outlook
from ..perks import OF_HIS_BLOW
from ..plan import Plan
from ..strikes import is_stopped, sight, strike, swing
from .base import Action, Explanation

BULLETS = 3
REACH = 1


class FanAction(Action):
    kind = "fan"
    occasions = OF_HIS_BLOW
    fields = ("target", "weapon", "shots")
    hostile = True
    harms = True
    granted_as = (
        f"fan: {BULLETS} bullets within {REACH} zone, going on to the next man as one falls"
    )
    label = "fan {target} ({arms})"
    doing = "fans"
    told = ("{actor} fans the hammer at {target}",)
    event = Attack
    fixed_shots = BULLETS
    unavailable = (
        "Fanning takes three bullets in a revolver or the like, and an enemy within one zone."
    )

    def takes(self, weapon: Weapon) -> bool:
        return weapon.is_gun and weapon.rof > 1

    def offers(self, fight: Fight, fighter: Fighter, plan: Plan) -> Iterable[Option]:
        distances, loadout = fight.field.ranges[plan.zone], plan.loadout
        guns = [it for it in loadout.loaded_guns if self.takes(it)]
        return [
            self.option(target=enemy.name, weapon=gun.name, shots=BULLETS)
            for enemy in fight.enemies[fighter.side]
            if (zone := believed_zone(enemy, fighter.side))
            for gun in guns
            if loadout.ammo[gun.name] >= BULLETS and _reaches(gun, distances[zone])
        ]

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        gun, option = fight.weapons[option.weapon], swing(fight, fighter, option)
        distance = sight(fight, fighter, option)
        if distance is None:
            return
        if not _reaches(gun, distance):
            fight.emit(Lost(fighter.name, option, "out_of_range"))
            return
        if has_slipped_away(fight, fighter, fight.fighters[option.target], gun):
            return
        status = fighter.status
        for _ in range(BULLETS):
            if is_stopped(fighter, gun, status):
                return
            option = swing(fight, fighter, option)
            target = fight.fighters[option.target]
            if target.status == "standing":
                edge = turn_edge(fight.rules, 0, False, plan.suppressed)
                yield from strike(fight, fighter, target, gun, self.kind, edge)

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        return my_blow_odds(view, view[option.target], option.weapon, self.kind)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(f"{chance} each", "goes on to the next man there")


def _reaches(gun: Weapon, distance: int) -> bool:
    return distance <= REACH and gun.reaches(distance)
