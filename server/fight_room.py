"""The room of a single fight, which is its log."""

import shlex
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from sixgun.agents.built_ins import is_code
from sixgun.arena import Match
from sixgun.arena.number_format import agent_label
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.words import storable

from .live_fight import LiveFight
from .offers import Offers
from .rooms import Room
from .store import Arrangement, Store


class FightRoom(Room):
    def __init__(self, log: Path, store: Store, offers: Offers) -> None:
        super().__init__()
        self._log, self._store, self._offers = log, store, offers

    @property
    def carry_on(self) -> str:
        return storable(shlex.join(["sixgun", "play", "--from", str(self._log)]))

    async def run(self) -> None:
        bots = _bots_again(read_log(self._log).header.agents, self._offers)
        resume = partial(Match.resume, self._log, agents=bots, terms=self._offers.terms)
        arrangement = self._store.arrangement_of(self._store.id_of(self._log)) or Arrangement()
        keep = partial(self._store.arrange, self._log, arrangement)
        fight = LiveFight(resume, arrangement, self.announce, keep)
        with fight.match:
            await self.play(fight)


def _bots_again(agents: Mapping[str, str], offers: Offers) -> dict[str, str]:
    """A log never brings code back, so a bot returns only if the host's command offers it."""
    bots = {seat: name for seat, name in agents.items() if is_code(name)}
    for name in set(bots.values()) - offers.bots.keys():
        raise InputError(
            f"{agent_label(name)} plays in this fight. To carry it on, start the server with --bot "
            "and that bot."
        )
    return {seat: offers.bots[name] for seat, name in bots.items()}
