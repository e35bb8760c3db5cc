"""Filling a scenario's seats."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

from sixgun.engine import InputError, Scenario
from sixgun.engine.agent import Agent, Lineup
from sixgun.engine.words import fold

from .catalogue import load_agent, load_scenario_agent
from .pybot import agent_from

# By combatant, counted block or side: an agent's name, or an `Agent`, a function or a class.
Casting = Mapping[str, object]
Seated = TypeVar("Seated")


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


def fill_seats(
    scenario: Scenario, casting: Casting, load: Callable[[object, Path | None], Seated]
) -> dict[str, Seated]:
    """By combatant, what `load` makes of the casting's agent, or else of the scenario's own.

    It is called once for each agent, with the scenario's folder if the scenario names that agent.
    """
    chosen = assign(scenario, casting)
    loaded: dict[object, Seated] = {}
    seats = {}
    for sheet in scenario.combatants:
        wanted = chosen.get(sheet.name, sheet.agent)
        folder = None if sheet.name in chosen else scenario.folder
        key = (wanted if isinstance(wanted, str) else id(wanted), folder)
        if key not in loaded:
            loaded[key] = load(wanted, folder)
        seats[sheet.name] = loaded[key]
    return seats


@contextmanager
def line_up(
    scenario: Scenario, casting: Casting | None = None, *, debuggable: bool = False
) -> Iterator[Lineup]:
    """Yield an `Agent` for each combatant, for any number of fights. Those loaded here are closed.

    `casting` is as `run_fight`'s `agents`. A Python bot that is `debuggable` shares our standard
    input. Raises `InputError` for an unknown seat, or an agent that can't be loaded.
    """

    def load(wanted: object, folder: Path | None) -> Agent:
        if not isinstance(wanted, str):
            return agent_from(wanted)
        if folder is None:
            return stack.enter_context(closing(load_agent(wanted, debuggable=debuggable)))
        return stack.enter_context(closing(load_scenario_agent(wanted, folder)))

    with ExitStack() as stack:
        yield fill_seats(scenario, casting or {}, load)


def seat_of(key: str) -> str:
    """WHO, if the key is `WHO.agent`: a setting that is really a casting."""
    who, _, last = key.rpartition(".")
    return who if fold(last) == "agent" else ""
