"""Going to a joined zone: by a move, by a step that is paid for, or by sneaking."""

from collections.abc import Iterable

from ...events import Moved, Roll, Sneaked
from ...model.field import Zone
from ...model.ruleset import Rules
from ...odds import NO_CHANCE, blow_odds, mean_odds
from ...options import Option
from ...portrait import Hiding, Portrait
from ...records import replace
from ..asking import Asking
from ..blow import HitOdds, RulesContext
from ..contest import roll_in_secret, spin_of
from ..fight import Fight
from ..fighter import Fighter
from ..hiding import in_the_know
from ..movement import cross, is_closed, walk
from ..outlook import Outlook
from ..plan import Plan
from ..strikes import strike
from .base import Action, Circumstances, Explanation, Extra


def _ways(action: Action, origin: Zone) -> list[Option]:
    return [action.option(zone=zone) for zone in origin.links]


def why_no_way(view: Outlook, zone: str) -> str:
    """Says so, if the zone can't be reached in one move."""
    here, distances = view.standpoint, view.field.distances[zone]
    if zone == here:
        return f"You are at {zone} already."
    if zone in view.field.zones[here].links:
        return ""
    ways = [it for it in view.field.zones[here].links if distances[it] < distances[here]]
    way = f"The way there is by {' or '.join(ways)}." if ways else "It is cut off."
    return f"You go one zone at a time, and {zone} doesn't join {here}. {way}"


def _cover_at(view: Outlook, zone: str) -> str:
    cover = view.field.zones[zone].cover
    return f"cover {cover}" if cover else "no cover"


class MoveAction(Action):
    """One who carries no gun charges whomever he saw there."""

    kind = "move"
    fields = ("zone",)
    exposing = True
    keeps_hidden = True
    words = ("go", "run", "walk", "charge")
    label = "move to {zone}"
    doing = "runs to"
    told = (
        "{actor} runs from {origin} to {zone}.",
        "{actor} breaks for {zone}, and gets there.",
        "{actor} crosses to {zone}.",
    )
    event = Moved
    observed = True
    unavailable = "No way out of here is open."

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return _ways(self, circumstances.here)

    def why_not(self, view: Outlook, wanted: Option) -> str:
        return why_no_way(view, wanted.zone)

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        charges = fight.rules.charge_blow and not fighter.loadout.carries_gun
        enemies = fight.enemies[fighter.side] if charges else []
        seen_there = [it for it in enemies if it.zone == option.zone and not it.secrets.hiding]
        yield from walk(fight, fighter, option)
        if not fight.rules.fallen_act:  # His answer to a held shot may have felled one of them.
            seen_there = [it for it in seen_there if it.status == "standing"]
        if seen_there and fighter.zone == option.zone and fighter.status == "standing":
            target = fight.dice.by_lot(seen_there)[0]
            yield from strike(fight, fighter, target, fighter.loadout.first_melee, "charge")

    def targets(self, view: Outlook, option: Option) -> list[Portrait]:
        has_gun = any(view.weapons[name].is_gun for name in view.me.weapons)
        if has_gun or not view.rules.charge_blow:
            return []
        return [enemy for enemy in view.enemies if enemy.standing and enemy.zone == option.zone]

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        if not (targets := self.targets(view, option)):
            return NO_CHANCE
        blade = next(it for it in map(view.weapons.__getitem__, view.me.weapons) if it.is_melee)
        return mean_odds([blow_odds(view, view.me, it, blade, 0, "charge") for it in targets])

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        there = [each.name for each in view.enemies if each.standing and each.zone == option.zone]
        facts = ["a way out"] if view.field.zones[option.zone].exit else []
        facts += [f"{', '.join(there)} there"] if there else []
        is_a_charge = self.odds(view, option).chance
        gist = f"a charge, {chance}" if is_a_charge else _cover_at(view, option.zone)
        return Explanation(gist, "; ".join(facts))


class StepExtra(Extra):
    kind = "step"
    fields = ("zone",)
    exposing = True
    same_as = "move"
    label = "step to {zone}"
    doing = "steps to"
    paid_for = "a step"
    told = ("{actor} darts to {zone}.", "{actor} ducks across to {zone}.")
    event = Moved
    unavailable = "No way out of here is open."

    def cost(self, rules: Rules) -> int:
        return rules.step_cost

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return _ways(self, circumstances.here)

    def why_not(self, view: Outlook, wanted: Option) -> str:
        return why_no_way(view, wanted.zone)

    def add_to_plan(self, context: RulesContext, plan: Plan, option: Option) -> None:
        plan.errands += (option,)
        plan.zone = option.zone

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        return walk(fight, fighter, option)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail=f"{_cover_at(view, option.zone)}, and you still act")


class SneakAction(Action):
    kind = "sneak"
    fields = ("zone",)
    secret = True
    words = ("crawl", "hide")
    label = "sneak to {zone}"
    doing = "sneaks to"
    told = ("{actor} creeps to {zone}.",)
    event = Moved
    unavailable = "You can sneak only from cover with no enemy in it, and once between attacks."

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        may_sneak = (
            circumstances.here.cover and circumstances.nearest != 0 and not circumstances.has_hidden
        )
        return _ways(self, circumstances.here) if may_sneak else []

    def why_not(self, view: Outlook, wanted: Option) -> str:
        return why_no_way(view, wanted.zone)

    def declare(self, fight: Fight, fighter: Fighter) -> None:
        fighter.secrets = replace(fighter.secrets, has_sneaked=True)

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        if is_closed(fight, fighter, option):
            return
        enemies = fight.enemies[fighter.side]
        spin = spin_of(fight.rules) if fighter.spin else ()
        roll = roll_in_secret(fight, fighter, fighter, "stealth", spin)
        alertness = max([enemy.skills["alertness"] for enemy in enemies], default=0)
        dice = fight.dice.secret_fudge(fighter.name)
        watch = Roll("", "alertness", dice, alertness, 0, dice + alertness)
        coast_clear = all(enemy.zone not in (fighter.zone, option.zone) for enemy in enemies)
        unseen = coast_clear and roll.total >= watch.total
        if unseen:
            hiding = Hiding(since=fight.round, last_seen=fighter.zone)
            fighter.secrets = replace(fighter.secrets, hiding=hiding, spent_spin=fighter.spin)
        else:
            fighter.drop_guard()
        fighter.spin = False
        fight.emit(Sneaked(fighter.name, roll, watch, unseen, known_to=in_the_know(fighter)))
        yield from cross(fight, fighter, option)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        bonus = view.rules.ambush_bonus
        return Explanation(_cover_at(view, option.zone), f"if unseen, {bonus:+} on your attack")
