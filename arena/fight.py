"""One fight, in a line: from synchronous code, or inside a nursery of one's own."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import SystemRandom

from sixgun.agents.catalogue import check_scenario_agent
from sixgun.agents.lineup import Casting, line_up
from sixgun.engine import Result, Scenario
from sixgun.engine.drivers import run_with_actors
from sixgun.engine.encounter import DEFAULT_TERMS, Encounter, Listener, Terms
from sixgun.engine.loading.scenario import load_scenario

ScenarioLike = Scenario | str | Path


def fresh_seed() -> int:
    """Short enough to type again."""
    return SystemRandom().randrange(10**9)


def open_scenario(reference: str | Path, settings: Mapping[str, object] | None = None) -> Scenario:
    """Load a file or a bundled scenario, with `settings` such as `{"rules.preset": "wild"}`."""
    return load_scenario(reference, settings, check_scenario_agent)


def run_fight(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    log: str | Path | None = None,
    listeners: Sequence[Listener] = (),
) -> Result:
    """Play one fight. `agents` maps sides or combatants to names, functions or classes."""
    with _staged(scenario, seed, agents, terms, log, listeners) as encounter:
        return run_with_actors(encounter)


async def run_fight_async(
    scenario: ScenarioLike,
    *,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    log: str | Path | None = None,
    listeners: Sequence[Listener] = (),
) -> Result:
    """Like `run_fight`, in the caller's own trio loop."""
    from sixgun.engine.arbiter import arbitrate  # Bulk runs are spared importing trio.

    with _staged(scenario, seed, agents, terms, log, listeners) as encounter:
        return await arbitrate(encounter)


@contextmanager
def _staged(
    scenario: ScenarioLike,
    seed: int | None,
    agents: Casting | None,
    terms: Terms,
    log: str | Path | None,
    listeners: Sequence[Listener],
) -> Iterator[Encounter]:
    if not isinstance(scenario, Scenario):
        scenario = open_scenario(scenario)
    with ExitStack() as stack:
        lineup = stack.enter_context(line_up(scenario, agents))
        if log is not None:
            from sixgun.engine.log.writer import log_to  # Likewise structlog.

            listeners = [stack.enter_context(log_to(Path(log))), *listeners]
        yield Encounter(scenario, fresh_seed() if seed is None else seed, lineup, terms, listeners)
