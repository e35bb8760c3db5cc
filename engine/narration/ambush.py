"""An ambush: enemies who began unseen, of whom a player is told nothing until they are seen."""

from collections.abc import Collection

from ..events import EncounterStarted, Entered, Event, OrderSet, Seen, Surrendered, TakenOut
from ..records import replace
from ..rules.seams import Order
from ..view import View


class Ambush:
    def __init__(self, sides: Collection[str]) -> None:
        """Against an audience of these sides."""
        self._sides = sides
        self._lurking: set[str] = set()
        self._sprung: list[str] = []

    def follow(self, event: Event) -> None:
        """Take the next event, as the audience may know it."""
        match event:
            case EncounterStarted():
                self._lurking = {
                    who.name
                    for who in event.combatants
                    if who.secrets and who.secrets.hiding
                    if any(side != who.side for side in self._sides)
                }
            case Entered(zone=None):
                self._lurking.add(event.actor)
            case Entered() | Seen() | TakenOut() | Surrendered() if event.actor in self._lurking:
                self._lurking.remove(event.actor)
                self._sprung.append(event.actor)

    def left_out_of(self, event: Event) -> Event | None:
        if isinstance(event, OrderSet) and self._lurking:
            return replace(event, order=_without(event.order, self._lurking))
        return None if getattr(event, "actor", "") in self._lurking else event

    def lurking_in(self, view: View) -> set[str]:
        return {it.name for it in view.enemies if it.name in self._lurking and it.zone is None}

    def veiled(self, view: View) -> View:
        """Without those who still lurk. The sprung come last, so that nobody's letter changes."""
        if not (self._lurking or self._sprung):
            return view
        lurking = self.lurking_in(view)
        places = {name: place for place, name in enumerate(self._sprung, 1)}
        enemies = [each for each in view.enemies if each.name not in lurking]
        return replace(
            view,
            enemies=tuple(sorted(enemies, key=lambda each: places.get(each.name, 0))),
            order=_without(view.order, lurking),
            declared=tuple(each for each in view.declared if each.actor not in lurking),
        )


def _without(order: Order, names: Collection[str]) -> Order:
    moments = (tuple(name for name in moment if name not in names) for moment in order)
    return tuple(filter(None, moments))
