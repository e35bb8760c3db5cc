"""What the ground itself may cost him: held shots, traps and powder."""

from typing import final

from sixgun.engine import Option
from sixgun.engine.model.set_piece import Watch

from ..purpose.causes import alarms_raised_by
from ..purpose.ground import blasts_due, sprung_by_entering
from .assessment import Assessment
from .effects_value import blast_value, effects_value
from .harm_value import harm_value, life_of
from .intentions import Intentions

ALARM = 0.3
SET_OFF = 0.4  # The chance that they shoot a keg that he stands by, if none of them does.


@final
class Hazards:
    def __init__(self, assessment: Assessment, intentions: Intentions) -> None:
        self.assessment, self.intentions, self.view = assessment, intentions, assessment.view

    def of_going(self, zone: str) -> float:
        """From where he stands: held shots at either end, and whatever he would set off."""
        assessment, view = self.assessment, self.view
        cost = self.of_held_shots(zone)
        for trigger in sprung_by_entering(view, zone):
            cost -= effects_value(assessment, trigger)
            if trigger.blast:
                caught = (trigger.zone == zone) - (trigger.zone == assessment.here)
                cost -= caught * blast_value(assessment, trigger.blast, assessment.me)
        return cost

    def of_alarms(self, option: Option) -> float:
        """Only a part counts, since somebody else may well raise them anyway."""
        alarms = alarms_raised_by(self.view, option)
        return -ALARM * sum([effects_value(self.assessment, each) for each in alarms])

    def of_held_shots(self, zone: str) -> float:
        assessment, me = self.assessment, self.assessment.me
        watches = [it for it in self.view.watches if it.zone in (assessment.here, zone)]
        bullets = tuple([self.view.watch_odds(it, me) for it in watches if self._threatens(it)])
        if not bullets:
            return 0.0
        return harm_value(life_of(self.view, me), bullets).share * assessment.worth(me)

    def _threatens(self, watch: Watch) -> bool:
        """Under interrupts, a faster man's watch is over before he moves."""
        if self.view[watch.actor].side == self.assessment.me.side:
            return False
        return not self.intentions.interrupts or watch.actor in self.intentions.of

    def of_staying(self, zone: str) -> float:
        assessment, view = self.assessment, self.view
        if not (view.triggers or view.props):
            return 0.0
        blasts = [(weapon, 1.0) for weapon in blasts_due(view, zone)]
        if all(enemy.zone != zone for enemy in assessment.enemies):
            blasts += [
                (prop.shot.blast, SET_OFF)
                for prop in view.props
                if prop.zone and prop.shot and prop.shot.blast
                if (prop.shot.zone or prop.zone) == zone and self._is_under_their_guns(prop.zone)
            ]
        return -sum([odds * blast_value(assessment, it, assessment.me) for it, odds in blasts])

    def _is_under_their_guns(self, zone: str) -> bool:
        distances = self.view.field.ranges[zone]
        return any(
            gun.is_gun and gun.reaches(distances[enemy.zone or ""])
            for enemy in self.assessment.enemies
            for gun in map(self.view.weapons.__getitem__, enemy.weapons)
        )
