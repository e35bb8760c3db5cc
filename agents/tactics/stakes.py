"""What a fight's objectives ask of one seat: where to be, what to carry, and who matters."""

from collections.abc import Iterable
from functools import cached_property
from math import inf

from sixgun.engine import Portrait, View
from sixgun.engine.model.set_piece import Objective

from ..purpose.stakes import loot_of
from ..view_queries import exits


class Stakes:
    """Only objectives that are still open count."""

    def __init__(self, view: View) -> None:
        self._view = view
        still_open = [each for each in view.objectives if each.status == "open"]
        self.ours = [each for each in still_open if each.side == view.me.side]
        self.theirs = [each for each in still_open if each.side != view.me.side]
        self.prizes = {each.prop for each in still_open if each.prop}
        self.bearers = {prop.bearer for prop in view.props if prop.name in self.prizes} - {""}

    def is_marked(self, who: Portrait) -> bool:
        """Whether his fall would win or lose the fight for this seat's side."""
        is_friend = who.side == self._view.me.side
        return any(
            who.name in each.who and (is_friend or each.kind == "protect" or each in self.ours)
            for each in self.ours + self.theirs
        )

    def is_wanted_alive(self, who: Portrait) -> bool:
        return any(each.alive and who.name in each.who for each in self.ours)

    def is_holding(self, who: Portrait) -> bool:
        """Whether he stands in a zone that any side must hold."""
        return any(each.zone == who.zone for each in self.ours + self.theirs)

    @cached_property
    def wards(self) -> list[Portrait]:
        return [it for it in self._view.allies if it.standing and it.zone and self.is_marked(it)]

    @cached_property
    def our_ground(self) -> list[str]:
        """Where the fight is to be won. For one who has the prize, that is any way out."""
        if loot_of(self._view, self._view.me):
            return exits(self._view)
        return self._ground_of(self.ours, against=self.theirs)

    @cached_property
    def their_ground(self) -> list[str]:
        return self._ground_of(self.theirs, against=self.ours)

    def zones_of_props(self, names: Iterable[str]) -> list[str]:
        """Where each lies, or where its bearer seems to be."""
        wanted = set(names)
        props = [prop for prop in self._view.props if prop.name in wanted]
        lying = [prop.zone for prop in props if prop.zone]
        return lying + self._zones_of_people([prop.bearer for prop in props if prop.bearer])

    def _ground_of(self, objectives: list[Objective], against: list[Objective]) -> list[str]:
        held = [each.zone for each in objectives if each.zone]
        quarry = [name for each in objectives if each.kind == "take_out" for name in each.who]
        quarry += [name for each in against if each.kind == "protect" for name in each.who]
        prizes = self.zones_of_props(each.prop for each in objectives)
        return held + prizes + self._zones_of_people(quarry)

    def _zones_of_people(self, names: list[str]) -> list[str]:
        view = self._view
        people = [view[name] for name in names if view[name].standing]
        zones = [view.standpoint if each.name == view.me.name else each.zone for each in people]
        return [zone for zone in zones if zone]


def rounds_left(objectives: list[Objective]) -> float:
    """The fewest round ends, this round's included, at which one of these could be met."""
    return min([each.rounds - each.progress for each in objectives if each.rounds], default=inf)
