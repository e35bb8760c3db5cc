"""Playing a batch in its bot's own process where that can be done, or else in the usual way."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from sixgun.agents.process import OnStderr

from .batch import Batch, Played, Work

Value = TypeVar("Value")


def play_batch(
    work: Work[Value],
    batch: Batch,
    on_stderr: OnStderr,
    usual_way: Callable[[], Played[Value]],
    on_start: Callable[[Any], object] = id,
) -> Played[Value]:
    if batch.snapshots:  # Runs with no code are spared the import.
        from .bot_process import lone_python_bot, play_in_bot_process

        if lone_python_bot(batch):
            played = play_in_bot_process(work, batch, on_stderr, on_start)
            return played or attrs.evolve(usual_way(), is_second_attempt=True)
    return usual_way()
