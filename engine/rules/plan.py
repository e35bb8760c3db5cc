"""A turn as it has been declared so far."""

import msgspec

from ..options import DEFEND, Option
from .loadout import Loadout


class Plan(msgspec.Struct, eq=False, gc=False):
    """A turn, from its first extra until it has been resolved."""

    zone: str  # Where he will be when he acts,
    loadout: Loadout  # and what he will be holding.
    ambush: bool
    errands: tuple[Option, ...] = ()  # Steps and quick reloads still to happen.
    extras: int = 0  # Those bought that count towards `max_extras`.
    steady: int = 0
    extra_shot: bool = False
    action: Option = DEFEND
    suppressed: bool = False
    exposed: bool = False  # Something that he has declared leaves him in the open.
