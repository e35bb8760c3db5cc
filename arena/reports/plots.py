"""Where things go on a chart. The templates do the drawing, at any width."""

from collections.abc import Sequence
from math import ceil, floor, log10

import attrs

from ..evenness import as_numbers
from ..number_format import setting
from ..statistics.intervals import Interval
from ..sweeps import Point, Sweep

_SIDE_COLOURS = 6
# In pixels, on a phone, where every chart must fit whole.
_PLOT_WIDTH, _LEAST_CELL, _LETTER_WIDTH = 290, 50, 8
_HEAT_WIDTHS = {"narrow": 250, "wide": 750}  # The room for a heat map's cells, by screen.
_PALE, _RUST, _BLUE, _GREY = (246, 246, 246), (178, 74, 28), (33, 102, 150), (96, 96, 102)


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
        draws = point.draws / point.fights
        if self.side is None or point.draws == point.fights:
            return draw_heat(draws)
        share = point.wins[self.side] / (point.fights - point.draws)
        return heat(share, even=1 / len(point.wins), draws=draws)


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


def heat_layouts(swept: Sweep) -> dict[str, list[slice]]:
    """By the screen that it is for, a heat map's columns in as few equal tables as will fit."""
    *_, values = swept.vary.values()
    cell = max(_LEAST_CELL, *(_LETTER_WIDTH * (len(setting(it)) + 1) for it in values))
    layouts = {}
    for screen, width in _HEAT_WIDTHS.items():
        tables = ceil(len(values) / max(width // cell, 1))
        size = ceil(len(values) / tables)
        layouts[screen] = [slice(start, start + size) for start in range(0, len(values), size)]
    return {"any": layouts["wide"]} if layouts["wide"] == layouts["narrow"] else layouts


def heat(share: float, even: float = 0.5, draws: float = 0) -> str:
    """A cell's style: rust for no share of the wins, pale for an even one, and blue for all.

    It fades to grey as the share of `draws` rises.
    """
    if share > even:
        colour = _mixed(_PALE, _BLUE, (share - even) / (1 - even))
    else:
        colour = _mixed(_PALE, _RUST, 1 - share / even)
    return _style(_mixed(colour, _GREY, draws))


def draw_heat(share: float) -> str:
    """A cell's style: pale for no draws, and grey for nothing else."""
    return _style(_mixed(_PALE, _GREY, share))


def _mixed(colour: Sequence[float], other: Sequence[float], part: float) -> list[float]:
    return [own + (its - own) * part for own, its in zip(colour, other, strict=True)]


def _style(colour: Sequence[float]) -> str:
    """With whichever of black and white reads better on it, which is always 4.5:1 or more."""
    red, green, blue = map(round, colour)
    luminance = 0.2126 * _linear(red) + 0.7152 * _linear(green) + 0.0722 * _linear(blue)
    ink = "#000" if luminance > 0.179 else "#fff"
    return f"background:rgb({red},{green},{blue});color:{ink}"


def _linear(channel: int) -> float:
    return float(((channel / 255 + 0.055) / 1.055) ** 2.4)
