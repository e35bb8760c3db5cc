"""People at standard input, as agents: lines come in, and an option goes out.

What they are shown comes from `presentation/`, and their words are read by `text/`.
"""

from .agent import human_agent

__all__ = ["human_agent"]
