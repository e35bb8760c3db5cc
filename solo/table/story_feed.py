"""The fight as it is told at one table.

Events are disguised here, once, so nothing that a display does with one can give away a secret.
"""

from collections.abc import Sequence
from functools import partial

from sixgun.agents.human.table import Table
from sixgun.engine import Result, Scenario, View
from sixgun.engine.events import Decided, Event, Fault
from sixgun.engine.game import stream
from sixgun.engine.knowledge import as_seen_by_all, view_of
from sixgun.engine.narration import Narrator, Passage
from sixgun.engine.options import PASS
from sixgun.engine.records import replace
from sixgun.engine.rules.asking import Question
from sixgun.engine.rules.muster import muster


class StoryFeed:
    def __init__(self, table: Table, scenario: Scenario, people: Sequence[str]) -> None:
        self._table, self._people = table, people
        self._sides = {sheet.side for sheet in scenario.combatants if sheet.name in people}
        self._narrator = Narrator(self._sides)
        table.clear(_backdrop(scenario, people[0]) if people else None, self._sides)

    def add(self, event: Event, *, aloud: bool) -> None:
        """Take the next event. One that was played before this session is not told `aloud`."""
        if (known := self._as_known(event)) is not None:
            self._table.follow(known, self._passages(known), aloud=aloud)

    def _as_known(self, event: Event) -> Event | None:
        if isinstance(event, Decided):
            return None
        if isinstance(event, Result) and event.reason == "interrupted":
            return None
        return as_seen_by_all(sorted(self._sides), event)

    def _passages(self, event: Event) -> list[Passage]:
        """A person who runs out of time is no broken bot, and isn't told that he is."""
        if isinstance(event, Fault) and event.cause == "timeout" and event.actor in self._people:
            outcome = "is out of the fight" if event.forfeits else "gets the default"
            return [Passage(f"Time is up: {event.actor} {outcome}.", tone="fault")]
        if isinstance(event, Result):
            fates = {
                name: replace(fate, faults=0) if name in self._people else fate
                for name, fate in event.combatants.items()
            }
            return self._narrator.tell(replace(event, combatants=fates)) + self._verdict(event)
        return self._narrator.tell(event)

    def _verdict(self, result: Result) -> list[Passage]:
        if not result.winner or len(self._sides) != 1:
            return []
        return [Passage("You win." if result.winner in self._sides else "You lose.", tone="result")]


def _backdrop(scenario: Scenario, name: str) -> View:
    """The ground from this seat, and who is friend or foe. The table puts in its own portraits."""
    fight = muster(scenario, partial(stream, 0))
    viewer = fight.fighters[name]
    viewer.zone = scenario.zones[0].name  # A view must be from somewhere.
    return view_of(fight, Question(viewer, "turn", (), PASS))
