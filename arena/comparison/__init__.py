"""Is one agent better than another?"""

from .running import Comparison, compare
from .scoring import Record

__all__ = ["Comparison", "Record", "compare"]
