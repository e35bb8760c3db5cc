"""Running an encounter from synchronous code."""

from .encounter import Encounter
from .game import Result


def run_with_actors(encounter: Encounter) -> Result:
    """Run it under the arbiter, in an event loop of its own."""
    import trio  # Slow to import, and bulk runs never need it.

    from .arbiter import arbitrate

    return trio.run(arbitrate, encounter)


def run_in_bulk(encounter: Encounter) -> Result:
    """Run it with the same checks and events as the arbiter, but no tasks if no player waits."""
    if encounter.needs_arbiter:
        return run_with_actors(encounter)
    with encounter:
        # This loop is never compiled, since signals and other threads wait for compiled code.
        while encounter.ask_and_settle():
            pass
    return encounter.result()
