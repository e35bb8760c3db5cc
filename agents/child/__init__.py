"""Bots in processes of their own: programs in any language, and Python bots under our host.

Most commands seat none, so the rest is imported on demand.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .agent import ChildAgent

__all__ = ["command_agent", "hosted_agent"]


def hosted_agent(
    reference: str,
    *,
    cwd: Path | str | None = None,
    on_stderr: Callable[[bytes], object] | None = None,
    keyboard: int | None = None,
) -> "ChildAgent":
    """An agent for the Python bot or the `cmd:` program that `reference` names, run from `cwd`.

    `on_stderr` is called, from another thread, with all that the bot writes to standard error.
    Without it, that is passed on to ours. `keyboard` is a descriptor for a Python bot's standard
    input. `close()` kills the agent's processes, and its next fight starts fresh ones
    from its code as it is then. Raises `InputError` if there is no such file or command, and so
    does a fight that would run code that has been edited since the agent was loaded.
    """
    from ..bot_files.in_place import InPlace
    from ..bot_files.source import locate_bot
    from .agent import ChildAgent

    get_bot = partial(InPlace.now, locate_bot(reference, cwd))
    return ChildAgent(reference, get_bot, on_stderr, keyboard, checks_each_answer=True)


command_agent = hosted_agent
