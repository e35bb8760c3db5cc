"""setuptools' build backend, which fetches mypyc only when there is something to use it for."""

import os
import shlex
import shutil
import sysconfig

from setuptools.build_meta import *  # noqa: F403 (pip looks for every hook here)

# The generated C, and what mypyc accepts, change from one minor release to the next.
COMPILER_REQUIREMENTS = ["mypy>=2.5,<2.6", "attrs>=24.1", "msgspec>=0.21"]


def why_not_compile() -> str | None:
    if os.environ.get("SIXGUN_PURE_PYTHON"):
        return "SIXGUN_PURE_PYTHON is set"
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    return None if command and shutil.which(command[0]) else "there is no C compiler"


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:  # type: ignore[no-redef]
    return [] if why_not_compile() else COMPILER_REQUIREMENTS
