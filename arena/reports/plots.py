"""Where things go on a chart. The templates do the drawing, at any width."""

from math import ceil, floor, log10

import attrs

from ..evenness import as_numbers
from ..number_format import setting
from ..statistics.intervals import Interval
from ..sweeps import Point, Sweep

_SIDE_COLOURS = 6
# In pixels, on a phone, where every chart must fit whole.
_PLOT_WIDTH, _HEAT_WIDTH, _LEAST_CELL, _LETTER_WIDTH = 290, 250, 50, 8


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
    share: float
    interval: Interval


@attrs.frozen
class Outcome:
    """A side's winning, or with no `side`, a draw."""

    side: str | None
    colour: str

    @property
    def name(self) -> str:
        return "draw" if self.side is None else self.side

    def at(self, point: Point) -> Marker | None:
        if self.side is None:
            return Marker(point.draws / point.fights, point.draw_interval)
        if self.side not in point.wins:
            return None
        return Marker(point.wins[self.side] / point.fights, point.intervals[self.side])

    def heat_at(self, point: Point) -> str:
        if self.side is None:
            return draw_heat(point.draws / point.fights)
        return heat(point.wins[self.side] / point.fights, point.even_chance)


def outcomes(swept: Sweep) -> list[Outcome]:
    """With draws, if there were any."""
    wins = [
        Outcome(side, f"var(--side-{index % _SIDE_COLOURS})")
        for index, side in enumerate(swept.sides)
    ]
    has_draws = any(point.draws for point in swept.points)
    return [*wins, Outcome(None, "var(--draw)")] if has_draws else wins


@attrs.frozen
class Column:
    """One point of a sweep along a line."""

    x: float  # In percent of the chart's width.
    label: str
    is_labelled: bool  # There is room for that.
    point: Point


def columns(swept: Sweep) -> list[Column]:
    """From left to right, if one number was varied. Otherwise there are none."""
    values, *others = swept.vary.values()
    numbers = as_numbers(values)
    if others or not numbers:
        return []
    label_width = 100 * _LETTER_WIDTH * (max(len(setting(it)) for it in values) + 1) / _PLOT_WIDTH
    margin = min(label_width / 2, 50)
    x = Scale(min(numbers), max(numbers), margin, 100 - margin)
    placed: list[Column] = []
    free_from = 0.0
    for number, point in sorted(zip(numbers, swept.points, strict=True), key=lambda it: it[0]):
        if is_labelled := x(number) >= free_from:
            free_from = x(number) + label_width
        placed.append(Column(x(number), setting(number), is_labelled, point))
    return placed


def heat_blocks(swept: Sweep) -> list[slice]:
    """A heat map's columns, in as few equal blocks as will each fit a phone."""
    *_, values = swept.vary.values()
    cell = max(_LEAST_CELL, *(_LETTER_WIDTH * (len(setting(it)) + 1) for it in values))
    blocks = ceil(len(values) / max(_HEAT_WIDTH // cell, 1))
    size = ceil(len(values) / blocks)
    return [slice(start, start + size) for start in range(0, len(values), size)]


def heat(share: float, even: float = 0.5) -> str:
    """A cell's style: rust for none, pale for an even share, blue for all."""
    if share > even:
        return _tinted((33, 102, 150), (share - even) / (1 - even))
    return _tinted((178, 74, 28), 1 - share / even if even else 0)


def draw_heat(share: float) -> str:
    """A cell's style: pale for no draws, and dark for nothing else."""
    return _tinted((60, 60, 66), share)


def _tinted(full: tuple[int, int, int], strength: float) -> str:
    """With whichever of black and white reads better on it, which is always 4.5:1 or more."""
    red, green, blue = (round(246 + (each - 246) * strength) for each in full)
    luminance = 0.2126 * _linear(red) + 0.7152 * _linear(green) + 0.0722 * _linear(blue)
    ink = "#000" if luminance > 0.179 else "#fff"
    return f"background:rgb({red},{green},{blue});color:{ink}"


def _linear(channel: int) -> float:
    return float(((channel / 255 + 0.055) / 1.055) ** 2.4)
