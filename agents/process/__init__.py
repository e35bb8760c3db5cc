"""Starting processes, confining them, and leaving none behind. All of it needs Unix."""

import os
from collections.abc import Callable

from sixgun.engine.errors import SystemFailure

CAN_START_PROCESSES = os.name == "posix"

OnStderr = Callable[[bytes], object]


def check_named_bots_can_run() -> None:
    if not CAN_START_PROCESSES:
        raise SystemFailure(
            "a bot given by name needs Linux, macOS or WSL; here, use a tactics file, "
            "or pass the bot's function from Python"
        )
