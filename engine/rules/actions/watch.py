"""The held shot (Devil's Staircase): a gun kept on a zone, for whoever crosses it."""

from collections.abc import Iterable

from ...events import Watching
from ...model.set_piece import Watch
from ...odds import watch_odds
from ...options import Option
from ...words import as_chance
from ..fight import Fight
from ..fighter import Fighter
from ..outlook import Outlook
from ..plan import Plan
from .base import Action, Circumstances, Explanation, out_of_reach


class WatchAction(Action):
    kind = "watch"
    fields = ("zone", "weapon")
    goes_first = True
    occasional = True
    words = ("overwatch",)
    label = "watch {zone} ({weapon})"
    doing = "watches"
    event = Watching
    told = (
        "{actor} lays the {weapon} on {zone}, and waits for a clear shot.",
        "{actor} holds fire, the {weapon} trained on {zone}.",
    )
    holds_a_shot = True
    summary = "a held shot"
    unavailable = "These rules have no held shots, or your gun is not loaded."

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        if not circumstances.rules.watch:
            return ()
        return [
            self.option(zone=zone, weapon=gun.name)
            for gun in circumstances.loadout.loaded_guns
            for zone, distance in circumstances.field.ranges[circumstances.here.name].items()
            if gun.reaches(distance)
        ]

    def why_not(self, view: Outlook, wanted: Option) -> str:
        return out_of_reach(self, view, wanted.zone) if view.rules.watch else ""

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        fight.begin_watch(fighter, option.zone, option.weapon)

    def worth(self, view: Outlook, option: Option) -> float:
        return sum(_chances(view, option))

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        chances = _chances(view, option) or [0.0]
        worst, best = as_chance(min(chances)), as_chance(max(chances))
        there = [each.name for each in view.enemies if each.standing and each.zone == option.zone]
        detail = "if an enemy comes"
        if there:
            detail += f", or {there[0] if len(there) == 1 else 'one'} leaves"
        return Explanation(f"{best} to hit" if worst == best else f"up to {best}", detail)


def _chances(view: Outlook, option: Option) -> list[float]:
    """The held shot's chance against each enemy who might cross it."""
    watch = Watch(view.me.name, option.zone, option.weapon)
    return [watch_odds(view, watch, each).chance for each in view.enemies if each.standing]
