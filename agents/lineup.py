"""Filling a scenario's seats."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache

from sixgun.engine import InputError, Scenario
from sixgun.engine.agent import Agent, Lineup
from sixgun.engine.words import fold

from .catalogue import load_agent, load_scenario_agent
from .pybot import agent_from

# By combatant, counted block or side: an agent's name, or an `Agent`, a function or a class.
Casting = Mapping[str, object]


def assign(scenario: Scenario, casting: Casting) -> dict[str, object]:
    """What the casting gives each seat that it covers. A combatant's own entry beats its side's."""
    sides = {fold(side) for side in scenario.sides}

    @cache
    def precedence(who: str) -> tuple[bool, int, bool]:
        sheets = scenario.select(who)
        return fold(who) not in sides, -len(sheets), fold(who) == fold(sheets[0].name)

    claims: dict[str, str] = {}  # By combatant, the entry that counts.
    for who in sorted(casting, key=precedence):
        for sheet in scenario.select(who):
            rival = claims.get(sheet.name)
            if rival is not None and precedence(rival) == precedence(who):
                raise InputError(
                    f"{sheet.name} is given two agents, as {rival!r} and as {who!r}; keep one"
                )
            claims[sheet.name] = who
    return {name: casting[who] for name, who in claims.items()}


@contextmanager
def line_up(
    scenario: Scenario, casting: Casting | None = None, *, debuggable: bool = False
) -> Iterator[Lineup]:
    """An agent for every seat, for any number of fights. Those loaded here are closed after."""
    chosen = assign(scenario, casting or {})
    loaded: dict[tuple[bool, str], Agent] = {}
    lineup = {}
    with ExitStack() as stack:
        for sheet in scenario.combatants:
            wanted, cast = chosen.get(sheet.name, sheet.agent), sheet.name in chosen
            if not isinstance(wanted, str):
                lineup[sheet.name] = agent_from(wanted)
                continue
            if (cast, wanted) not in loaded:
                if cast:
                    agent = load_agent(wanted, debuggable=debuggable)
                else:
                    agent = load_scenario_agent(wanted, scenario.folder)
                stack.callback(agent.close)
                loaded[cast, wanted] = agent
            lineup[sheet.name] = loaded[cast, wanted]
        yield lineup


def seat_of(key: str) -> str:
    """WHO, if the key is `WHO.agent`: a setting that is really a casting."""
    who, _, last = key.rpartition(".")
    return who if fold(last) == "agent" else ""
