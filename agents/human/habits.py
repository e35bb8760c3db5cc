"""How a forecast takes the others to play: as they do, where that is known and quick."""

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import cast

from sixgun.engine.agent import Agent, Lineup, PolicyAgent
from sixgun.engine.player import Place, Policy

from ..baselines import idle
from ..gunslinger import gunslinger
from ..plans import Habits

_QUICK = ("idle", "random", "gunslinger")


def habits_of(lineup: Lineup, lurking: Collection[str]) -> Habits:
    """Those who are `lurking` keep still, or the forecast would give their ambush away."""
    habits: dict[str, Callable[[], Policy]] = {
        name: partial(_policy_of, stand_in)
        for name, agent in lineup.items()
        if (stand_in := _stand_in(agent))
    }
    return habits | dict.fromkeys(lurking, lambda: idle)


def _stand_in(agent: Agent) -> Agent | None:
    """A tactics file is copied, with a quick fallback, so that its own counts stay true."""
    if not agent.tactics:
        return agent if _is_quick(agent) else None
    from ..tactics import TacticsAgent  # Most fights have none.

    assert isinstance(agent, TacticsAgent)
    usual = PolicyAgent("gunslinger", gunslinger)
    fallback = agent.built_in if _is_quick(agent.built_in) else usual
    return TacticsAgent(agent.name, agent.tactics, agent.chain, fallback)


def _is_quick(agent: Agent) -> bool:
    return isinstance(agent, PolicyAgent) and agent.name in _QUICK


def _policy_of(agent: Agent) -> Policy:
    return cast(Policy, agent.sit(Place("", "", Random, None)).decide)
