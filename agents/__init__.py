"""Who sits in the seats. Built-in agents use only what a user's bot can: the request."""

from typing import TYPE_CHECKING

from sixgun.engine import lazy_exports

if TYPE_CHECKING:
    from .catalogue import load_agent
    from .lineup import line_up
    from .numbers.values import tunable
else:
    __getattr__ = lazy_exports(
        __name__, line_up=".lineup", load_agent=".catalogue", tunable=".numbers.values"
    )

__all__ = ["line_up", "load_agent", "tunable"]
