"""Playing a batch in its bot's own process where that can be done, or else in the usual way."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import attrs

from sixgun.agents.bot_files.source import PythonSource
from sixgun.agents.child.stderr import Relay
from sixgun.agents.process import OnStderr
from sixgun.engine.rules.extensions import added_rules

from .batch import Batch, Played, Session, Work, play

Value = TypeVar("Value")


def play_batch(
    work: Work[Value],
    batch: Batch,
    on_stderr: OnStderr,
    usual_way: Callable[[], Played[Value]],
    on_start: Callable[[Any], object] = id,
) -> Played[Value]:
    if not _has_lone_python_bot(batch):
        return usual_way()
    from .bot_process import play_in_bot_process  # Runs with no code are spared the import.

    played = play_in_bot_process(work, batch, on_stderr, on_start)
    return played or attrs.evolve(usual_way(), is_second_attempt=True)


def play_here(work: Work[Value], batch: Batch, on_stderr: OnStderr | None = None) -> Played[Value]:
    usual_way = partial(play, work, Session(batch, on_stderr))
    return play_batch(work, batch, on_stderr or Relay(), usual_way)


def _has_lone_python_bot(batch: Batch) -> bool:
    """Whether it has one bot, in whose own process its fights would be the same."""
    guests = {spec for spec in batch.seating.values() if spec.code or spec.live}
    if len(guests) != 1 or batch.among_rivals or batch.actors or added_rules():
        return False
    (spec,) = guests
    sides = {each.side for each in batch.scenario.combatants if batch.seating[each.name] is spec}
    return spec.code is not None and isinstance(spec.code.source, PythonSource) and len(sides) == 1
