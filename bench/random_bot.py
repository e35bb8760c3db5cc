"""`random` as a Python bot given by name, so that what is timed is sixgun's hosting of it."""

from sixgun.agents.baselines import at_random
from sixgun.engine import Option, Request


def decide(request: Request) -> Option:
    return at_random(request)
