"""Telling what the fight is about, and what objectives, props and triggers do."""

from .. import events
from ..events import EncounterStarted, Event
from ..model.set_piece import Objective
from ..rules.objectives.kinds import aim_of
from ..scene_fold import opening_scene
from ..words import counted, listed
from .passage import Passage, Voice


def tell_stakes(header: EncounterStarted) -> list[Passage]:
    scene = opening_scene(header)
    lines = list(map(_stake, scene.objectives))
    lines += [
        f"{it.bearer} has the {it.name}." if it.bearer else f"At {it.zone}: the {it.name}."
        for it in scene.props
    ]
    return [Passage(line, tone="aside") for line in lines]


def _stake(objective: Objective) -> str:
    if objective.loses_if_failed:
        return f"Objective for {objective.side}: {aim_of(objective)}, or lose."
    return f"Objective for {objective.side}: {aim_of(objective)}."


def tell_set_piece(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.ObjectiveChanged():
            return _objective(event.objective)
        case events.PropDropped() if event.zone:
            return [Passage(f"{event.actor} lets the {event.prop} fall, at {event.zone}.")]
        case events.PropUsed() if event.to_go:
            more = counted(event.to_go, "more use")
            return [Passage(f"{event.actor} works at the {event.prop}. It needs {more}.")]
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
    heading = f"Objective for {objective.side}, to {aim_of(objective)}"
    if objective.status != "open":
        return [Passage(f"{heading}: {objective.status}.", tone="fall")]
    if objective.progress == objective.rounds:  # That it is met is told next.
        return []
    count = f"{objective.progress} so far" if objective.progress else "back to 0"
    return [Passage(f"{heading}: {count}.", tone="aside")]
