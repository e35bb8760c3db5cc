"""The room of a ride, which goes from page to page and from fight to fight."""

import shlex
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from hashlib import blake2b
from pathlib import Path

import attrs
import msgspec
import trio

from sixgun.agents.playouts.threads import play_in_a_thread
from sixgun.agents.presentation.risk_words import about
from sixgun.arena import Match
from sixgun.arena.arguments import FightFlags
from sixgun.engine.terms import Terms
from sixgun.engine.words import storable
from sixgun.solo.trail import Gunfight, Way, summary
from sixgun.solo.trail.bounty.hunt_map import HuntMap
from sixgun.solo.trail.juncture import Page
from sixgun.solo.trail.ride import Line
from sixgun.solo.trail.saves import Save
from sixgun.solo.trail.sitting import Sitting
from sixgun.solo.trail.starting import RideRequest

from .live_fight import LiveFight, MatchOpener
from .rooms import Room
from .store import Arrangement
from .threads import in_a_thread
from .updates import RideUpdate, ShownWay

_TO_THE_FIGHT = Way("To the fight")
_TO_COME = "..."


class RideRoom(Room):
    def __init__(self, folder: Path, terms: Terms) -> None:
        super().__init__()
        self._save, self._flags = Save(folder), FightFlags(None, {}, {}, terms)
        self._send_way, self._ways_taken = trio.open_memory_channel[int](1)
        self._is_asking = False
        self._at_the_fight = trio.CancelScope()

    @property
    def carry_on(self) -> str:
        return storable(shlex.join(["sixgun", "trail", "--save", str(self._save.folder)]))

    def take_way(self, step: str, number: int) -> None:
        """A way of an earlier page, or one that is not open, is passed over."""
        page = self.page
        if not (self._is_asking and page and page.step == step):
            return
        if 0 <= number < len(page.ways) and not page.ways[number].lacking:
            self._is_asking = False
            self._send_way.send_nowait(number)

    def ride_on(self) -> None:
        if self.fight and self.fight.match.result:
            self._at_the_fight.cancel()

    async def run(self) -> None:
        journey = await in_a_thread(self._save.read)
        source = journey.trail.files.source
        request = RideRequest(source, None, None, self._save.folder, False, self._flags)
        sitting = Sitting(request, journey, self._save, {})
        with self._save.locked():
            while journey.ride.phase != "over":
                if gunfight := await in_a_thread(journey.gunfight):
                    await self._fight(sitting, gunfight)
                else:
                    await self._choose(sitting)
        self._show(sitting, await in_a_thread(sitting.last_page), [])
        await trio.sleep_forever()

    async def _choose(self, sitting: Sitting) -> None:
        juncture = await in_a_thread(partial(sitting.juncture, with_odds=False))
        async with trio.open_nursery() as nursery:
            if any(way.has_odds for way in juncture.ways):
                nursery.start_soon(self._fill_in_odds, sitting)
            way = await self._ask(sitting, juncture.page, juncture.ways)
            nursery.cancel_scope.cancel()
        await in_a_thread(partial(sitting.choose, way))

    async def _fill_in_odds(self, sitting: Sitting) -> None:
        """They are worked out on a copy, since he may ride on before they are done."""
        journey = attrs.evolve(sitting.journey, ride=deepcopy(sitting.journey.ride))
        copy = attrs.evolve(sitting, journey=journey)
        juncture = await play_in_a_thread(copy.juncture)
        self._show(sitting, juncture.page, juncture.ways, odds_to_come="")

    async def _ask(self, sitting: Sitting, page: Page, ways: Sequence[Way]) -> Way:
        self._show(sitting, page, ways)
        self._is_asking = True
        return ways[await self._ways_taken.receive()]

    async def _fight(self, sitting: Sitting, gunfight: Gunfight) -> None:
        notices: list[str] = []
        so_far = sitting.fight_so_far(gunfight, notices.append)
        if so_far is None or notices:
            told = [Line(storable(notice), "change") for notice in notices]
            await self._ask(sitting, [*sitting.journey.ride.page, *told], [_TO_THE_FIGHT])
        sitting.start_fight(gunfight)
        with sitting.casting(gunfight) as casting:
            open_match: MatchOpener
            if so_far:
                open_match = partial(Match.resume, so_far.path, terms=self._flags.terms)
            else:
                open_match = partial(
                    Match.start,
                    gunfight.scenario,
                    seats=[],
                    agents=casting,
                    seed=gunfight.seed,
                    terms=self._flags.terms,
                    log=self._save.next_log(gunfight),
                )
            fight = LiveFight(open_match, Arrangement(), self.announce)
            fight.match.undo_ration = sitting.undo_ration()
            self.page = None
            with fight.match as match, trio.CancelScope() as self._at_the_fight:
                await self.play(fight)
        assert match.result, "he rides on only from a fight that is over"
        await in_a_thread(partial(sitting.leave_fight, gunfight, match.result, match.combatants))

    def _show(
        self, sitting: Sitting, page: Page, ways: Sequence[Way], odds_to_come: str = _TO_COME
    ) -> None:
        journey = sitting.journey
        self.page = RideUpdate(
            title=journey.trail.name,
            rider=journey.ride.character,
            step=blake2b(msgspec.json.encode(journey.ride), digest_size=8).hexdigest(),
            phase=journey.ride.phase,
            standing=summary.standing_parts(journey),
            lines=[line for line in page if isinstance(line, Line) and line.text],
            map=next((each for each in page if isinstance(each, HuntMap)), None),
            ways=[_shown(way, odds_to_come) for way in ways],
            sheet=summary.sheet(journey),
        )
        self.announce()


def _shown(way: Way, odds_to_come: str) -> ShownWay:
    odds = odds_to_come if way.has_odds else ""
    if way.chance is not None:
        odds = about(way.chance)
    return ShownWay(way.label, way.detail, way.lacking, odds)
