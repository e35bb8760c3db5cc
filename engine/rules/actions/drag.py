"""Dragging a friend clear, which a perk grants."""

from collections.abc import Iterable

from ...events import Lost, Suppressed
from ...model.ruleset import Rules
from ...options import Option
from ..asking import Asking
from ..blow import RulesContext
from ..fight import Fight
from ..fighter import Fighter
from ..movement import cross, walk
from ..outlook import Outlook
from ..plan import Plan
from .base import Explanation, Extra


def _can_be_dragged(friend: Fighter, zone: str) -> bool:
    return friend.is_present and friend.zone == zone and not friend.secrets.hiding


class DragExtra(Extra):
    kind = "drag"
    fields = ("ally", "zone")
    exposing = True
    granted_as = "drag: a step that takes a friend along, and hinders the attacks declared on him"
    words = ("pull", "haul")
    label = "drag {ally} to {zone}"
    doing = "drags"
    paid_for = "dragging a friend"
    told = ("{actor} takes {ally} by the collar.",)
    unavailable = "No friend is here to be dragged."

    def cost(self, rules: Rules) -> int:
        return rules.step_cost

    def offers(self, fight: Fight, fighter: Fighter, plan: Plan) -> Iterable[Option]:
        return [
            self.option(ally=friend.name, zone=zone)
            for friend in fight.gangs[fighter.side]
            if friend is not fighter and _can_be_dragged(friend, plan.zone)
            for zone in fight.field.zones[plan.zone].links
        ]

    def add_to_plan(self, context: RulesContext, plan: Plan, option: Option) -> None:
        plan.errands += (option,)
        plan.zone = option.zone

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        friend, origin = fight.fighters[option.ally], fighter.zone
        step = Option("step", zone=option.zone)
        yield from walk(fight, fighter, step)
        if fighter.zone != option.zone or fighter.status != "standing":
            return
        if not _can_be_dragged(friend, origin):
            fight.emit(Lost(fighter.name, option, "target_gone"))
            return
        yield from cross(fight, friend, step)
        for enemy in fight.enemies[fighter.side]:
            if enemy.plan and enemy.plan.action.target == friend.name and not enemy.plan.suppressed:
                enemy.plan.suppressed = True
                fight.emit(Suppressed(enemy.name, fighter.name))

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        penalty = view.rules.suppressed_penalty
        return Explanation(detail=f"attacks declared on him have {penalty:+}; you still act")
