"""Hostile acts without a bullet: intimidation and maneuvers. They exist under stress only."""

from collections.abc import Iterable

from ...events import Intimidated, Lost, Maneuvered, Roll
from ...model.ruleset import Rules
from ...model.weapons import Weapon
from ...odds import NO_CHANCE
from ...options import Option
from ..asking import Asking
from ..aspects import place_aspect
from ..blow import HitOdds, guard
from ..contest import award_spin, contest, roll_fudge
from ..fight import Fight
from ..fighter import Fighter
from ..harm.stress import shift_odds
from ..hiding import has_slipped_away
from ..loadout import Arms
from ..modifiers import total_of
from ..outlook import Outlook
from ..perks import set_off
from ..plan import Plan
from ..strikes import sight
from ..threats import settle_threat
from .base import Action, Explanation, Sighting

Skills = tuple[str, str]  # The one that tries it, and the one that resists.


class _Trick(Action):
    hostile = True

    def skills(
        self, rules: Rules, weapons: Iterable[Weapon], trick: str, distance: int
    ) -> Skills | None:
        """None if it can't be tried at this distance."""
        raise NotImplementedError

    def offers_against(self, enemy: Sighting, arms: Arms) -> Iterable[Option]:
        weapons = [each.weapon for each in arms.weapons]
        return [
            self.option(target=enemy.name, trick=trick)
            for trick in self.tricks or ("",)
            if arms.stress and trick not in enemy.tricks
            if self.skills(arms.rules, weapons, trick, enemy.distance)
        ]

    def why_not(self, view: Outlook, wanted: Option) -> str:
        if not view.uses_stress:
            return ""
        done = ", or has had it done already" if self.tricks else ""
        return f"{wanted.target} is too far off for that{done}."

    def _roll(
        self, fight: Fight, actor: Fighter, action: Option
    ) -> Asking[tuple[Roll, Roll] | None]:
        target, distance = fight.fighters[action.target], sight(fight, actor, action)
        if distance is None:
            return None
        skills = self.skills(fight.rules, actor.loadout.kit.weapons, action.trick, distance)
        if skills is None:
            fight.emit(Lost(actor.name, action, "out_of_range"))
            return None
        if has_slipped_away(fight, actor, target):
            return None
        roll = roll_fudge(fight, actor, skills[0], ())
        defence = roll_fudge(fight, target, skills[1], guard(fight.rules, target))
        return (yield from contest(fight, action.trick or action.kind, roll, defence))

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        me, target, rules = view.me, view[option.target], view.rules
        if target.zone is None:
            return NO_CHANCE
        weapons = [view.weapons[name] for name in me.weapons]
        distance = view.field.ranges[view.standpoint][target.zone]
        skills = self.skills(rules, weapons, option.trick, distance)
        if skills is None:
            return NO_CHANCE
        lead = me.skills[skills[0]] - target.skills[skills[1]] - total_of(guard(rules, target))
        return shift_odds(lead + (me.spin - target.spin) * rules.spin_bonus)


class IntimidateAction(_Trick):
    kind = "intimidate"
    occasions = ("scare", "take_out")
    fields = ("target",)
    harms = True
    words = ("threaten", "scare")
    doing = "threatens"
    event = Intimidated
    unavailable = "These rules have no threats, or nobody whom you can see is near enough."

    def skills(
        self, rules: Rules, weapons: Iterable[Weapon], trick: str, distance: int
    ) -> Skills | None:
        return ("intimidation", "resolve") if distance <= rules.intimidate_range else None

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        if rolls := (yield from self._roll(fight, fighter, option)):
            target = fight.fighters[option.target]
            if (yield from settle_threat(fight, rolls[0], rolls[1])):
                yield from set_off(fight, fighter, "scare", target)
                if target.status == "taken_out":
                    yield from set_off(fight, fighter, "take_out", target)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(chance, "hits Composure")


class ManeuverAction(_Trick):
    kind = "maneuver"
    occasions = ("trick",)
    fields = ("target", "trick")
    tricks = ("aim", "rattle", "trip")
    event = Maneuvered
    unavailable = "These rules have no tricks, or there is nobody to try one on."

    def skills(
        self, rules: Rules, weapons: Iterable[Weapon], trick: str, distance: int
    ) -> Skills | None:
        if trick == "rattle":
            return ("intimidation", "resolve") if distance <= rules.rattle_range else None
        if trick == "trip":
            return ("fists", "athletics") if distance == 0 else None
        guns = [weapon for weapon in weapons if weapon.is_gun and weapon.reaches(distance)]
        return (guns[0].skill, "athletics") if guns else None

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        if rolls := (yield from self._roll(fight, fighter, option)):
            (roll, defence), target, trick = rolls, fight.fighters[option.target], option.trick
            shifts = roll.total - defence.total
            # A faster ally may have placed the same trick since this one was declared.
            success = shifts > 0 and trick not in target.tricks
            fight.emit(Maneuvered(fighter.name, target.name, trick, roll, defence, success))
            award_spin(fight, target, -shifts)
            if success:
                place_aspect(fight, fighter, target, trick, shifts)
                yield from set_off(fight, fighter, "trick", target)

    def describe(self, option: Option) -> str:
        return f"{'aim at' if option.trick == 'aim' else option.trick} {option.target}"

    def doing_of(self, option: Option) -> str:
        return "aims at" if option.trick == "aim" else f"{option.trick}s"

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(chance, f"for a free {view.rules.invoke_bonus:+} on a later roll")
