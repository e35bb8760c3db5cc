"""What a fight is about: its objectives, props and triggers.

A scenario holds each as it starts, and a view holds it as it stands now.
"""

from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec

from .readonly import ReadOnly

ObjectiveKind = Literal["survive", "hold", "take_out", "carry", "protect"]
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


class When(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """What sets a trigger off: one of the first four."""

    round: int = 0
    down: tuple[str, ...] = ()
    enters: str = ""
    taken: str = ""
    who: tuple[str, ...] = ()  # Who must do the entering or taking; anybody, if it is empty.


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
