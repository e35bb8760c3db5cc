"""A fight in which agents are asked as usual, but a director says which answers are played."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from sixgun.engine import Scenario
from sixgun.engine.agent import Lineup
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Answer, Encounter
from sixgun.engine.log.rerun import Step
from sixgun.engine.terms import Terms

from ..lineup import Casting, assign, line_up

# Hears what the agents answered, and gives the answers to play; or None, to stop there.
Director = Callable[[Step], Sequence[Answer] | None]


class _Stop(Exception):
    pass


class DirectedFight:
    def __init__(self, scenario: Scenario, seed: int, lineup: Lineup, terms: Terms) -> None:
        # Notes are kept only when somebody listens.
        self.encounter = Encounter(scenario, seed, lineup, terms, listeners=[lambda event: None])
        self.game = self.encounter.game

    def run(self, director: Director) -> None:
        def revise(answers: Sequence[Answer]) -> Sequence[Answer]:
            played = director(Step(self.game.round, self.game.pending, answers))
            if played is None:
                raise _Stop
            return played

        self.encounter.revise = revise
        with suppress(_Stop):
            run_in_bulk(self.encounter)


@contextmanager
def only(scenario: Scenario, casting: Casting) -> Iterator[Lineup]:
    """These agents in their seats, and stand-ins in the others, whose own agents aren't loaded."""
    stand_ins: dict[str, object] = {sheet.name: "idle" for sheet in scenario.combatants}
    with line_up(scenario, stand_ins | assign(scenario, casting)) as lineup:
        yield lineup
