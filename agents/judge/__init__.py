"""The judge: a small network that gives each side's chances, and rates a request's options."""

from .network import Opinion, OptionRating, opinion_of, win_chances
from .observation import observation_labels, observe, observed_options

__all__ = [
    "Opinion",
    "OptionRating",
    "observation_labels",
    "observe",
    "observed_options",
    "opinion_of",
    "win_chances",
]
