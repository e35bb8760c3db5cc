"""Common random numbers: each candidate is played out against the same runs of luck."""

from random import Random

from sixgun.engine import Game

_TAPE_LENGTH = 4093
_RUN_STRIDE, _ROUND_STRIDE, _SEAT_STRIDE = 1361, 97, 13


def tape_from(source: Random) -> list[float]:
    return [source.random() for _ in range(_TAPE_LENGTH)]


class SharedDice(Random):
    """One run's way round a loop of random numbers, wound to a set place at each round and turn.

    Two playouts that part ways then fall back into step, where with a plain generator one extra
    roll would change every roll after it.
    """

    def __init__(self, tape: list[float], run: int) -> None:
        self._tape, self._start = tape, run * _RUN_STRIDE
        super().__init__(tape[self._start % len(tape)].hex())  # Lots are read from this.
        self.drawn = self._start  # The place on the tape.
        self._round = 0
        self._game: Game | None = None

    def follow(self, game: Game) -> None:
        self._game, self._round = game, game.round
        self.seek(0)

    def seek(self, seat: int) -> None:
        """Wind to where this seat's turn starts in this round. Seat 0 is the round's own start."""
        self.drawn = self._start + self._round * _ROUND_STRIDE + seat * _SEAT_STRIDE

    def random(self) -> float:
        if self._game and self._game.round != self._round:
            self.follow(self._game)
        self.drawn += 1
        return self._tape[self.drawn % len(self._tape)]
