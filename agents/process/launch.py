"""What a process is to run, and the words that pass between its owner and its supervisor."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import attrs

from .sandbox import Sandbox

PRELOAD_BYTES = 256  # The size of each message to the fork server: modules to import.
# From the owner. The end of the connection, however the owner died, counts as `STOP_NOW`.
INTERRUPT, STOP_SOON, STOP_NOW = b"i", b"p", b"!"
# To the owner: `STARTED`, and later a line that begins with `ENDED` and says how. Any other line
# says why the supervisor has failed.
STARTED, ENDED = b"started\n", b"ended: "

# What interpreters need to start as they would for the user. None of it is a secret.
_RUNTIME_VARIABLES = (
    *("PATH", "LANG", "LANGUAGE", "TZ", "LD_LIBRARY_PATH", "VIRTUAL_ENV", "JAVA_HOME", "NODE_PATH"),
    *("PYENV_ROOT", "PYENV_VERSION", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"),
)
_THREAD_COUNTS = ("_NUM_THREADS", "_MAXIMUM_THREADS")


@attrs.frozen(kw_only=True)
class Launch:
    # A command line; or a function, which is given any extra descriptors and ends the process.
    target: Sequence[str] | Callable[..., str | None]
    cwd: Path
    env: Mapping[str, str]
    sandbox: Sandbox | None = None
    exit_seconds: float = 1.0  # From `STOP_SOON` to SIGTERM.


def runtime_environment() -> dict[str, str]:
    import site

    # With one hash seed, a bot that walks a set of names walks it the same way in every process.
    env = {"PYTHONHASHSEED": "0", "PYTHONUSERBASE": site.getuserbase()}
    # Every core has a worker already. OpenBLAS and MKL heed this only if their own is not set.
    env |= {"OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
    for name, value in os.environ.items():
        is_family = name.startswith(("PYTHON", "LC_")) or name.endswith(_THREAD_COUNTS)
        if is_family or name in _RUNTIME_VARIABLES:
            env[name] = value
    if paths := env.get("PYTHONPATH"):
        env["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, paths.split(os.pathsep)))
    return env


def whole_environment() -> dict[str, str]:
    return os.environ | runtime_environment()
