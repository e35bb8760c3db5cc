"""The trail: a story of several fights with one character, who carries each into the next."""

from .journey import Journey
from .loading import DEFAULT_TRAIL, load_trail
from .steps import Gunfight, Way
from .trail import Trail

__all__ = ["DEFAULT_TRAIL", "Gunfight", "Journey", "Trail", "Way", "load_trail"]
