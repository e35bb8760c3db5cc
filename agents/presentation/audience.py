"""The fight as some people have seen it: its story, and how the street stands.

Events are disguised here, once, so nothing that a front end does with one can give away a secret.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

import attrs

from sixgun.engine import Portrait, Request, Result, Scenario, View
from sixgun.engine.agent import Lineup
from sixgun.engine.event_fold import EventFold
from sixgun.engine.events import Decided, EncounterStarted, Event, Fault
from sixgun.engine.game import stream, with_view
from sixgun.engine.knowledge import as_seen_by_all, view_of
from sixgun.engine.narration import Narrator, Passage
from sixgun.engine.narration.ambush import Ambush
from sixgun.engine.options import PASS
from sixgun.engine.records import asdict, replace
from sixgun.engine.rules.asking import Question
from sixgun.engine.rules.muster import muster

from ..playouts.lineups import is_foreseen
from .briefing import Briefing
from .forecast import FULL_EFFORT, Foreknowledge
from .posse import orders_in


@attrs.frozen
class Telling:
    """An event as an audience may know it, with its words."""

    event: Event
    passages: Sequence[Passage]


class Audience:
    """People who watch a fight together, and so are shown only what all of their sides may know."""

    def __init__(
        self,
        seats: Sequence[str] = (),
        sides: Collection[str] = (),
        people: Collection[str] = (),
        ground: View | None = None,
    ) -> None:
        """`people` are the seats that are played by hand, and `ground` is any view from one."""
        self.seats, self.sides = seats, sorted(sides)
        self.story: list[Passage] = []
        self.habits: Mapping[str, str] = {}  # By combatant, as the scenario puts them.
        self._people = people
        self._ground = ground
        self._narrator = Narrator(self.sides)
        self._ambush = Ambush(self.sides)
        self._fold: EventFold | None = None
        self._heard: list[Event] = []
        self._followed = 0

    @classmethod
    def at(cls, scenario: Scenario, seats: Sequence[str], people: Collection[str]) -> "Audience":
        """The audience of these seats, who see the street from the first of them."""
        sides = {sheet.side for sheet in scenario.combatants if sheet.name in seats}
        return cls(seats, sides, people, _ground_from(scenario, seats[0]) if seats else None)

    @classmethod
    def knowing_all(cls, scenario: Scenario) -> "Audience":
        return cls(ground=_ground_from(scenario, scenario.combatants[0].name))

    def follow(self, event: Event) -> Telling | None:
        """Take the fight's next event, secret or not. Gives None if they are told nothing of it."""
        self._followed += 1
        if isinstance(event, Decided):
            return None
        if (known := as_seen_by_all(self.sides, event)) is None:
            return None
        return self.hear(Telling(known, self._passages(known)))

    def catch_up(self, events: Sequence[Event]) -> None:
        """Follow those of the fight's events that they have yet to."""
        for event in events[self._followed :]:
            self.follow(event)

    def hear(self, telling: Telling) -> Telling:
        """Take an event that has been disguised and put into words already."""
        event = telling.event
        self._ambush.follow(event)
        self._heard.append(event)
        if isinstance(event, EncounterStarted):
            self._fold = EventFold(event, self.sides)
            sheets = event.scenario["combatants"]
            self.habits = {sheet["name"]: sheet["habit"] for sheet in sheets if "habit" in sheet}
        elif self._fold:
            self._fold.apply(event)
        self.story += telling.passages
        return telling

    def look_from(self, view: View) -> None:
        """Go on from a view that they have all seen. It shows a little that no event tells."""
        if self._fold:
            self._ground = replace(view, turn=None)
            self._fold.correct(view.everybody)

    def street(self) -> View | None:
        """How things stand now, between requests. It is None if nobody here has a seat."""
        if not (self._ground and self._fold):
            return None
        street = replace(
            _peopled(self._ground, self._fold.portraits),
            round=self._fold.round,
            order=self._fold.order,
            declared=self._fold.declared,
            **asdict(self._fold.scene),
        )
        return self._ambush.veiled(street)

    def last_street(self, combatants: Sequence[Portrait]) -> View | None:
        """The street once the fight is over, with everybody as he really is."""
        if not (street := self.street()):
            return None
        street = _peopled(street, {each.name: each for each in combatants})
        return replace(street, order=(), declared=())

    def as_shown(self, request: Request) -> Request:
        return with_view(request, self._ambush.veiled(request.view))

    def briefing(self, request: Request, lineup: Lineup, effort: int = FULL_EFFORT) -> Briefing:
        """A briefing holds copies, so it can be worked on in a thread while the fight goes on."""
        lurking = self._ambush.lurking_in(request.view)
        habitual = [seat for seat in self.habits if seat in lineup and is_foreseen(lineup[seat])]
        known = Foreknowledge(dict(lineup), tuple(self._heard), lurking, habitual)
        friends = {each.name for each in (request.view.me, *request.view.allies)}
        orders = {seat: order for seat, order in orders_in(lineup).items() if seat in friends}
        return Briefing(request, self.as_shown(request), known, orders, effort)

    def _passages(self, event: Event) -> list[Passage]:
        """A person who runs out of time is no broken bot, and isn't told that he is."""
        if isinstance(event, Fault) and event.cause == "timeout" and event.actor in self._people:
            if self._ambush.left_out_of(event) is None:
                return []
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
        if not result.winner or len(self.sides) != 1:
            return []
        return [Passage("You win." if result.winner in self.sides else "You lose.", tone="result")]


def last_scene(story: Sequence[Passage]) -> Sequence[Passage]:
    """The story from its last heading."""
    headings = [index for index, passage in enumerate(story) if passage.tone == "heading"]
    return story[headings[-1] :] if headings else story


def _ground_from(scenario: Scenario, name: str) -> View:
    """The ground from this seat, and who is friend or foe. The fold has the true portraits."""
    fight = muster(scenario, partial(stream, 0))
    viewer = fight.fighters[name]
    viewer.zone = scenario.zones[0].name  # A view must be from somewhere.
    return view_of(fight, Question(viewer, "turn", (), PASS))


def _peopled(view: View, portraits: Mapping[str, Portrait]) -> View:
    allies = tuple(portraits[each.name] for each in view.allies)
    enemies = tuple(portraits[each.name] for each in view.enemies)
    return replace(view, me=portraits[view.me.name], allies=allies, enemies=enemies)
