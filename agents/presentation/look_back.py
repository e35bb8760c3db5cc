"""What a player is told of his play when the fight is over."""

from collections.abc import Sequence

import attrs

from sixgun.engine.narration import Passage


@attrs.frozen
class LookBack:
    """A short review. `seq` and `round` place the decision that cost most, if one was a mistake."""

    passages: Sequence[Passage]
    seq: int | None = None
    round: int = 0
