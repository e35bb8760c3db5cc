"""What can be done with a prop: taking it, using it, and shooting it."""

from collections.abc import Iterable

from ...events import Lost, PropShot, PropTaken, PropUsed
from ...model.set_piece import NO_EFFECTS, Effects, Prop, after_a_use
from ...model.weapons import Weapon
from ...odds import mean_odds
from ...options import Option
from ...portrait import Portrait
from ...records import replace
from ..asking import Asking
from ..blow import HitOdds
from ..effects import blast_at, bring_about, outcome_of, placed, prop_line
from ..fight import Fight
from ..fighter import Fighter
from ..loadout import Loadout
from ..outlook import Outlook
from ..plan import Plan
from .base import Action, Explanation


def _named(props: Iterable[Prop], option: Option) -> Prop:
    return next(prop for prop in props if prop.name == option.prop)


class PropAction(Action):
    fields = ("prop",)
    needs_props = True

    def allows(self, fight: Fight, actor: str, zone: str, loadout: Loadout, prop: Prop) -> bool:
        raise NotImplementedError

    def carry_out(self, fight: Fight, fighter: Fighter, prop: Prop) -> Asking[None] | None:
        raise NotImplementedError

    def _written(self, prop: Prop) -> Effects | None:
        return None

    def offers(self, fight: Fight, fighter: Fighter, plan: Plan) -> Iterable[Option]:
        return [
            Option(self.kind, prop=prop.name)
            for prop in fight.props
            if self.allows(fight, fighter.name, plan.zone, plan.loadout, prop)
        ]

    def why_not(self, view: Outlook, wanted: Option) -> str:
        prop = _named(view.props, wanted)
        return f"You can't {self.describe(wanted)} from {view.standpoint}. The {prop_line(prop)}."

    def resolve(
        self, fight: Fight, fighter: Fighter, option: Option, plan: Plan
    ) -> Asking[None] | None:
        prop = _named(fight.props, option)
        if self.allows(fight, fighter.name, fighter.zone, fighter.loadout, prop):
            return self.carry_out(fight, fighter, prop)
        fight.emit(Lost(fighter.name, option, "prop_gone"))
        return None

    def effects(self, view: Outlook, option: Option) -> Effects:
        prop = _named(view.props, option)
        return placed(self._written(prop) or NO_EFFECTS, prop.zone or view.standpoint)

    def _caught(self, view: Outlook, option: Option, among: Iterable[Portrait]) -> list[Portrait]:
        zone = self.effects(view, option).zone
        return [each for each in among if zone and each.standing and each.zone == zone]

    def targets(self, view: Outlook, option: Option) -> list[Portrait]:
        return self._caught(view, option, view.enemies)

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        weapon = self.effects(view, option).blast
        blows = [blast_at(view, each, weapon) for each in self.targets(view, option)]
        return mean_odds([view.odds_of_blow(blow) for blow in blows])

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        outcome = outcome_of(self.effects(view, option))
        ours = (replace(view.me, zone=view.standpoint), *view.allies)
        if self._caught(view, option, ours):
            return Explanation("hits your own side!", outcome)
        return Explanation(f"{chance} each" if self.targets(view, option) else "", outcome)


class TakeAction(PropAction):
    kind = "take"
    words = ("grab", "pick", "get")
    doing = "takes"
    event = PropTaken
    told = ("{actor} takes up the {prop}.", "{actor} gets hold of the {prop}.")
    unavailable = "There is nothing here to take."

    def allows(self, fight: Fight, actor: str, zone: str, loadout: Loadout, prop: Prop) -> bool:
        return prop.portable and prop.zone == zone

    def carry_out(self, fight: Fight, fighter: Fighter, prop: Prop) -> None:
        fight.set_prop(replace(prop, zone="", bearer=fighter.name))
        fight.emit(PropTaken(fighter.name, prop.name))
        fight.spring(fighter, taken=prop.name)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        sides = [it.side for it in view.objectives if it.prop == option.prop]
        return Explanation("flee with it to win" if view.me.side in sides else "")


class UseAction(PropAction):
    kind = "use"
    doing = "uses"
    event = PropUsed
    told = ("{actor} goes for the {prop}.",)
    unavailable = "There is nothing here to use."

    def _written(self, prop: Prop) -> Effects | None:
        return prop.use

    def allows(self, fight: Fight, actor: str, zone: str, loadout: Loadout, prop: Prop) -> bool:
        return bool(prop.use and prop.uses) and (prop.zone == zone or prop.bearer == actor)

    def carry_out(self, fight: Fight, fighter: Fighter, prop: Prop) -> Asking[None] | None:
        fight.set_prop(after_a_use(prop))
        fight.emit(PropUsed(fighter.name, prop.name, prop.uses_to_go - 1))
        if prop.uses_to_go > 1:
            return None
        fight.spring(fighter, used=prop.name)
        return bring_about(fight, placed(prop.use or NO_EFFECTS, fighter.zone))

    def targets(self, view: Outlook, option: Option) -> list[Portrait]:
        return super().targets(view, option) if _named(view.props, option).uses_to_go == 1 else []

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        prop = _named(view.props, option)
        if prop.uses_to_go == 1:
            return super().explain(view, option, chance)
        count = f"{prop.progress + 1} of the {prop.uses_needed} uses that it needs"
        outcome = outcome_of(self.effects(view, option))
        return Explanation("not yet", f"{count}; then: {outcome}" if outcome else count)


def _gun_for(fight: Fight, zone: str, loadout: Loadout, prop: Prop) -> Weapon | None:
    distance = fight.field.ranges[zone][prop.zone]
    return next((gun for gun in loadout.loaded_guns if gun.reaches(distance)), None)


class ShootAtAction(PropAction):
    """A thing that keeps still can't be missed, and one bullet is the end of it."""

    kind = "shoot_at"
    hostile = True
    words = ("shoot", "fire")
    doing = "shoots at"
    event = PropShot
    told = ("{actor} puts a bullet into the {prop}.",)
    must_be_named = True
    unavailable = "There is no prop to shoot within range of a loaded gun."

    def _written(self, prop: Prop) -> Effects | None:
        return prop.shot

    def allows(self, fight: Fight, actor: str, zone: str, loadout: Loadout, prop: Prop) -> bool:
        return bool(prop.shot and prop.zone and _gun_for(fight, zone, loadout, prop))

    def carry_out(self, fight: Fight, fighter: Fighter, prop: Prop) -> Asking[None]:
        gun = _gun_for(fight, fighter.zone, fighter.loadout, prop)
        assert gun
        fight.spend_round(fighter, gun, prop.zone)
        fight.set_prop(replace(prop, zone=""))
        fight.emit(PropShot(fighter.name, prop.name, gun.name, fighter.ammo[gun.name]))
        yield from bring_about(fight, placed(prop.shot or NO_EFFECTS, prop.zone))
        fight.call_roll()  # Nobody can carry it off now.
