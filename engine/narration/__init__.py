"""Events in words. The narration reads what the log holds, and shows the dice behind it."""

from .narrator import Narrator
from .passage import Passage, Tone

__all__ = ["Narrator", "Passage", "Tone"]
