"""Round robins that survive their entrants, and being killed."""

from .round_robin import read_tournament, run_tournament
from .standings import HeadToHead, Standing, Tournament

__all__ = ["HeadToHead", "Standing", "Tournament", "read_tournament", "run_tournament"]
