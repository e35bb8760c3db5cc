"""Telling what the fight is about, and what objectives, props and triggers do."""

from .. import events
from ..events import EncounterStarted, Event
from ..model.set_piece import Objective
from ..rules.objectives.kinds import aim_of
from ..scene_fold import opening_scene
from ..words import listed
from .passage import Passage, Voice


def tell_stakes(header: EncounterStarted) -> list[Passage]:
    scene = opening_scene(header)
    lines = [
        f"{it.side} {'must' if it.kind == 'protect' else 'can win if they'} {aim_of(it)}."
        for it in scene.objectives
    ]
    lines += [
        f"{it.bearer} has the {it.name}." if it.bearer else f"The {it.name}: at {it.zone}."
        for it in scene.props
    ]
    return [Passage(line, tone="aside") for line in lines]


def tell_set_piece(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.ObjectiveChanged():
            return _objective(event.objective)
        case events.PropDropped() if event.zone:
            return [Passage(f"{event.actor} lets the {event.prop} fall, at {event.zone}.")]
        case events.Said():
            paragraphs = event.text.split("\n\n")
            return [Passage(" ".join(each.split()), tone="closeup") for each in paragraphs]
        case events.CoverChanged():
            cover = f"cover {event.cover}" if event.cover else "no cover"
            return [Passage(f"There is now {cover} at {event.zone}.", tone="aside")]
        case events.LinkChanged():
            state = "open" if event.open else "shut"
            return [Passage(f"The way between {listed(event.between)} is {state}.", tone="aside")]
        case events.Blast():
            return [Passage(f"A blast tears through {event.zone}.", tone="hit")]
    return []


def _objective(objective: Objective) -> list[Passage]:
    aim = f"{objective.side}, to {aim_of(objective)}"
    if objective.status != "open":
        return [Passage(f"Objective {objective.status}: {aim}.", tone="fall")]
    if objective.progress == objective.rounds:  # That it is met is told next.
        return []
    count = f"{objective.progress} of {objective.rounds}" if objective.progress else "back to 0"
    return [Passage(f"Objective: {aim}: {count}.", tone="aside")]
