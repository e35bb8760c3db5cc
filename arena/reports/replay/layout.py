"""The setting as the log's header gives it, and the zones in layers for the page to lay out."""

from functools import partial
from itertools import pairwise
from statistics import fmean

import msgspec

from sixgun.engine import InputError
from sixgun.engine.decoding import decode_record
from sixgun.engine.log.reader import Log
from sixgun.engine.model.field import Zone, survey, with_link
from sixgun.engine.model.set_piece import all_effects
from sixgun.engine.scene_fold import Scene


class Ruleset(msgspec.Struct):
    preset: str
    initiative: str
    flow: str
    harm: str


class Setting(msgspec.Struct):
    name: str
    rules: Ruleset
    zones: tuple[Zone, ...]


def setting_of(log: Log) -> Setting:
    try:
        setting = msgspec.convert(log.header.scenario, Setting, dec_hook=decode_record)
    except msgspec.ValidationError as error:
        raise InputError(f"{log.path}, line 1: the scenario is damaged: {error}") from None
    names = {zone.name for zone in setting.zones}
    if not names or not all(names.issuperset(zone.links) for zone in setting.zones):
        raise InputError(f"{log.path}, line 1: the scenario is damaged: its zones don't join up")
    return setting


def with_every_way(zones: tuple[Zone, ...], scene: Scene) -> tuple[Zone, ...]:
    """With the links that may yet be opened, so that the map has a place for them."""
    for effects in all_effects(scene.props, scene.triggers):
        for link in effects.open:
            zones = with_link(zones, link, is_open=True)
    return zones


def layers_of(zones: tuple[Zone, ...]) -> list[list[Zone]]:
    """By distance from one end of the field, so that a road never skips a layer."""
    distances = survey(zones).distances
    end = max(distances, key=lambda name: max(distances[name].values()))
    layers: dict[int, list[Zone]] = {}
    for zone in zones:
        layers.setdefault(distances[end].get(zone.name, 0), []).append(zone)
    ordered = [layers[depth] for depth in sorted(layers)]
    for before, layer in pairwise(ordered):
        layer.sort(key=partial(_place_of_neighbours, before))  # Fewer roads then cross.
    return ordered


def _place_of_neighbours(layer: list[Zone], zone: Zone) -> float:
    return fmean([place for place, other in enumerate(layer) if other.name in zone.links] or [0])
