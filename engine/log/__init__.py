"""Logs: writing a fight as JSON Lines, reading it back, and running it again."""

from typing import TYPE_CHECKING

from .. import lazy_exports

if TYPE_CHECKING:
    from .reader import Log, read_log
    from .rerun import Diverged, verify
else:
    __getattr__ = lazy_exports(
        __name__, Diverged=".rerun", Log=".reader", read_log=".reader", verify=".rerun"
    )

__all__ = ["Diverged", "Log", "read_log", "verify"]
