"""One fight, in a line: from synchronous code, or inside a nursery of one's own."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import attrs
from attrs.validators import optional

from sixgun.agents.built_ins import is_code
from sixgun.agents.lineup import Casting, line_up
from sixgun.engine import InputError, Result, Scenario
from sixgun.engine.drivers import run_with_actors
from sixgun.engine.encounter import Encounter, Listener
from sixgun.engine.terms import DEFAULT_TERMS, Terms

from .arguments import FUNCTIONS, LOGGER, PATH, Arguments, ScenarioLike, as_scenario
from .running.diagnostics import Logger

if TYPE_CHECKING:
    from structlog.typing import Processor


@attrs.frozen
class _FightArguments(Arguments):
    scenario: ScenarioLike
    log: str | Path | None = attrs.field(validator=optional(PATH))
    listeners: Sequence[Listener] = attrs.field(validator=FUNCTIONS)
    logger: Logger | None = attrs.field(validator=optional(LOGGER))
    processors: Sequence["Processor"] = attrs.field(validator=FUNCTIONS)

    @property
    def reads_files(self) -> bool:
        """A log that is there already counts, since it is read before it is replaced."""
        if not isinstance(self.scenario, Scenario) or (self.log and os.path.exists(self.log)):
            return True
        agents = [self.agents.get(sheet.name, sheet.agent) for sheet in self.scenario.combatants]
        return any(isinstance(agent, str) for agent in [*agents, *self.agents.values()])

    @property
    def starts_processes(self) -> bool:
        return any(isinstance(agent, str) and is_code(agent) for agent in self.agents.values())

    def load(self, stack: ExitStack) -> Callable[[], Encounter]:
        """Do all that may block. Seating the agents is left for the thread that runs the fight."""
        if self.processors and self.log is None:
            raise InputError("processors change what goes in the log, so give a `log` too")
        scenario, listeners = as_scenario(self.scenario), list(self.listeners)
        debuggable = self.terms.deadline == 0
        lineup = stack.enter_context(line_up(scenario, self.agents, debuggable=debuggable))
        if self.log is not None or self.logger is not None:
            from sixgun.engine.log.writer import events_to, log_to  # structlog is slow to import.

            if self.logger is not None:
                listeners.append(events_to(self.logger))
            if self.log is not None:
                listeners.insert(0, stack.enter_context(log_to(Path(self.log), self.processors)))
        return partial(Encounter, scenario, self.seed, lineup, self.terms, listeners)


def run_fight(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    log: str | Path | None = None,
    listeners: Sequence[Listener] = (),
    logger: Logger | None = None,
    processors: Sequence["Processor"] = (),
) -> Result:
    """Play one fight of a bundled scenario, a file or a `Scenario`, and return its `Result`.

    `agents` maps sides or combatants to agents' names, functions or classes. Every event goes to
    the `listeners`, to the structlog `logger`, and through any `processors` to the file `log`.

    Raises `InputError` for bad input, and `StrictFault` at a fault if the `terms` are strict.
    """
    given = _FightArguments(seed, agents, terms, scenario, log, listeners, logger, processors)
    with ExitStack() as stack:
        new_encounter = given.load(stack)
        return run_with_actors(new_encounter())


async def run_fight_async(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    log: str | Path | None = None,
    listeners: Sequence[Listener] = (),
    logger: Logger | None = None,
    processors: Sequence["Processor"] = (),
) -> Result:
    """`run_fight`, in the caller's trio loop. Loading and waiting for bots to exit use a thread."""
    import trio  # Slow to import, and bulk runs never need it.

    from sixgun.engine.arbiter import arbitrate

    given = _FightArguments(seed, agents, terms, scenario, log, listeners, logger, processors)
    with ExitStack() as stack:
        try:
            if given.reads_files:
                new_encounter = await trio.to_thread.run_sync(given.load, stack)
            else:
                new_encounter = given.load(stack)
            return await arbitrate(new_encounter())
        finally:
            if given.starts_processes:
                with trio.CancelScope(shield=True):
                    await trio.to_thread.run_sync(stack.close)
