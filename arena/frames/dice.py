"""The dice and cards that an event puts on the table."""

from typing import Literal

import msgspec

from sixgun.engine import events
from sixgun.engine.events import Event, Roll
from sixgun.engine.records import replace


class ShownRoll(msgspec.Struct):
    kind: Literal["fudge", "die", "card"]
    face: int | str
    who: str
    total: int | None = None


def rolls_in(event: Event) -> list[ShownRoll]:
    match event:
        case events.Attack():
            return _attack(event)
        case events.Contested() | events.Intimidated() | events.Maneuvered():
            return _fudge(event.roll, event.defence)
        case events.Sneaked():
            return _fudge(event.roll, event.watch)
        case events.InitiativeRolled() | events.Invoked():
            return _fudge(event.roll)
        case events.ShowdownStep():
            return _fudge(*event.rolls)
        case events.ScrambleRolled():
            return [ShownRoll("die", event.die, event.actor, event.total)]
    return []


def _fudge(*rolls: Roll) -> list[ShownRoll]:
    return [ShownRoll("fudge", roll.dice, roll.actor or "the watch", roll.total) for roll in rolls]


def _attack(attack: events.Attack) -> list[ShownRoll]:
    roll = replace(attack.roll, actor=attack.actor or "the blast")
    if attack.card:
        return [ShownRoll("card", attack.card, roll.actor, roll.total)]
    if attack.needs is None:
        return _fudge(*filter(None, (roll, attack.defence)))
    damage = (
        [ShownRoll("die", attack.damage_die, "damage", attack.damage)] if attack.damage_die else []
    )
    return [ShownRoll("die", roll.dice, roll.actor, roll.total), *damage]
