"""Riding a trail from where it stands to its end, saving after each step."""

from collections.abc import Mapping

import attrs

from sixgun.agents.human.commands import Quit
from sixgun.arena.trail import Gunfight, Journey
from sixgun.arena.trail.drifter import cast, drift
from sixgun.arena.trail.ride import Line
from sixgun.arena.trail.saves import Save
from sixgun.engine.agent import Agent
from sixgun.engine.errors import Stopped

from ..flags import FightFlags
from ..output import warn
from ..sitting import Left, play_fight
from ..takeover import HUMAN
from . import accounts
from .campfire import Campfire


@attrs.frozen(kw_only=True)
class Rider:
    journey: Journey
    save: Save
    fire: Campfire
    agent: str
    bots: Mapping[str, Agent]
    flags: FightFlags
    ask_all: bool
    pauses: bool
    as_json: bool

    def ride(self) -> None:
        """Raises `Quit` or `Stopped` if he leaves before the end. All is saved by then."""
        journey = self.journey
        self.fire.sheet = lambda: accounts.sheet(journey)
        while journey.ride.phase != "over":
            if gunfight := journey.gunfight():
                self._fight(gunfight)
            else:
                self._choose()
            self.save.write(journey)

    def _choose(self) -> None:
        journey, fire = self.journey, self.fire
        page = list(journey.ride.page)
        if journey.ride.phase == "camp":
            page += [Line(" ".join(accounts.wounds(journey)))]
        if self.agent == HUMAN:
            ways = journey.ways()
            regrets = [way.regrettable for way in ways if not way.lacking]
            way = fire.choose(ways, accounts.standing(journey), page, regrets.index(min(regrets)))
        else:
            way = drift(journey)
            fire.tell([*page, Line(f"> {way.label}")])
        journey.choose(way)

    def _fight(self, gunfight: Gunfight) -> None:
        journey = self.journey
        so_far, complaints = self.save.fight_so_far(gunfight)
        for complaint in complaints:
            warn(f"sixgun: {complaint}")
        if complaints:
            warn(f"sixgun: the fight goes on from {so_far.path if so_far else 'its start'} instead")
        self.fire.tell(journey.ride.page)
        self.fire.pause("back to the fight" if so_far else "to the fight")
        self.fire.say("")
        with cast(journey, gunfight, self.agent, self.flags.casting, self.bots) as casting:
            sitting = play_fight(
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
        if sitting.left is not Left.FINISHED:
            raise Quit if sitting.left is Left.QUIT else Stopped
        journey.settle(gunfight, sitting.result)
