"""Common random numbers: each candidate is played out against the same runs of luck."""

from random import Random

from sixgun.engine import Game

TAPE_LENGTH = 8192
_RUN_STRIDE, _ROUND_STRIDE, _SEAT_STRIDE = 1361, 97, 13


class SharedDice(Random):
    """A loop of random numbers, wound to a set place at each round and turn of a run.

    Two playouts that part ways then fall back into step, where with a plain generator one extra
    roll would change every roll after it.
    """

    def __init__(self, source: Random) -> None:
        super().__init__(source.getrandbits(64))  # Lots are drawn from this, not the tape.
        self._tape = [source.random() for _ in range(TAPE_LENGTH)]
        self.drawn = 0  # The place on the tape.
        self._start = 0
        self._round = 0
        self._game: Game | None = None

    def begin(self, run: int) -> None:
        self._game = None
        self._start = self.drawn = run * _RUN_STRIDE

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
        return self._tape[self.drawn % TAPE_LENGTH]
