"""The setting as a log's header gives it. It needn't be a scenario that this sixgun can run."""

from typing import Any

import msgspec

from sixgun.engine import InputError, View
from sixgun.engine.decoding import decode_record
from sixgun.engine.log.reader import Log
from sixgun.engine.model.field import Zone
from sixgun.engine.model.ruleset import Rules
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.situation import NOTHING_SPECIAL


class Setting(msgspec.Struct):
    name: str
    rules: Rules
    zones: tuple[Zone, ...]
    weapons: dict[str, dict[str, Any]]


def setting_of(log: Log) -> tuple[Setting, View]:
    """The view is of the whole cast before anything has happened, for an `Audience`."""
    try:
        setting = msgspec.convert(log.header.scenario, Setting, dec_hook=decode_record)
        named = {name: {**fields, "name": name} for name, fields in setting.weapons.items()}
        weapons = msgspec.convert(named, dict[str, Weapon], dec_hook=decode_record)
    except msgspec.ValidationError as error:
        raise damaged(log, str(error)) from None
    names = {zone.name for zone in setting.zones}
    if not names or not all(names.issuperset(zone.links) for zone in setting.zones):
        raise damaged(log, "its zones don't join up")
    if not log.header.combatants:
        raise damaged(log, "it has no combatants")
    return setting, View(
        me=log.header.combatants[0],
        allies=(),
        enemies=log.header.combatants[1:],
        round=0,
        order=(),
        declared=(),
        turn=None,
        situation=NOTHING_SPECIAL,
        margin=None,
        stress=None,
        zones=setting.zones,
        rules=setting.rules,
        weapons=weapons,
        unplayed_cards=(),
    )


def damaged(log: Log, cause: str) -> InputError:
    return InputError(f"{log.path}, line 1: the scenario is damaged: {cause}")
