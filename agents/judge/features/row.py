"""A row of features, each a byte, so that no choice hangs on the last bits of a float."""

from typing import final

ZERO = 64  # The byte that stands for 0,
STEPS = 64  # and the number of steps from there to 1. So a feature runs from -1 to nearly 3.
_NEAREST = 0.5003  # Not quite a half, where the game's simple fractions would often fall.


@final
class Row:
    def __init__(self, labels: list[str] | None = None) -> None:
        """`labels` is filled in, if it is given."""
        self.levels: list[int] = []
        self._labels = labels

    def put(self, label: str, value: float) -> None:
        self.levels.append(min(max(int(value * STEPS + ZERO + _NEAREST), 0), 255))
        if self._labels is not None:
            self._labels.append(label)

    def flag(self, label: str, is_so: bool) -> None:
        self.put(label, 1.0 if is_so else 0.0)

    def chance(self, label: str, share: float) -> None:
        """Doubled, for finer steps."""
        self.put(label, 2 * share)
