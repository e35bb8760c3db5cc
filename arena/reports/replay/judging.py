"""The chances and the mistakes that a replay page shows."""

import attrs

from sixgun.engine import InputError
from sixgun.engine.events import Decided
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import verify

from ...reviews.chances import Chances
from ...reviews.decisions import LoggedFight
from ...reviews.fights import Mistake, review_fight
from ...reviews.reviewing import FOR_A_FIGHT, QUICK

MOST_REVIEWED = 400  # Decisions.


@attrs.frozen
class Judgement:
    chances: list[Chances] = attrs.Factory(list)
    mistakes: list[Mistake] = attrs.Factory(list)
    assumes: dict[str, str] = attrs.Factory(dict)
    is_too_long: bool = False  # For mistakes to be looked for.

    @property
    def has_chances(self) -> bool:
        """The result alone is not enough to draw."""
        return any(each.error for each in self.chances)


def judgement_of(log: Log) -> Judgement:
    """That of a quick review. It is empty if the log can't be run again."""
    try:
        verify(log)
    except InputError:
        return Judgement()
    is_too_long = sum(isinstance(line.event, Decided) for line in log.lines) > MOST_REVIEWED
    seats = () if is_too_long else log.header.agents
    fight = review_fight(LoggedFight(log), seats, QUICK * FOR_A_FIGHT)
    return Judgement(fight.chances, fight.mistakes, fight.assumes, is_too_long)
