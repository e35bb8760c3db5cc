"""Dice and lots. A scenario's script comes first; then the seed takes over."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import TypeVar, final

from ..model.scenario import Script

Item = TypeVar("Item")
Streams = Callable[[str], Random]  # A generator for each purpose, independent of the others.

FUDGE_TOTALS = tuple(sum(faces) for faces in product((-1, 0, 1), repeat=4))
_RISING_TOTALS = tuple(sorted(FUDGE_TOTALS))


@final
class Dice:
    def __init__(self, streams: Streams, script: Script) -> None:
        self._streams = streams
        self._opened: dict[str, Random] = {}  # By purpose.
        self._is_by_turn = False
        self._totals = FUDGE_TOTALS
        # `random()` is the one method whose sequence Python promises never to change.
        self.random = streams("dice").random
        self.scripted_fudge = list(script.fudge[::-1])
        self.scripted_d6 = list(script.d6[::-1])
        self.scripted_d3 = list(script.d3[::-1])

    def roll_by_turn(self, streams: Streams) -> None:
        """Roll from these streams, one for each turn, in which a higher number is a higher roll.

        Two playouts that part ways then meet the same luck again at the next turn, and numbers
        that are spread evenly give rolls that are.
        """
        self._streams, self._opened, self._is_by_turn = streams, {}, True
        self._totals = _RISING_TOTALS
        self.random = streams("dice").random

    def begin_turn(self, round_now: int, actor: str) -> None:
        if self._is_by_turn:
            self.random = self._stream(f"dice/{round_now}/{actor}").random

    def _stream(self, purpose: str) -> Random:
        if purpose not in self._opened:
            self._opened[purpose] = self._streams(purpose)
        return self._opened[purpose]

    def fudge(self) -> int:
        if self.scripted_fudge:
            return self.scripted_fudge.pop()
        return self._totals[int(self.random() * 81)]

    def secret_random(self, hider: str) -> float:
        """Each hider has his own dice behind the screen, so that no other roll betrays them."""
        return self._stream(f"secret dice/{hider}").random()

    def secret_fudge(self, hider: str) -> int:
        if self.scripted_fudge:
            return self.scripted_fudge.pop()
        return self._totals[int(self.secret_random(hider) * 81)]

    def secret_d6(self, hider: str) -> int:
        if self.scripted_d6:
            return self.scripted_d6.pop()
        return int(self.secret_random(hider) * 6) + 1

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
