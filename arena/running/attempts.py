"""Playing a batch in its bot's own process where that can be done, or else in the usual way."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import attrs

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
    has_code = any(spec.code for spec in batch.seating.values())
    # Among rivals, no bot may be in a process that holds the dice.
    if not has_code or batch.among_rivals or batch.actors or added_rules():
        return usual_way()
    from .bot_process import play_in_bot_processes, shares_of  # Others are spared the import.

    if not shares_of(batch):
        return usual_way()
    played = play_in_bot_processes(work, batch, on_stderr, on_start)
    return played or attrs.evolve(usual_way(), is_second_attempt=True)


def play_here(work: Work[Value], batch: Batch, on_stderr: OnStderr | None = None) -> Played[Value]:
    usual_way = partial(play, work, Session(batch, on_stderr))
    return play_batch(work, batch, on_stderr or Relay(), usual_way)
