"""The zones in layers, which a page lays out across its board or down it."""

from functools import partial
from itertools import pairwise
from statistics import fmean

from sixgun.engine import View
from sixgun.engine.model.field import Zone, survey, with_link
from sixgun.engine.model.set_piece import all_effects


def with_every_way(view: View) -> tuple[Zone, ...]:
    """The zones, with the links that may yet be opened, so that the board has a place for them."""
    zones = view.zones
    for effects in all_effects(view.props, view.triggers):
        for link in effects.open:
            zones = with_link(zones, link, is_open=True)
    return zones


def layers_of(zones: tuple[Zone, ...]) -> list[list[Zone]]:
    """The layers go by distance from one end of the field, so a road never skips one."""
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
