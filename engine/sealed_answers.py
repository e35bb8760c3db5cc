"""The answers to simultaneous requests, which reach the rules only when all of them are in."""

from .encounter import Encounter
from .game import Request
from .options import Option


class SealedAnswers:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._choices: dict[str, Option] = {}  # By seat.

    def unanswered(self) -> list[Request]:
        return [each for each in self.encounter.game.pending if each.actor not in self._choices]

    def for_agents(self) -> list[Request]:
        """The requests to put to the agents in their seats now."""
        return self.unanswered()

    def add(self, request: Request, choice: Option) -> None:
        """Take a checked choice. With the last one, all are played, in the rules' own order."""
        self._choices[request.actor] = choice
        pending = self.encounter.game.pending
        if len(self._choices) == len(pending):
            choices, self._choices = self._choices, {}
            self.encounter.settle([choices[each.actor] for each in pending])
