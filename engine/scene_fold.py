"""The part of the event fold that follows the ground, the objectives, the props and the watches."""

from contextlib import suppress

import msgspec

from . import events
from .decoding import decode_record
from .events import EncounterStarted, Event
from .model.field import Zone, with_cover, with_link
from .model.set_piece import Objective, Prop, Trigger, Watch, after_a_use
from .records import replace


class Scene(msgspec.Struct, frozen=True):
    """Each part is as a view has it, but a trigger is never `sprung`."""

    zones: tuple[Zone, ...] = ()
    objectives: tuple[Objective, ...] = ()
    props: tuple[Prop, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    watches: tuple[Watch, ...] = ()


def opening_scene(header: EncounterStarted) -> Scene:
    with suppress(msgspec.ValidationError):  # A later version's log is still retold.
        return msgspec.convert(header.scenario, Scene, dec_hook=decode_record)
    return Scene()


def scene_after(scene: Scene, event: Event) -> Scene:
    """The same object, unless the event changes it."""
    match event:
        case events.CoverChanged():
            return replace(scene, zones=with_cover(scene.zones, event.zone, event.cover))
        case events.LinkChanged():
            return replace(scene, zones=with_link(scene.zones, event.between, event.open))
        case events.ObjectiveChanged():
            numbered = enumerate(scene.objectives)
            now = [event.objective if index == event.index else it for index, it in numbered]
            return replace(scene, objectives=tuple(now))
        case events.Triggered():
            triggers = [
                replace(it, state="fired") if index == event.index else it
                for index, it in enumerate(scene.triggers)
            ]
            return replace(scene, triggers=tuple(triggers))
        case events.PropTaken() | events.PropDropped() | events.PropUsed() | events.PropShot():
            props = [_after(it, event) if it.name == event.prop else it for it in scene.props]
            return replace(scene, props=tuple(props))
        case events.Watching():
            watch = Watch(event.actor, event.zone, event.weapon)
            return replace(scene, watches=(*scene.watches, watch))
        case events.WatchEnded():
            kept = [watch for watch in scene.watches if watch.actor != event.actor]
            return replace(scene, watches=tuple(kept))
    return scene


def _after(prop: Prop, event: Event) -> Prop:
    match event:
        case events.PropTaken():
            return replace(prop, zone="", bearer=event.actor)
        case events.PropDropped():
            return replace(prop, zone=event.zone, bearer="")
        case events.PropUsed():
            return after_a_use(prop)
    return replace(prop, zone="")
