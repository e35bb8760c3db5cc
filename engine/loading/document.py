"""A scenario as plain data that the loader reads back, so that a log can stand alone."""

from typing import Any

import msgspec

from ..model.scenario import Scenario
from ..model.sheet import WAITING
from ..model.weapons import Weapon
from ..records import asdict


def as_document(scenario: Scenario) -> dict[str, Any]:
    opening = scenario.opening
    document = {
        "name": scenario.name,
        "description": scenario.description,
        "rules": scenario.rules,
        "opening": opening and {"kind": opening.kind, "between": opening.between or None},
        "zones": scenario.zones,
        "weapons": {name: _weapon(weapon) for name, weapon in scenario.weapons.items()},
        "combatants": scenario.combatants,
        "objectives": scenario.objectives or None,
        "props": scenario.props or None,
        "triggers": scenario.triggers or None,
        "script": scenario.script,
    }
    plain: dict[str, Any] = _without_nulls(msgspec.to_builtins(document, enc_hook=dict))
    for sheet in plain["combatants"]:
        if sheet["arrives"] == WAITING:  # That follows from the effect that brings him.
            del sheet["arrives"]
    for zone in plain["zones"]:
        if not zone["blocks_sight"]:  # So a stored tournament's scenario is still the same one.
            del zone["blocks_sight"]
    for key in plain.keys() & {"objectives", "props", "triggers"}:
        plain[key] = list(map(_without_defaults, plain[key]))
    return plain


def _without_defaults(block: dict[str, Any]) -> dict[str, Any]:
    """msgspec leaves one out only while it is the very object, and in a worker it is a copy."""
    return {
        key: _without_defaults(value) if key in ("use", "shot") else value
        for key, value in block.items()
        if key not in ("status", "state") and value != {}
    }


def _weapon(weapon: Weapon) -> dict[str, Any]:
    return asdict(weapon) | {"name": None, "ammo": weapon.ammo or None}


def _without_nulls(value: Any) -> Any:
    """TOML has no null: a key is just left out."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(each) for each in value]
    return value
