"""The luck of playouts. A run brings the same luck whatever is tried, so tries compare well."""

from random import Random

from sixgun.engine.game import stream

BLOCK = 16  # Runs.


class _Columns:
    """One purpose's numbers for a block of runs.

    Each draw has one number in every sixteenth of the way from 0 to 1, dealt out among the runs.
    That is Latin hypercube sampling, which needs fewer runs than independent dice do.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.dealt: list[list[float]] = []

    def deal(self) -> None:
        random = self._rng.random
        parts = sorted(range(BLOCK), key=lambda _: random())
        self.dealt.append([(part + random()) / BLOCK for part in parts])


class _Row(Random):
    """One run's way through the columns."""

    def __init__(self, luck: "Luck", columns: _Columns) -> None:
        self._luck, self._columns, self._drawn = luck, columns, 0

    def random(self) -> float:
        luck, columns = self._luck, self._columns
        if self._drawn == len(columns.dealt):
            columns.deal()
        self._drawn += 1
        luck.has_rolled = True
        return columns.dealt[self._drawn - 1][luck.run % BLOCK]


class SharedDice:
    """The luck of any number of runs, all from one seed."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._block = 0
        self._columns: dict[str, _Columns] = {}

    def columns(self, run: int, purpose: str) -> _Columns:
        if run // BLOCK != self._block:
            self._block, self._columns = run // BLOCK, {}
        if purpose not in self._columns:
            self._columns[purpose] = _Columns(stream(self.seed, f"{self._block}/{purpose}"))
        return self._columns[purpose]


class Luck:
    """One run's streams, and which of them have had a say so far."""

    def __init__(self, dice: SharedDice, run: int) -> None:
        self._dice, self.run = dice, run
        self.has_rolled = False
        self.has_guessed = False  # At where a hidden enemy is.
        self._seats: set[str] = set()

    def stream(self, purpose: str) -> Random:
        if "dice" in purpose.partition("/")[0]:
            return _Row(self, self._dice.columns(self.run, purpose))
        self.has_guessed |= purpose == "guesses"
        self._seats.add(purpose.removeprefix("seat/"))
        return stream(self._dice.seed, f"{self.run}/{purpose}")

    def may_sway(self, seat: str) -> bool:
        """Whether this seat's next answer could be another in another run."""
        return self.has_rolled or self.has_guessed or seat in self._seats
