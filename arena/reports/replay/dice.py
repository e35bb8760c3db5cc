"""The dice and cards that an event puts on the table."""

from typing import Literal

import msgspec

from sixgun.engine import events
from sixgun.engine.events import Event, Roll


class Throw(msgspec.Struct, array_like=True):
    kind: Literal["fudge", "die", "card"]
    face: int | str
    who: str
    total: int | None = None


def throws_in(event: Event) -> list[Throw]:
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
            return [Throw("die", event.die, event.actor, event.total)]
        case events.CardDealt():
            return [Throw("card", event.card, ", ".join(event.actors))]
    return []


def _fudge(*rolls: Roll) -> list[Throw]:
    return [Throw("fudge", roll.dice, roll.actor or "the watch", roll.total) for roll in rolls]


def _attack(attack: events.Attack) -> list[Throw]:
    roll = attack.roll
    if attack.card:
        return [Throw("card", attack.card, attack.actor, roll.total)]
    if attack.needs is None:
        return _fudge(*filter(None, (roll, attack.defence)))
    damage = [Throw("die", attack.damage_die, "damage", attack.damage)] if attack.damage_die else []
    return [Throw("die", roll.dice, attack.actor, roll.total), *damage]
