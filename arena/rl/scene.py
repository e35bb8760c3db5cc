"""The end of an observation: held shots, and whatever a scenario's set piece can change.

A scenario with neither has none of these numbers.
"""

from collections.abc import Iterator
from typing import final

from sixgun.engine import Scenario, View
from sixgun.engine.model.set_piece import Objective, all_effects
from sixgun.engine.rules.actions import ACTIONS

from .slots import Slots

Feature = tuple[str, float]

_USUAL_KINDS = ("survive", "hold", "take_out", "carry", "protect")
_OF_AN_OBJECTIVE = ("ours", "rounds", "progress", "alive", "status:met", "status:failed")


@final
class SceneObserver:
    def __init__(self, scenario: Scenario, slots: Slots) -> None:
        self._slots = dict(zip(slots.everybody, slots.labels, strict=True))
        effects = all_effects(scenario.props, scenario.triggers)
        self._covers = sorted({zone for each in effects for zone in each.cover})
        links = [link for each in effects for link in each.open + each.close]
        self._links = sorted({(min(link), max(link)) for link in links})
        self._has_waiting = any(each.bring for each in effects)
        self.labels = tuple(self._labels(scenario, slots.labels))
        self._places = {label: index for index, label in enumerate(self.labels)}

    def _labels(self, scenario: Scenario, slots: tuple[str, ...]) -> Iterator[str]:
        zones = [f"zone:{zone.name}" for zone in scenario.zones]
        for slot in slots if scenario.rules.watch else ():
            yield from (f"{slot}.watches:{zone.name}" for zone in scenario.zones)
            yield f"{slot}.declared:watch"
        for slot in slots if scenario.props else ():
            yield f"{slot}.declared:prop"
        for slot in slots if self._has_waiting else ():
            yield f"{slot}.waiting"
        yield from (f"cover:{zone}" for zone in self._covers)
        yield from (f"link:{one}:{other}" for one, other in self._links)
        of_a_prop = ["uses", *zones, *[f"bearer:{slot}" for slot in slots]]
        for prop in scenario.props:
            yield from (f"prop:{prop.name}.{label}" for label in of_a_prop)
            if prop.uses_needed > 1:
                yield f"prop:{prop.name}.progress"
        # What few scenarios have gets a place only in those, so the others keep their spaces.
        kinds = dict.fromkeys([*_USUAL_KINDS, *[each.kind for each in scenario.objectives]])
        of_an_objective = [*_OF_AN_OBJECTIVE, *[f"kind:{kind}" for kind in kinds], *zones]
        of_an_objective += [f"prop:{prop.name}" for prop in scenario.props]
        of_an_objective += [f"who:{slot}" for slot in slots]
        for number in range(1, len(scenario.objectives) + 1):
            yield from (f"objective{number}.{label}" for label in of_an_objective)
        for number in range(1, len(scenario.triggers) + 1):
            yield from (f"trigger{number}.state:{state}" for state in ("sprung", "fired"))

    def observe(self, view: View) -> list[tuple[int, float]]:
        """Each number that may not be 0, after its place among the `labels`."""
        features = [*self._of_the_people(view), *self._of_the_set_piece(view)]
        return [(self._places[label], value) for label, value in features]

    def _of_the_people(self, view: View) -> Iterator[Feature]:
        slots = self._slots
        for watch in view.watches:
            yield f"{slots[watch.actor]}.watches:{watch.zone}", 1
        for declared in view.declared:
            slot, action = slots[declared.actor], declared.action
            if action.prop:
                yield f"{slot}.declared:prop", 1
            elif ACTIONS[action.kind].holds_a_shot:
                yield f"{slot}.declared:watch", 1
                if view.interrupts:  # It has yet to be among the view's watches.
                    yield f"{slot}.watches:{action.zone}", 1
        for who in view.everybody if self._has_waiting else ():
            yield f"{slots[who.name]}.waiting", who.is_waiting

    def _of_the_set_piece(self, view: View) -> Iterator[Feature]:
        for zone in self._covers:
            yield f"cover:{zone}", view.field.zones[zone].cover / 2
        for one, other in self._links:
            yield f"link:{one}:{other}", other in view.field.zones[one].links
        for prop in view.props:
            yield f"prop:{prop.name}.uses", prop.uses if prop.use else 0
            if prop.progress:
                yield f"prop:{prop.name}.progress", prop.progress / prop.uses_needed
            if prop.zone:
                yield f"prop:{prop.name}.zone:{prop.zone}", 1
            if prop.bearer:
                yield f"prop:{prop.name}.bearer:{self._slots[prop.bearer]}", 1
        ours_first = sorted(view.objectives, key=lambda each: each.side != view.me.side)
        for number, objective in enumerate(ours_first, 1):
            for label, value in self._of_an_objective(objective, view):
                yield f"objective{number}.{label}", value
        for number, trigger in enumerate(view.triggers, 1):
            if trigger.state != "set":
                yield f"trigger{number}.state:{trigger.state}", 1

    def _of_an_objective(self, objective: Objective, view: View) -> Iterator[Feature]:
        yield "ours", objective.side == view.me.side
        yield "rounds", objective.rounds / 5
        yield "progress", objective.progress / (objective.rounds or 1)
        yield "alive", objective.alive
        yield f"kind:{objective.kind}", 1
        if objective.status != "open":
            yield f"status:{objective.status}", 1
        if objective.zone:
            yield f"zone:{objective.zone}", 1
        if objective.prop:
            yield f"prop:{objective.prop}", 1
        for name in objective.who:
            yield f"who:{self._slots[name]}", 1
