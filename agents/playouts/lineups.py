"""Whose play is assumed: each combatant's own where it can be had, and a stand-in's where not."""

from collections.abc import Iterable, Mapping
from functools import cache

from sixgun.engine import InputError
from sixgun.engine.agent import Agent, Lineup
from sixgun.engine.events import EncounterStarted
from sixgun.engine.words import listed, names_of

from ..built_ins import BUILT_INS, is_code, load_built_in

STAND_IN = "tactician"  # For people, and for users' code, which no playout runs.
# The time that a decision takes, in units of a gunslinger's.
_COSTS = {"idle": 0.5, "random": 1.0, "gunslinger": 1.0, "tactician": 10.0, "expert": 20.0}
_COST_OF_TACTICS = 4.0


@cache
def built_in(name: str) -> Agent:
    agent = load_built_in(name)
    assert agent
    return agent


def all_as(name: str, seats: Iterable[str]) -> dict[str, Agent]:
    return dict.fromkeys(seats, built_in(name))


def assumed_for(lineup: Lineup) -> dict[str, Agent]:
    assumed = {agent: _assumed(agent) for agent in dict.fromkeys(lineup.values())}
    return {seat: assumed[agent] for seat, agent in lineup.items()}


def assumed_in(header: EncounterStarted) -> dict[str, Agent]:
    agents = {name: _logged(header, name) for name in dict.fromkeys(header.agents.values())}
    return assumed_for({seat: agents[name] for seat, name in header.agents.items()})


def logged_reference(header: EncounterStarted, name: str) -> str | None:
    """The name, if a log is enough to seat that agent again. A log never brings code back."""
    head = name.partition(":")[0]
    is_built_in = head in BUILT_INS and head != "human" and not is_code(name)
    return name if is_built_in or name in header.tactics else None


def _logged(header: EncounterStarted, name: str) -> Agent:
    if name not in header.tactics:
        return Agent(name)
    from ..tactics import tactics_from_text  # Most fights have none.

    try:
        return tactics_from_text(name, header.tactics[name])
    except InputError:  # A log verifies without it, so it may have been changed or left out.
        return Agent("")


def _assumed(agent: Agent) -> Agent:
    if agent.tactics:
        from ..tactics import TacticsAgent

        assert isinstance(agent, TacticsAgent)
        # It is a copy, so that the counts of its rules stay those of real fights.
        return TacticsAgent(agent.name, agent.tactics, agent.chain, _assumed(agent.built_in))
    if agent.name in _COSTS:
        return built_in(agent.name)
    is_search = agent.name == "search" or agent.name.removeprefix("search:").isdecimal()
    return built_in("expert" if is_search else STAND_IN)


def is_foreseen(agent: Agent) -> bool:
    """Whether a playout has this very agent, and no stand-in."""
    return bool(agent.tactics) or agent.name in _COSTS


def cost_of(agent: Agent) -> float:
    return _COST_OF_TACTICS if agent.tactics else _COSTS.get(agent.name, 1.0)


def names_in(lineup: Lineup) -> dict[str, str]:
    return {seat: agent.name for seat, agent in lineup.items()}


def stand_ins_in_words(assumed: Mapping[str, str], real: Mapping[str, str], you: str = "") -> str:
    """Such as "tactician playing for you, and the others as they really do". Both are by seat."""
    seats_of: dict[str, list[str]] = {}
    for seat, agent in assumed.items():
        if agent != real.get(seat):
            seats_of.setdefault(agent, []).append("you" if seat == you else seat)
    parts = [f"{agent} playing for {names_of(seats)}" for agent, seats in seats_of.items()]
    if not parts:
        return "everybody playing as he really does"
    if any(agent == real.get(seat) for seat, agent in assumed.items()):
        parts.append("the others as they really do")
    return listed(tuple(parts))
