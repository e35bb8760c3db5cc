"""The judge: a small network that gives each side's chances, and rates a request's options."""

from .network import Opinion, Rating, opinion_of, win_chances
from .observation import observation_labels, observe, observed_options

__all__ = [
    "Opinion",
    "Rating",
    "observation_labels",
    "observe",
    "observed_options",
    "opinion_of",
    "win_chances",
]
