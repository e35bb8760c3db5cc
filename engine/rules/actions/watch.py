"""The held shot (Devil's Staircase): a gun kept on a zone, for whoever crosses it."""

from collections.abc import Iterable

from ...events import Watching
from ...options import Option
from ..fight import Fight
from ..fighter import Fighter, Plan
from ..outlook import Outlook
from .base import Action, Circumstances, Explanation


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

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        if not circumstances.rules.watch:
            return ()
        return [
            self.option(zone=zone, weapon=gun.name)
            for gun in circumstances.loadout.loaded_guns
            for zone, distance in circumstances.field.distances[circumstances.here.name].items()
            if gun.reaches(distance)
        ]

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        fight.begin_watch(fighter, option.zone, option.weapon)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation("a held shot", "at the first enemy in or out, with no cover")
