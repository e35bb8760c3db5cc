"""Tournaments that survive their entrants and being killed, and that grow from week to week."""

from .running import read_tournament, run_tournament
from .standings import HeadToHead, Standing, Tournament

__all__ = ["HeadToHead", "Standing", "Tournament", "read_tournament", "run_tournament"]
