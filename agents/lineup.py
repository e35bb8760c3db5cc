"""Filling a scenario's seats."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

from sixgun.engine import Scenario
from sixgun.engine.agent import Agent, Lineup
from sixgun.engine.words import fold

from .catalogue import load_agent, load_scenario_agent
from .pybot import agent_from

# By combatant, counted block or side: an agent's name, or an `Agent`, a function or a class.
Casting = Mapping[str, object]


def assign(scenario: Scenario, casting: Casting) -> dict[str, object]:
    """What the casting gives each seat that it covers. A combatant's own entry beats its side's."""
    sides = {fold(side) for side in scenario.sides}
    entries = [(who, scenario.select(who)) for who in casting]
    entries.sort(key=lambda entry: (fold(entry[0]) not in sides, -len(entry[1])))
    return {sheet.name: casting[who] for who, sheets in entries for sheet in sheets}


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
