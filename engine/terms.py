"""The terms of a fight: deadlines, and what follows a fault."""

from math import inf

import attrs
from attrs.validators import ge, instance_of, lt, optional

from .game import MAX_SEED
from .loading.plain import plain
from .validators import integer, must_be

BOT_DEADLINE = 5.0
_SECONDS = must_be("0 or more seconds", instance_of((int, float)), ge(0), lt(inf))


@attrs.frozen(kw_only=True)
class Terms:
    """What the agents are held to. A value that makes no sense raises `InputError`.

    `deadline` is the seconds for each answer, or 0 for none: by default 5 for bots and none for
    people. A seat surrenders at its `max_faults`th fault. If `strict`, the first fault raises
    `StrictFault`.
    """

    deadline: float | None = attrs.field(
        default=None, converter=plain, validator=optional(_SECONDS)
    )
    max_faults: int | None = attrs.field(
        default=None, converter=plain, validator=optional(integer(1, MAX_SEED))
    )
    strict: bool = attrs.field(default=False, converter=plain)

    def deadline_for(self, is_person: bool) -> float | None:
        if self.deadline is None:
            return None if is_person else BOT_DEADLINE
        return self.deadline or None


DEFAULT_TERMS = Terms()
