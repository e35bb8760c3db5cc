"""People as agents: one keyboard, and a table that shows them the fight.

The table sees what a bot would: requests, and the events that its players' sides may know.
"""

from .agent import human_agent

__all__ = ["human_agent"]
