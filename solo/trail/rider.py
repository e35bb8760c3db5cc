"""Riding a trail from where it stands to its end, saving after each step."""

import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import attrs

from sixgun.agents.console import warn
from sixgun.agents.human.agent import HUMAN
from sixgun.agents.human.commands import Quit
from sixgun.agents.signals import held_back
from sixgun.arena.arguments import FightFlags
from sixgun.engine.agent import Agent
from sixgun.engine.errors import Stopped

from ..table.session import Left, play_fight
from . import Gunfight, Journey, changes, summary
from .bot_rides import bots_way, chosen_agents, fight_casting
from .bounty.map_drawing import KEY, draw_map
from .fight_odds import ASSUMPTION, ways_with_odds
from .ride import Line
from .saves import Save
from .story_menu import StoryMenu


@attrs.frozen(kw_only=True)
class Rider:
    journey: Journey
    save: Save
    menu: StoryMenu
    agent: str
    bots: Mapping[str, Agent]
    flags: FightFlags
    ask_all: bool
    pauses: bool
    as_json: bool

    def ride(self) -> None:
        """Raises `Quit` or `Stopped` if he leaves before the end. All is saved by then."""
        journey = self.journey
        self.menu.sheet = lambda: summary.sheet(journey)
        while journey.ride.phase != "over":
            if gunfight := journey.gunfight():
                self._fight(gunfight)
            else:
                self._choose()

    @contextmanager
    def _saved(self) -> Iterator[None]:
        """Ctrl-C waits until the block's change to the ride is made and saved."""
        with held_back(signal.SIGINT):
            yield
            self.save.write(self.journey)

    def _choose(self) -> None:
        journey, menu = self.journey, self.menu
        page = list(journey.ride.page)
        if journey.ride.phase == "camp":
            page += [Line(" ".join(summary.wounds(journey)))]
        if journey.ride.phase == "camp" and (hunt := journey.ride.hunt):
            page.append(Line("\n".join(draw_map(hunt)), "map"))
            page += [] if hunt.path else [Line(KEY, "change")]
        if self.agent == HUMAN:
            ways = ways_with_odds(journey, self.flags.casting)
            if any(way.has_odds for way in ways):
                page.append(ASSUMPTION)
            regrets = [way.regrettable for way in ways if not way.lacking]
            default, heading = regrets.index(min(regrets)), summary.standing(journey)
            # In a hunt each choice is for good, and Enter has just been pressed to go on.
            way = menu.choose(ways, heading, page, default, insist=bool(journey.ride.hunt))
        else:
            way = bots_way(journey)
            menu.tell([*page, Line(f"> {way.label}")])
        with self._saved():
            changes.note(journey.ride, [changes.riding(self.agent)])
            journey.choose(way)

    def _fight(self, gunfight: Gunfight) -> None:
        journey = self.journey
        so_far, complaints = self.save.fight_so_far(gunfight)
        for complaint in complaints:
            warn(f"sixgun: {complaint}")
        if complaints:
            warn(f"sixgun: the fight goes on from {so_far.path if so_far else 'its start'} instead")
        self.menu.tell(journey.ride.page)
        self.menu.pause("back to the fight" if so_far else "to the fight")
        self.menu.say("")
        with self._saved():  # First, since the fight's log outlasts a killed process.
            agents = chosen_agents(gunfight, self.agent, self.flags.casting)
            changes.note(journey.ride, changes.of_seats(gunfight.scenario, agents))
            changes.note(journey.ride, changes.of_terms(self.flags.terms))
        with fight_casting(journey, gunfight, self.agent, self.flags.casting, self.bots) as casting:
            session = play_fight(
                gunfight.scenario,
                gunfight.seed,
                casting,
                self.flags.terms,
                self.save.next_log(gunfight),
                carry_on=so_far,
                ask_all=self.ask_all,
                pauses=self.pauses,
                as_json=self.as_json,
            )
        with self._saved():
            journey.ride.went_back += session.went_back
            if session.is_over:
                journey.settle(gunfight, session.result, gunfight.riders_marks(session.combatants))
        if session.left is not Left.FINISHED:
            raise Quit if session.left is Left.QUIT else Stopped
