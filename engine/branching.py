"""A point in a real fight, from which it can be played on with other dice, secrets and all."""

from collections.abc import Mapping, Sequence
from itertools import islice

import attrs

from .game import Game
from .model.scenario import Scenario
from .options import Option
from .rules.dice import Streams


@attrs.frozen
class PlayedStep:
    """The answers to requests that were pending together, and the seats that they forfeited."""

    choices: list[Option]
    forfeits: list[str]


@attrs.frozen
class BranchPoint:
    """The fight keeps its course for so many `steps` and `events`, and no further."""

    scenario: Scenario
    seed: int
    course: Sequence[PlayedStep]
    steps: int
    events: int

    def game(self, streams: Streams, deadlines: Mapping[str, float | None] | None = None) -> Game:
        """A generator can't be copied, so the fight is played again as far as this point."""
        game = Game.start(self.scenario, self.seed, deadlines)
        game.change_dice(streams, self.events)
        for step in islice(self.course, self.steps):
            if step.forfeits:
                game.forfeit(step.forfeits)
            game.play_on(step.choices)
        game.reseat(streams)
        return game
