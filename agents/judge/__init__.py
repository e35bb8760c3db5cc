"""The judge, which gives each side's chances and rates a request's options."""

from ..playouts.chances import Estimate, who_wins
from .observation import observation_labels, observe, observed_options
from .opinion import Opinion, opinion_of, win_chances
from .ratings import OptionRating

__all__ = [
    "Estimate",
    "Opinion",
    "OptionRating",
    "observation_labels",
    "observe",
    "observed_options",
    "opinion_of",
    "who_wins",
    "win_chances",
]
