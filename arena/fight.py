"""One fight, in a line: from synchronous code, or inside a nursery of one's own."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sixgun.agents.lineup import Casting, line_up
from sixgun.engine import Result
from sixgun.engine.drivers import run_with_actors
from sixgun.engine.encounter import DEFAULT_TERMS, Encounter, Listener, Terms

from .arguments import ScenarioLike, as_casting, as_scenario, as_seed, check_terms, fresh_seed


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
    scenario, seed = as_scenario(scenario), fresh_seed() if seed is None else as_seed(seed)
    check_terms(terms)
    casting = as_casting(agents)
    with ExitStack() as stack:
        lineup = stack.enter_context(line_up(scenario, casting, debuggable=terms.deadline == 0))
        if log is not None:
            from sixgun.engine.log.writer import log_to  # Likewise structlog.

            listeners = [stack.enter_context(log_to(Path(log))), *listeners]
        yield Encounter(scenario, seed, lineup, terms, listeners)
