"""Tactics files: ordered rules in a small closed vocabulary. They are data, and never run code."""

from .fallbacks import load_tactics, tactics_from_text
from .player import TacticsAgent

__all__ = ["TacticsAgent", "load_tactics", "tactics_from_text"]
