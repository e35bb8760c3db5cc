"""The ground, the props, the watches and the objectives, as facts that each event may change."""

import msgspec

from sixgun.engine.model.set_piece import Objective, Prop
from sixgun.engine.rules.objectives.kinds import aim_of
from sixgun.engine.scene_fold import Scene


class ShownObjective(msgspec.Struct):
    side: str
    aim: str
    progress: int
    rounds: int
    status: str


class ShownProp(msgspec.Struct):
    name: str
    zone: str
    bearer: str
    spent: bool


SceneChange = tuple[str, object]  # Which fact, and what it now is.


def scene_changes(before: Scene | None, now: Scene) -> list[SceneChange]:
    if now is before:
        return []
    old = _facts(before) if before else {}
    return [(key, fact) for key, fact in _facts(now).items() if fact != old.get(key)]


def _facts(scene: Scene) -> dict[str, object]:
    facts: dict[str, object] = {}
    for zone in scene.zones:
        facts[f"cover/{zone.name}"] = zone.cover
        facts[f"links/{zone.name}"] = zone.links
        facts[f"watchers/{zone.name}"] = [it.actor for it in scene.watches if it.zone == zone.name]
    for index, objective in enumerate(scene.objectives):
        facts[f"objective/{index}"] = _objective(objective)
    for prop in scene.props:
        facts[f"prop/{prop.name}"] = _prop(prop)
    return facts


def _objective(it: Objective) -> ShownObjective:
    return ShownObjective(it.side, aim_of(it), it.progress, it.rounds, it.status)


def _prop(prop: Prop) -> ShownProp:
    return ShownProp(prop.name, prop.zone, prop.bearer, bool(prop.use) and not prop.uses)
