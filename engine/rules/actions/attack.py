"""An attack on one enemy, and the two extras that aim it."""

from collections.abc import Iterable

from ...events import Attack, Lost
from ...model.field import CUT_OFF, how_far_for_a_shot
from ...model.ruleset import Rules
from ...model.weapons import Weapon
from ...odds import my_blow_odds
from ...options import Option
from ..asking import Asking
from ..blow import HitOdds, RulesContext, turn_edge, volley
from ..fight import Fight
from ..fighter import Fighter
from ..hiding import believed_zone, has_slipped_away
from ..loadout import Arms
from ..modifiers import part
from ..outlook import Outlook
from ..perks import OF_HIS_BLOW
from ..plan import Plan
from ..strikes import sight, strike_each, swing
from .base import Action, Circumstances, Explanation, Extra, Sighting


class AttackAction(Action):
    kind = "attack"
    occasions = OF_HIS_BLOW
    fields = ("target", "weapon", "shots")
    hostile = True
    harms = True
    aimed = True
    label = "attack {target} ({arms})"
    doing = "attacks"
    event = Attack
    observed = True
    unavailable = "Nobody whom you can see is within reach."

    def offers_against(self, enemy: Sighting, arms: Arms) -> Iterable[Option]:
        for weapon, most in arms.weapons:
            if self.takes(weapon) and weapon.reaches(enemy.distance):
                for shots in range(1, most + 1):
                    yield self.option(target=enemy.name, weapon=weapon.name, shots=shots)

    def why_not(self, view: Outlook, wanted: Option) -> str:
        name, zone = wanted.target, view[wanted.target].zone or ""
        distance = view.field.ranges[view.standpoint][zone]
        for gun, left in view.ammo.items():
            if not left and self.takes(view.weapons[gun]) and view.weapons[gun].reaches(distance):
                return f"Your {gun} is empty, and nothing else reaches {name}."
        if view.turn and view.turn.extra_shot:
            return f"You have no gun that reaches {name} with a bullet for the extra shot."
        how_far = how_far_for_a_shot(view.field, view.standpoint, zone)
        return f"{name} is {how_far}, and none of your weapons reaches so far."

    def verbs_with(self, weapon: Weapon | None) -> tuple[str, ...]:
        if weapon and weapon.is_melee:
            return "hit", "strike", "punch" if weapon.skill == "fists" else "stab"
        return "shoot", "fire"

    def takes(self, weapon: Weapon) -> bool:
        return not weapon.thrown

    def follows_aiming(self, option: Option, plan: Plan) -> bool:
        return not plan.extra_shot or plan.loadout.ammo.get(option.weapon, 0) > option.shots

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        declared, option = option, swing(fight, fighter, option)
        rules, target = fight.rules, fight.fighters[option.target]
        weapon, distance = fight.weapons[option.weapon], sight(fight, fighter, option)
        if distance is None:
            return
        if not weapon.reaches(distance):
            zone = believed_zone(target, fighter.side) or target.zone
            is_closed = fight.field.distances[fighter.zone][zone] == CUT_OFF
            fight.emit(Lost(fighter.name, option, "closed" if is_closed else "out_of_range"))
            return
        if has_slipped_away(fight, fighter, target, weapon):
            return
        edge = turn_edge(rules, plan.steady, plan.ambush, plan.suppressed)
        if option is not declared:
            edge += part("swing", rules.swing_penalty)
        edges = [edge + volley(rules, option.shots)] * option.shots
        if plan.extra_shot:
            edges.append(edge)
        yield from strike_each(fight, fighter, target, weapon, self.kind, edges)

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        edge = volley(view.rules, option.shots)
        if view.turn:
            edge += turn_edge(view.rules, view.turn.steady, view.turn.ambush)
        return my_blow_odds(view, view[option.target], option.weapon, self.kind, edge)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        target, circumstance = view[option.target], ""
        if target.defending:
            circumstance = "on full defence"
        elif target.name in view.exposed:
            circumstance = "moving"
        elif target.zone and target.zone != view.standpoint and view.field.zones[target.zone].cover:
            circumstance = "in cover"
        return Explanation(f"{chance} each" if option.shots > 1 else chance, circumstance)


class SteadyExtra(Extra):
    kind = "steady"
    label = "steady the hand"
    paid_for = "a steady hand"
    has_own_limit = True
    unavailable = "Your hand is as steady as it gets, or nobody is within reach."

    def cost(self, rules: Rules) -> int:
        return rules.steady_cost

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        in_reach = circumstances.has_enemy_within(circumstances.loadout.reach)
        may_steady = circumstances.steady < circumstances.rules.max_steady
        return [self.option()] if in_reach and may_steady else []

    def follows_aiming(self, option: Option, plan: Plan) -> bool:
        return True

    def add_to_plan(self, context: RulesContext, plan: Plan, option: Option) -> None:
        plan.steady += 1

    def menu_label(self, view: Outlook, option: Option) -> str:
        return f"steady {view.rules.steady_bonus:+}"

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail="on each bullet of this attack")


class ExtraShotExtra(Extra):
    kind = "extra_shot"
    label = "add an extra shot"
    paid_for = "an extra shot"
    has_own_limit = True
    unavailable = "An extra shot takes a second bullet and a target, and you may buy only one."

    def cost(self, rules: Rules) -> int:
        return rules.extra_shot_cost

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        in_reach = circumstances.has_enemy_within(circumstances.loadout.extra_shot_reach)
        return [self.option()] if in_reach and not circumstances.extra_shot else []

    def follows_aiming(self, option: Option, plan: Plan) -> bool:
        return True

    def add_to_plan(self, context: RulesContext, plan: Plan, option: Option) -> None:
        plan.extra_shot = True

    def menu_label(self, view: Outlook, option: Option) -> str:
        return "extra shot"

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail="one more bullet in this attack")
