"""Covering fire: a bullet at whoever is about to attack an ally."""

from collections.abc import Iterable

from ...events import Attack, Lost, Parts, Suppressed
from ...model.ruleset import Rules
from ...odds import mean_odds, my_blow_odds
from ...options import Option
from ...portrait import Portrait
from ..asking import Asking
from ..blow import HitOdds, One, RulesContext
from ..fight import Fight
from ..fighter import Fighter
from ..modifiers import part
from ..outlook import Outlook
from ..plan import Plan
from ..seams import Order
from ..strikes import strike
from .base import Action, Explanation


def first_threats(
    ground: RulesContext, order: Order, zone: str, cover: Option, attackers: Iterable[One]
) -> list[One]:
    """Whom covering fire from this zone falls on: the fastest in range of the ally's attackers."""
    gun, distances = ground.weapons[cover.weapon], ground.field.ranges[zone]
    in_range = {it.name: it for it in attackers if it.zone and gun.reaches(distances[it.zone])}
    for moment in order:
        if threats := [in_range[name] for name in moment if name in in_range]:
            return threats
    return []


def _attacks_ally(action: Option, cover: Option) -> bool:
    return action.kind == "attack" and action.target == cover.ally


def _penalty(rules: Rules) -> Parts:
    return part("covering", rules.covering_fire_penalty)


class CoverAction(Action):
    kind = "cover"
    fields = ("ally", "weapon")
    hostile = True
    goes_first = True
    words = ("protect",)
    label = "cover {ally} ({weapon})"
    doing = "covers"
    told = ("{actor} lays covering fire on {target}",)
    event = Attack
    observed = True
    unavailable = "Covering fire takes a loaded gun, and an ally on whom an attack is declared."

    def offers(self, fight: Fight, fighter: Fighter, plan: Plan) -> Iterable[Option]:
        if not (fight.under_fire and fight.interrupts):
            return ()
        return [
            Option("cover", ally=ally, weapon=gun.name)
            for ally, side in fight.under_fire.items()
            if side == fighter.side and ally != fighter.name
            for gun in plan.loadout.loaded_guns
        ]

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        enemies = fight.enemies[fighter.side]
        attackers = [it for it in enemies if it.plan and _attacks_ally(it.plan.action, option)]
        threats = first_threats(fight, fight.order, fighter.zone, option, attackers)
        if not threats:
            fight.emit(Lost(fighter.name, option, "no_attacker"))
            return
        enemy, weapon = fight.dice.by_lot(threats)[0], fight.weapons[option.weapon]
        yield from strike(fight, fighter, enemy, weapon, self.kind, _penalty(fight.rules))
        if enemy.plan:
            enemy.plan.suppressed = True
        if enemy.status == "standing":
            fight.emit(Suppressed(enemy.name, fighter.name))

    def targets(self, view: Outlook, option: Option) -> list[Portrait]:
        attackers = [view[it.actor] for it in view.declared if _attacks_ally(it.action, option)]
        return first_threats(view, view.order, view.standpoint, option, attackers)

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        edge, threats = _penalty(view.rules), self.targets(view, option)
        return mean_odds([my_blow_odds(view, it, option.weapon, self.kind, edge) for it in threats])

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        penalty = view.rules.suppressed_penalty
        return Explanation(chance, f"one bullet at the attacker, who then has {penalty:+}")
