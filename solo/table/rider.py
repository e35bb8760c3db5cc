"""At a terminal, a trail is ridden from where it stands to its end."""

import signal

import attrs

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.console import warn
from sixgun.agents.human.commands import Quit
from sixgun.agents.signals import held_back
from sixgun.engine.errors import Stopped

from ..trail import Gunfight, Journey, summary
from ..trail.bot_rides import bots_way
from ..trail.ride import Line
from ..trail.saves import Save
from ..trail.sitting import Sitting
from ..trail.starting import NewRide, RideRequest
from .session import Left, play_fight
from .trail_prompts import TrailPrompts


def notify(notice: str) -> None:
    warn(f"sixgun: {notice}")


def begin_ride(request: RideRequest, prompts: TrailPrompts) -> tuple[Journey, Save]:
    """Ask a person what his request leaves open, and begin. Raise `Quit` if he leaves first."""
    new = NewRide(request)
    prompts.tell(new.title_page())
    while request.rider == HUMAN and (juncture := new.juncture()):
        new.choose(prompts.choose(juncture))
    return new.begin(notify)


@attrs.frozen
class Rider:
    """A `Rider` drives a sitting from the terminal. Ctrl-C waits until a step is saved."""

    sitting: Sitting
    prompts: TrailPrompts
    ask_all: bool
    pauses: bool
    as_json: bool

    def ride(self) -> None:
        """Ride to the end, or raise `Quit` or `Stopped` if he leaves. All is saved by then."""
        journey = self.sitting.journey
        if not journey.trail.practice:
            self.prompts.sheet = lambda: summary.sheet(journey)
        while journey.ride.phase != "over":
            if gunfight := journey.gunfight():
                self._fight(gunfight)
            else:
                self._choose()
        self.prompts.tell(self.sitting.last_page())

    def _choose(self) -> None:
        sitting = self.sitting
        if sitting.request.rider == HUMAN:
            way = self.prompts.choose(sitting.juncture())
        else:
            way = bots_way(sitting.journey)
            self.prompts.tell([*sitting.page(), Line(f"> {way.label}")])
        with held_back(signal.SIGINT):
            sitting.choose(way)

    def _fight(self, gunfight: Gunfight) -> None:
        sitting = self.sitting
        so_far = sitting.fight_so_far(gunfight, notify)
        self.prompts.tell(sitting.journey.ride.page)
        self.prompts.pause("back to the fight" if so_far else "to the fight")
        self.prompts.say("")
        with held_back(signal.SIGINT):
            sitting.start_fight(gunfight)
        with sitting.casting(gunfight) as casting:
            session = play_fight(
                gunfight.scenario,
                gunfight.seed,
                casting,
                sitting.request.flags.terms,
                sitting.save.next_log(gunfight),
                carry_on=so_far,
                ask_all=self.ask_all,
                pauses=self.pauses,
                as_json=self.as_json,
                undo_ration=sitting.undo_ration(),
            )
        with held_back(signal.SIGINT):
            sitting.leave_fight(gunfight, session.result, session.combatants)
        if session.left is not Left.FINISHED:
            raise Quit if session.left is Left.QUIT else Stopped
