"""Each combatant's card: the facts that it starts with, and what each event says of them.

A change sets one fact outright, so the page can step either way and needs to work nothing out.
"""

from collections.abc import Iterator

import msgspec

from sixgun.engine import Portrait, events
from sixgun.engine.events import EncounterStarted, Event
from sixgun.engine.words import spaced

Fact = str | int | float | bool | None
Change = tuple[str, str, Fact]  # Whose, which, and what it now is.

_POOLS = {"pools": ("blood", "brain", "belly"), "endurance": ("endurance",)}


class Card(msgspec.Struct):
    name: str
    side: str
    agent: str
    tracks: list[tuple[str, int]]  # How many boxes each has.
    pools: list[tuple[str, int]]  # The most in each.
    facts: dict[str, Fact]


def cast_of(header: EncounterStarted, harm: str) -> list[Card]:
    return [_card(each, header.agents.get(each.name, ""), harm) for each in header.combatants]


def _card(portrait: Portrait, agent: str, harm: str) -> Card:
    pools = {pool: getattr(portrait.stats, pool) for pool in _POOLS.get(harm, ())}
    tracks = {"health": portrait.health_boxes, "composure": portrait.composure_boxes}
    facts: dict[str, Fact] = {
        "vigour": round(portrait.vigour, 2),
        "fate": portrait.fate_points,
        "jokers": portrait.stats.jokers,
        "bleeding": portrait.bleeding,
        **{pool: getattr(portrait, pool) for pool in pools},
        **{f"ammo/{weapon}": rounds for weapon, rounds in portrait.ammo.items()},
        **{f"{track}/{box}": True for track in tracks for box in getattr(portrait, track)},
        **{f"mark/{mark.name}": mark.source for mark in portrait.marks},
    }
    boxes = [] if pools else list(tracks.items())
    return Card(portrait.name, portrait.side, agent, boxes, list(pools.items()), facts)


class Cards:
    """Turns events into changes. It keeps count of fate points and jokers as they are paid."""

    def __init__(self, header: EncounterStarted) -> None:
        self._counts: dict[tuple[str, str], int] = {}
        for portrait in header.combatants:
            self._counts[portrait.name, "fate"] = portrait.fate_points
            self._counts[portrait.name, "jokers"] = portrait.stats.jokers
        self._rolling_initiative = False

    def changes(self, event: Event) -> list[Change]:
        if isinstance(event, events.CardDealt):
            return [(name, "card", event.card) for name in event.actors]
        if isinstance(event, events.InitiativeRolled | events.OrderSet):
            self._rolling_initiative = isinstance(event, events.InitiativeRolled)
        actor = getattr(event, "actor", "")
        facts = (*_whereabouts(event), *_wounds(event), *self._means(event))
        return [(actor, name, value) for name, value in facts]

    def _means(self, event: Event) -> Iterator[tuple[str, Fact]]:
        match event:
            case events.Attack() | events.ShotWasted() | events.Thrown() | events.Reloaded():
                if event.ammo is not None:
                    yield f"ammo/{event.weapon}", event.ammo
            case events.ScrambleRolled():
                yield "scramble", event.total
            case events.ScrambleSpent():
                yield "scramble", event.left
            case events.InitiativeRolled():
                yield "initiative", event.roll.total
            case events.Invoked():
                if self._rolling_initiative:
                    yield "initiative", event.roll.total
                if not event.free:
                    yield self._count(event.actor, "fate", -1)
            case events.Staked():
                yield self._count(event.actor, "fate", -event.fate)
            case events.FatePaid():
                yield self._count(event.actor, "fate", event.points)
            case events.Joker(use="banked" | "spent"):
                yield self._count(event.actor, "jokers", 1 if event.use == "banked" else -1)

    def _count(self, actor: str, name: str, gain: int) -> tuple[str, int]:
        self._counts[actor, name] = self._counts.get((actor, name), 0) + gain
        return name, self._counts[actor, name]


def _whereabouts(event: Event) -> Iterator[tuple[str, Fact]]:
    match event:
        case events.Entered():
            yield from (("zone", event.zone), ("unseen", bool(event.known_to)))
        case events.Moved():
            yield "zone", event.zone
        case events.Sneaked():
            yield "unseen", event.unseen
        case events.Seen():
            yield "unseen", False
        case events.Fled():
            yield "out", "fled"
        case events.Surrendered():
            yield "out", "surrendered"
        case events.TakenOut():
            yield from (("out", spaced(event.how)), ("vigour", 0))


def _wounds(event: Event) -> Iterator[tuple[str, Fact]]:
    match event:
        case events.Stress():
            yield f"{event.track}/{event.box}", True
        case events.Wounded():
            yield event.pool, event.left
        case events.Consequence():
            yield f"mark/{event.aspect}", event.severity
        case events.AspectPlaced():
            yield f"mark/{event.aspect}", event.source
        case events.BleedingStarted() | events.Bandaged():
            yield "bleeding", isinstance(event, events.BleedingStarted)
    if isinstance(event, events.Stress | events.Wounded | events.Consequence):
        yield "vigour", round(event.vigour, 2)
