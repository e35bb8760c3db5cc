"""Keeping process pools working without Unix sockets, in whichever Python a bot starts.

From Python 3.14 a pool's processes come from a fork server, which listens on one. Spawning them
needs none, and differs only in being slower.
"""

import os
import sys


def spawn_in_place_of_forkserver() -> None:
    from multiprocessing import get_context

    # `set_start_method` can be called only once, and that is left to the bot.
    vars(get_context("forkserver"))["Process"] = get_context("spawn").Process


if __name__ == "sitecustomize":
    spawn_in_place_of_forkserver()
    sys.path.remove(os.path.dirname(__file__))
    del sys.modules[__name__]
    __import__(__name__)  # The one that this has hidden. Python passes over a missing one.
