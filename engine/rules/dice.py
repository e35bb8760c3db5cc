"""Dice and lots. A scenario's script comes first; then the seed takes over."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import TypeVar

from ..model.scenario import Script

Item = TypeVar("Item")
Streams = Callable[[str], Random]  # A generator for each purpose, independent of the others.

FUDGE_TOTALS = tuple(sum(faces) for faces in product((-1, 0, 1), repeat=4))


class Dice:
    def __init__(self, streams: Streams, script: Script) -> None:
        self._streams = streams
        self._secret: Random | None = None
        # `random()` is the one method whose sequence Python promises never to change.
        self.random = streams("dice").random
        self.scripted_fudge = list(script.fudge[::-1])
        self.scripted_d6 = list(script.d6[::-1])
        self.scripted_d3 = list(script.d3[::-1])

    def fudge(self) -> int:
        if self.scripted_fudge:
            return self.scripted_fudge.pop()
        return FUDGE_TOTALS[int(self.random() * 81)]

    def secret_fudge(self) -> int:
        """4dF rolled behind the screen, so that the open rolls that follow don't betray it."""
        if self.scripted_fudge:
            return self.scripted_fudge.pop()
        self._secret = self._secret or self._streams("secret dice")
        return FUDGE_TOTALS[int(self._secret.random() * 81)]

    def d6(self) -> int:
        return self.scripted_d6.pop() if self.scripted_d6 else int(self.random() * 6) + 1

    def d3(self) -> int:
        return self.scripted_d3.pop() if self.scripted_d3 else int(self.random() * 3) + 1

    def by_lot(self, items: Sequence[Item]) -> list[Item]:
        random = self.random
        return sorted(items, key=lambda _: random())


@cache
def fudge_margins() -> tuple[tuple[int, float], ...]:
    """Each result of 4dF less 4dF, with its probability."""
    ways = Counter(FUDGE_TOTALS)
    margins: Counter[int] = Counter()
    for mine, his in product(ways, ways):
        margins[mine - his] += ways[mine] * ways[his]
    return tuple((margin, count / 81**2) for margin, count in sorted(margins.items()))
