"""Every front end rides through a sitting, so all of them ask, note and save the same things."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

import attrs

from sixgun.agents.lineup import Casting
from sixgun.arena.matches.going_back import UndoRation
from sixgun.engine import Portrait, Result
from sixgun.engine.agent import Agent
from sixgun.engine.log.reader import Log

from . import changes, records, summary, unlocking
from .bot_rides import chosen_agents, fight_casting
from .bounty.hunt_map import HuntMap, map_of
from .fight_odds import ASSUMPTION, ways_with_odds
from .journey import Journey
from .juncture import Juncture, Page
from .ride import Line
from .saves import Save
from .starting import Notify, RideRequest
from .steps import Gunfight, Way


@attrs.frozen
class Sitting:
    """A sitting carries a journey on for as long as its player stays, and saves each step."""

    request: RideRequest
    journey: Journey
    save: Save
    bots: Mapping[str, Agent]

    def page(self) -> Page:
        """This is what the rider reads before he chooses."""
        ride = self.journey.ride
        page: list[Line | HuntMap] = [*ride.page]
        if ride.phase == "camp":
            page.append(Line(" ".join(summary.wounds(self.journey))))
            if self.journey.trail.territory and ride.hunt:
                page.append(map_of(ride.hunt))
        return page

    def juncture(self, *, with_odds: bool = True) -> Juncture:
        """Put the journey's ways to a person. Their odds are played out, which takes a while."""
        journey, page = self.journey, self.page()
        ways = ways_with_odds(journey, self.request.flags.casting) if with_odds else journey.ways()
        if any(way.has_odds for way in ways):
            page = [*page, ASSUMPTION]
        default = min((way for way in ways if not way.lacking), key=lambda way: way.regrettable)
        # In a hunt each choice is for good, and he has just pressed a key to go on.
        insists = bool(journey.ride.hunt)
        return Juncture(summary.standing(journey), ways, default, page, insists)

    def choose(self, way: Way) -> None:
        changes.note(self.journey.ride, [changes.riding(self.request.rider)])
        self.journey.choose(way)
        self.save.write(self.journey)

    def fight_so_far(self, gunfight: Gunfight, notify: Notify) -> Log | None:
        """Find the log to carry the fight on from, and tell of any that had to be passed over."""
        log, complaints = self.save.fight_so_far(gunfight)
        for complaint in complaints:
            notify(complaint)
        if complaints:
            notify(f"the fight goes on from {log.path if log else 'its start'} instead")
        return log

    def start_fight(self, gunfight: Gunfight) -> None:
        """Note who fights it before it is played, since its log outlasts a killed process."""
        ride, flags = self.journey.ride, self.request.flags
        agents = chosen_agents(gunfight, self.request.rider, flags.casting)
        changes.note(ride, changes.of_seats(gunfight.scenario, agents))
        changes.note(ride, changes.of_terms(flags.terms))
        self.save.write(self.journey)

    def casting(self, gunfight: Gunfight) -> AbstractContextManager[Casting]:
        rider, casting = self.request.rider, self.request.flags.casting
        return fight_casting(self.journey, gunfight, rider, casting, self.bots)

    def undo_ration(self) -> UndoRation:
        return UndoRation(self.journey.undos_left, self._count_an_undo)

    def _count_an_undo(self) -> None:
        self.journey.ride.went_back += 1
        self.save.write(self.journey)

    def leave_fight(
        self, gunfight: Gunfight, result: Result, combatants: Sequence[Portrait]
    ) -> None:
        """Settle the fight, unless it was interrupted."""
        if result.reason != "interrupted":
            self.journey.settle(gunfight, result, gunfight.riders_marks(combatants))
        self.save.write(self.journey)

    def last_page(self) -> Page:
        """This is the ending, the reckoning, and where the ride stands in the record book."""
        journey, folder = self.journey, self.save.folder
        finished = self.request.saves.finished()
        others = [ride for ride, save in finished if not save.folder.samefile(folder)]
        lines = summary.reckoning(journey)
        lines.append(summary.endings_found(journey.trail, [*others, journey.ride]))
        lines.append(unlocking.news_of(journey.trail, journey.ride, others))
        lines.append(records.standing_among(journey.ride, others))
        lines.append(f"The fights are in {folder}, for `sixgun replay`.")
        return [*journey.ride.page, Line(""), *(Line(line, "change") for line in lines if line)]
