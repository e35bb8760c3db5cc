"""How many workers there may be on this machine."""

import os

from sixgun.agents.process import CAN_START_PROCESSES
from sixgun.engine.rules.extensions import added_rules


def usable_workers(wanted: int | None = None) -> int:
    """By default there is one for each core. With 1, all the work is done in this process."""
    if added_rules() or not CAN_START_PROCESSES:
        return 1
    if hasattr(os, "sched_getaffinity"):
        return wanted or len(os.sched_getaffinity(0))
    return wanted or os.cpu_count() or 1
