"""What `tune` needs of each kind of file."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Protocol

import attrs

from ..running.specs import AgentSpec
from .trials import Trials

Tell = Callable[[str], object]


@attrs.frozen
class Variant:
    """The best that a search found."""

    spec: AgentSpec
    changes: list[str]  # In words; none if it is the original.
    content: bytes  # Of its file.


class Subject(Protocol):
    name: str
    path: Path
    original: Variant
    fallback: str | None  # None for a bot.

    def search(self, trials: Trials, rng: Random, tell: Tell) -> Variant: ...
