"""What it is worth to get nearer to where the objectives want him, or to a prop that helps."""

from typing import final

from sixgun.engine import Option
from sixgun.engine.model.field import CUT_OFF
from sixgun.engine.options import FLEE
from sixgun.engine.records import replace

from ..purpose.errands import LEADING, Errand, errands, is_nearest
from ..view_queries import distance_to
from .assessment import Assessment
from .effects_value import WINNING, effects_value

LEAST_PACE = 1.6  # In turns: what a zone of the way is worth, on an errand that falls to him.
DEED = 1.5  # What the deed at the end is worth, against a zone of the way.
WORTH_THE_WALK = 1.2  # In turns: what a prop must bring, for each turn spent on it.


@final
class Pursuit:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment, self.view = assessment, assessment.view
        self.errands: list[Errand] = []
        if self.view.objectives or self.view.props or self.view.triggers:
            self.errands = [*map(self._paced, errands(self.view)), *self._props_to_use()]

    def _paced(self, errand: Errand) -> Errand:
        least = LEAST_PACE * self.assessment.turn_worth * min(errand.urgency / LEADING, 1.0)
        return replace(errand, urgency=max(errand.urgency, least))

    def _props_to_use(self) -> list[Errand]:
        assessment, found = self.assessment, []
        for prop in self.view.props:
            if not (prop.use and prop.uses and prop.zone) or prop.zone == assessment.here:
                continue
            walk = assessment.distances[assessment.here][prop.zone]
            use = Option("use", prop=prop.name)
            effects = self.view.effects(use)
            if walk == CUT_OFF or effects.zone == prop.zone:
                continue
            pace = effects_value(assessment, effects) / (walk + prop.uses_to_go)
            if pace > WORTH_THE_WALK * assessment.turn_worth and is_nearest(self.view, prop.zone):
                found.append(Errand([prop.zone], pace, f"to use the {prop.name}", use))
        return found

    def worth_at(self, zone: str) -> float:
        """Against where he stands, by the errand that gains most and the one that loses most."""
        if not self.errands:
            return 0.0
        gains = [self._gain(errand, zone) for errand in self.errands]
        return max(*gains, 0.0) + min(*gains, 0.0)

    def _gain(self, errand: Errand, zone: str) -> float:
        now = distance_to(self.view, self.assessment.here, errand.goals)
        return errand.urgency * (now - distance_to(self.view, zone, errand.goals))

    def reason_to_go(self, zone: str) -> str:
        if self.worth_at(zone) <= 0:
            return ""
        return max(self.errands, key=lambda errand: self._gain(errand, zone)).reason

    def errand_done_by(self, deed: Option) -> Errand | None:
        return next((errand for errand in self.errands if errand.deed == deed), None)

    def worth_of(self, deed: Option) -> float:
        errand = self.errand_done_by(deed)
        if errand is None:
            return 0.0
        return WINNING if deed == FLEE else DEED * errand.urgency

    def best_deed_at(self, zone: str) -> float:
        deeds = [it.deed for it in self.errands if it.deed and zone in it.goals]
        return max(map(self.worth_of, deeds), default=0.0)
