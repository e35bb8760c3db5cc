"""Who is who, from one seat. Slots are counted from the seat, so one policy can play them all."""

from collections import Counter

import attrs

from sixgun.engine import Scenario


@attrs.frozen
class Slots:
    """Names in the view's order, padded to the most that any seat in the scenario has."""

    me: str
    allies: tuple[str, ...]
    enemies: tuple[str, ...]

    @classmethod
    def of(cls, scenario: Scenario, me: str) -> "Slots":
        sheets = scenario.combatants
        sizes = Counter(sheet.side for sheet in sheets).values()
        side = next(sheet.side for sheet in sheets if sheet.name == me)
        allies = [sheet.name for sheet in sheets if sheet.side == side and sheet.name != me]
        enemies = [sheet.name for sheet in sheets if sheet.side != side]
        return cls(me, _padded(allies, max(sizes) - 1), _padded(enemies, len(sheets) - min(sizes)))

    @property
    def everybody(self) -> tuple[str, ...]:
        return (self.me, *self.allies, *self.enemies)

    @property
    def labels(self) -> tuple[str, ...]:
        """What an observation calls each of `everybody`."""
        return ("me", *_numbered("ally", self.allies), *_numbered("enemy", self.enemies))


def _numbered(what: str, names: tuple[str, ...]) -> list[str]:
    return [f"{what}{number}" for number in range(1, len(names) + 1)]


def _padded(names: list[str], length: int) -> tuple[str, ...]:
    return (*names, *["(nobody)"] * (length - len(names)))
