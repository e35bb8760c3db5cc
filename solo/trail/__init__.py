"""The trail: a story of several fights with one rider, who carries each into the next.

Nothing here draws or reads a line. A front end opens a ride through `starting.py`, and hands it to
a `Sitting`, which seats each fight and saves each step. Both ask their questions with a `Juncture`.
Answer a juncture only once, since its ways are not checked again.
"""

from .journey import Journey
from .loading import DEFAULT_TRAIL, load_trail
from .steps import Gunfight, Way
from .trail import Trail

__all__ = ["DEFAULT_TRAIL", "Gunfight", "Journey", "Trail", "Way", "load_trail"]
