"""Starting processes, confining them, and leaving none behind. All of it needs Unix."""

import os
from collections.abc import Callable

CAN_START_PROCESSES = os.name == "posix"

OnStderr = Callable[[bytes], object]
