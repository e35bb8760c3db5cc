"""Where things go on a chart. The templates do the drawing."""

from collections.abc import Sequence
from math import ceil, floor, log10

import attrs

from ..number_format import setting
from ..statistics.intervals import Interval
from ..sweeps import Sweep

_MOST_LABELS = 16
_DODGE = 7  # Pixels between the sides' whiskers at one point, so that none hides another.


@attrs.frozen
class Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        along = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + along * (self.end - self.start), 2)

    def ticks(self, most: int) -> list[float]:
        """Round numbers."""
        rough = (self.high - self.low) / most or 1
        unit = 10.0 ** floor(log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
        return [step * each for each in range(ceil(self.low / step), floor(self.high / step) + 1)]


@attrs.frozen
class Marker:
    x: float
    label: str
    share: float
    interval: Interval


@attrs.frozen
class Curves:
    """Each side's chance of winning, against the one thing that was varied."""

    y: Scale
    labels: list[tuple[float, str]]
    sides: dict[str, list[Marker]]
    joined: bool  # The values are numbers, so there is a curve between them.


def curves(swept: Sweep, across: Interval, down: Interval) -> Curves:
    (values,) = swept.vary.values()
    numbers = _as_numbers(values)
    if numbers:
        x = Scale(min(numbers), max(numbers), across[0] + 24, across[1] - 24)
    else:
        x = Scale(-0.5, len(values) - 0.5, *across)
    places = [x(each) for each in numbers or range(len(values))]
    placed = sorted(
        zip(places, map(setting, values), swept.points, strict=True), key=lambda p: p[0]
    )
    sides = {}
    for index, side in enumerate(swept.sides):
        shift = 0 if numbers else _DODGE * (2 * index + 1 - len(swept.sides))
        sides[side] = [
            Marker(at + shift, label, point.wins[side] / point.fights, point.intervals[side])
            for at, label, point in placed
            if side in point.wins
        ]
    labels: list[tuple[float, str]] = []
    for at, label, _ in placed:
        if not labels or at - labels[-1][0] >= (across[1] - across[0]) / _MOST_LABELS:
            labels.append((at, label))
    return Curves(Scale(0, 1, down[1], down[0]), labels, sides, bool(numbers))


def _as_numbers(values: Sequence[object]) -> list[float]:
    numbers = [each for each in values if isinstance(each, int | float) and type(each) is not bool]
    return numbers if len(numbers) == len(values) > 1 else []


def heat(share: float) -> str:
    """A cell's style: rust for none, pale for a half, blue for all."""
    strength = abs(2 * share - 1)
    full = (33, 102, 150) if share > 0.5 else (178, 74, 28)
    red, green, blue = (round(246 + (each - 246) * strength) for each in full)
    ink = "#fff" if strength > 0.8 else "#15110d"
    return f"background:rgb({red},{green},{blue});color:{ink}"
