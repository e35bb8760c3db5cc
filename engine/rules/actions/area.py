"""Attacks on a whole zone: spraying it with bullets, and throwing something into it."""

from collections.abc import Iterable

from ...events import Attack, Lost, Thrown
from ...model.weapons import Weapon
from ...odds import mean_odds, my_blow_odds
from ...options import Option
from ...portrait import Portrait
from ..asking import Asking
from ..blow import HitOdds
from ..fight import Fight
from ..fighter import Fighter
from ..hiding import believed_zone, has_slipped_away, search_zone
from ..outlook import Outlook
from ..perks import OF_HIS_BLOW
from ..plan import Plan
from ..strikes import is_stopped, reaches_zone, strike
from .base import Action, Explanation, out_of_reach


class _AreaAction(Action):
    hostile = True
    event = Attack

    def targets(self, view: Outlook, option: Option) -> list[Portrait]:
        return [each for each in view.enemies if each.standing and each.zone == option.zone]

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        targets = self.targets(view, option)
        return mean_odds([my_blow_odds(view, each, option.weapon, self.kind) for each in targets])


class SprayAction(_AreaAction):
    kind = "spray"
    occasions = OF_HIS_BLOW
    fields = ("zone", "weapon")
    words = ("rake",)
    label = "spray {zone} ({weapon})"
    doing = "sprays"
    told = ("{actor} rakes {target} with the {weapon}", "{actor}'s {weapon} sweeps over {target}")
    unavailable = "That takes a loaded gun that can spray, and an enemy in its range."

    def offers(self, fight: Fight, fighter: Fighter, plan: Plan) -> Iterable[Option]:
        if not plan.loadout.sprayers:
            return ()
        held = {believed_zone(enemy, fighter.side) for enemy in fight.enemies[fighter.side]}
        return [
            Option("spray", zone=zone, weapon=gun.name)
            for gun in plan.loadout.sprayers
            for zone, distance in fight.field.ranges[plan.zone].items()
            if zone in held and gun.reaches(distance)
        ]

    def why_not(self, view: Outlook, wanted: Option) -> str:
        if not self.targets(view, wanted):
            return f"{wanted.zone} has no enemy that you can see."
        return out_of_reach(self, view, wanted.zone)

    def takes(self, weapon: Weapon) -> bool:
        return weapon.spray_bonus is not None

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        weapon, side = fight.weapons[option.weapon], fighter.side
        if not reaches_zone(fight, fighter, option):
            return
        targets = [each for each in fight.enemies[side] if believed_zone(each, side) == option.zone]
        if not targets:
            fight.emit(Lost(fighter.name, option, "target_gone"))
        if len(targets) > fighter.ammo[weapon.name]:
            targets = fight.dice.by_lot(targets)[: fighter.ammo[weapon.name]]
        status = fighter.status
        for target in targets:
            if is_stopped(fighter, weapon, status):
                return
            if target.status == "standing" and not has_slipped_away(fight, fighter, target, weapon):
                yield from strike(fight, fighter, target, weapon, self.kind)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(f"{chance} each", "one bullet at each enemy seen there")


class ThrowAction(_AreaAction):
    kind = "throw"
    occasions = OF_HIS_BLOW
    fields = ("zone", "weapon", "shots")
    words = ("lob",)
    label = "throw into {zone} ({arms})"
    shots_noun = "sticks"
    doing = "throws into"
    told = ("The blast reaches for {target}", "{target} is in the blast")
    unavailable = "You have nothing to throw."

    def offers(self, fight: Fight, fighter: Fighter, plan: Plan) -> Iterable[Option]:
        if not plan.loadout.throwable:
            return ()
        return [
            Option("throw", zone=zone, weapon=weapon.name, shots=sticks)
            for weapon, most in plan.loadout.throwable
            for zone, distance in fight.field.ranges[plan.zone].items()
            if weapon.reaches(distance)
            for sticks in range(1, most + 1)
        ]

    def why_not(self, view: Outlook, wanted: Option) -> str:
        return out_of_reach(self, view, wanted.zone)

    def takes(self, weapon: Weapon) -> bool:
        return weapon.thrown

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        weapon = fight.weapons[option.weapon]
        if not reaches_zone(fight, fighter, option):
            return
        status = fighter.status
        for _ in range(option.shots):
            if is_stopped(fighter, weapon, status) and not fight.rules.fallen_act:
                break
            fight.spend_round(fighter, weapon, option.zone)
            fight.emit(Thrown(fighter.name, option.zone, weapon.name, fighter.ammo[weapon.name]))
            for victim in fight.present:
                if victim.zone == option.zone and victim.status == "standing":
                    yield from strike(fight, fighter, victim, weapon, self.kind)
        search_zone(fight, fighter, option.zone)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        caught = ["you"] if option.zone == view.standpoint else []
        caught += [each.name for each in view.allies if each.standing and each.zone == option.zone]
        gist = f"{chance} each" if self.odds(view, option).chance else "no enemy seen"
        if caught:
            return Explanation(f"{gist}; hits {caught[0] if len(caught) == 1 else 'your own'} too!")
        return Explanation(gist, "everybody there, cover or not")
