"""What a fight is about: its objectives, props and triggers.

A scenario holds each as it starts, and a view holds it as it stands now.
"""

from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec

from ..records import replace
from .readonly import ReadOnly

ObjectiveKind = Literal["survive", "hold", "take_out", "carry", "protect", "escape"]
ObjectiveStatus = Literal["open", "met", "failed"]
Link = tuple[str, str]
NO_COVER: Mapping[str, int] = ReadOnly()


class Objective(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """A way for one side to win or, if it is `protect`, to lose. Its kind says which keys count."""

    side: str
    kind: ObjectiveKind
    rounds: int = 0
    zone: str = ""
    who: tuple[str, ...] = ()
    alive: bool = False
    prop: str = ""
    progress: int = 0  # Rounds so far.
    status: ObjectiveStatus = "open"
    required: bool = False

    @property
    def loses_if_failed(self) -> bool:
        return self.required or self.kind == "protect"

    @property
    def is_owed(self) -> bool:
        """Whether its side can't win yet because of it."""
        return self.required and self.status == "open" and self.kind != "protect"


class Effects(
    msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, kw_only=True
):
    """What using or shooting a prop does, or a trigger. They happen in this order."""

    say: str = ""
    cover: Mapping[str, int] = NO_COVER
    open: tuple[Link, ...] = ()
    close: tuple[Link, ...] = ()
    blast: str = ""  # A weapon,
    zone: str = ""  # and where it goes off, if not where the prop is.
    bring: tuple[str, ...] = ()
    rout: tuple[str, ...] = ()
    win: str = ""  # A side, as is the next.
    lose: str = ""

    @property
    def link_changes(self) -> list[tuple[Link, bool]]:
        """Each link that it touches, in order, and whether it is left open."""
        return [(link, True) for link in self.open] + [(link, False) for link in self.close]


NO_EFFECTS = Effects()


class Prop(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """A thing that lies in a `zone`, or has a `bearer`. One that has been shot has neither."""

    name: str
    zone: str = ""
    bearer: str = ""
    portable: bool = False
    use: Effects | None = None
    uses: int = 1  # That are left.
    shot: Effects | None = None
    uses_needed: int = 1  # For it to work once.
    progress: int = 0  # Of those, so far.

    @property
    def uses_to_go(self) -> int:
        return self.uses_needed - self.progress


def after_a_use(prop: Prop) -> Prop:
    if prop.uses_to_go > 1:
        return replace(prop, progress=prop.progress + 1)
    return replace(prop, uses=prop.uses - 1, progress=0)


class When(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """What sets a trigger off: any one of these but `who`."""

    round: int = 0
    down: tuple[str, ...] = ()
    enters: str = ""
    taken: str = ""
    who: tuple[str, ...] = ()  # Who must do the entering, taking or using. Empty is anybody.
    seen: tuple[str, ...] = ()
    gunfire: bool | str = False  # Anywhere, or from or into this zone.
    used: str = ""
    flees: tuple[str, ...] = ()


class Trigger(Effects, frozen=True, kw_only=True):
    """Effects that happen once. One that is sprung fires when the turn is over."""

    when: When
    state: Literal["set", "sprung", "fired"] = "set"


class Watch(msgspec.Struct, frozen=True):
    """A held shot."""

    actor: str
    zone: str
    weapon: str


def all_effects(props: Iterable[Prop], triggers: Iterable[Trigger]) -> list[Effects]:
    of_props = [effects for prop in props for effects in (prop.use, prop.shot) if effects]
    return [*of_props, *triggers]
