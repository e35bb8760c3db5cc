"""The testing kit: set up a position, or take one from a log, and see what an agent does there.

Every question goes through a real seat, so any kind of agent can be asked, with the same checks
and deadlines as in a fight.
"""

from .logged_decisions import Decision, SecondOpinion, decisions_in, second_opinions
from .positions import NotReached, Position, Reply, position, position_from_log
from .sample_requests import every_kind_of_request

__all__ = [
    "Decision",
    "NotReached",
    "Position",
    "Reply",
    "SecondOpinion",
    "decisions_in",
    "every_kind_of_request",
    "position",
    "position_from_log",
    "second_opinions",
]
