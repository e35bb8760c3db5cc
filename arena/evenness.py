"""Where in a sweep the fight is even: each side takes an equal share of the fights that are won."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

import attrs

from sixgun.engine.words import listed

from .number_format import percent, setting, settings_text
from .odds import Odds
from .statistics.intervals import share_interval

Values = dict[str, object]
_MOST_GAP = 0.1  # From an equal share. In a few fights, almost anything is within luck.
_MOST_LISTED = 6


@attrs.frozen
class Evenness:
    """The `values` of the points that are even within luck, and of the one that is `nearest`."""

    values: list[Values]
    nearest: Values | None  # None if every fight was drawn.
    words: str


@attrs.frozen
class _Split:
    """One point's fights, but for the draws."""

    values: Values
    odds: Odds

    @property
    def won(self) -> int:
        return self.odds.fights - self.odds.draws

    @property
    def equal_share(self) -> float:
        return 1 / len(self.odds.wins)

    @property
    def gap(self) -> float:
        """How far from an equal share the furthest side is."""
        gaps = [abs(wins / self.won - self.equal_share) for wins in self.odds.wins.values()]
        return round(max(gaps), 9)

    @property
    def is_even(self) -> bool:
        if not self.won or self.gap > _MOST_GAP:
            return False
        intervals = [share_interval(wins, self.won) for wins in self.odds.wins.values()]
        return all(low <= self.equal_share <= high for low, high in intervals)

    @property
    def leader(self) -> str:
        return max(self.odds.wins, key=self.odds.wins.__getitem__)


def as_numbers(values: Sequence[object]) -> list[float]:
    """Nothing, unless they are several numbers, which can be put along a line."""
    numbers = [each for each in values if isinstance(each, int | float) and type(each) is not bool]
    return numbers if len(numbers) == len(values) > 1 else []


def evenness_of(points: Sequence[tuple[Values, Odds]]) -> Evenness:
    splits = [_Split(values, odds) for values, odds in points]
    decided = [split for split in splits if split.won]
    if not decided:
        return Evenness([], None, "Every fight was drawn.")
    even = [split for split in decided if split.is_even]
    nearest = min(even or decided, key=lambda split: (split.gap, -split.won))
    shares = _shares(nearest.odds)
    if len(even) == 1:
        words = f"The fight is even, within luck, at {settings_text(nearest.values)}: {shares}."
    else:
        verdict = _where_even(splits, even) if even else _why_not_even(decided)
        words = f"{verdict} Nearest to even is {settings_text(nearest.values)}: {shares}."
    return Evenness([split.values for split in even], nearest.values, words)


def _shares(odds: Odds) -> str:
    counts = [*odds.wins.items(), *([("draws", odds.draws)] if odds.draws else [])]
    return ", ".join(f"{name} {percent(count / odds.fights)}" for name, count in counts)


def _along_a_line(splits: list[_Split]) -> Mapping[float, _Split]:
    """In order, if one number was varied."""
    numbers = as_numbers([value for split in splits for value in split.values.values()])
    if len(numbers) != len(splits):
        return {}
    return dict(sorted(zip(numbers, splits, strict=True), key=lambda pair: pair[0]))


def _where_even(splits: list[_Split], even: list[_Split]) -> str:
    if len(even) == len(splits):
        return "In every variant the fight is even, within luck."
    if line := _along_a_line(splits):
        (key,) = splits[0].values
        runs = groupby(line, key=lambda number: line[number].is_even)
        spans = [_span(list(numbers)) for is_even, numbers in runs if is_even]
        places = f"{key}={listed(tuple(spans))}" if len(spans) <= _MOST_LISTED else ""
    else:
        named = [settings_text(split.values) for split in even]
        places = "; ".join(named) if len(named) * len(even[0].values) <= _MOST_LISTED else ""
    places = places or f"{len(even)} of the {len(splits)} variants"
    return f"The fight is even, within luck, at {places}."


def _span(numbers: list[float]) -> str:
    return " to ".join(map(setting, dict.fromkeys([numbers[0], numbers[-1]])))


def _why_not_even(splits: list[_Split]) -> str:
    leaders = {split.leader for split in splits}
    if len(leaders) == 1:
        return f"No variant came out even, and {leaders.pop()} is never behind."
    for before, after in pairwise(_along_a_line(splits).values()):
        if before.leader != after.leader:
            (value,) = after.values.values()
            return (
                f"No variant came out even. The lead passes from {before.leader} to {after.leader} "
                f"between {settings_text(before.values)} and {setting(value)}."
            )
    return "No variant came out even."
