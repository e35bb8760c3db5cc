"""What the server sends to a page. `web/table/types.d.ts` gives the same shapes to its scripts."""

from collections.abc import Sequence

import msgspec

from sixgun.agents.presentation.standing_orders import StandingOrder
from sixgun.arena.frames.frame import Frame
from sixgun.arena.frames.glossary import Topic
from sixgun.engine import Option
from sixgun.engine.narration import Passage
from sixgun.solo.trail.bounty.hunt_map import HuntMap
from sixgun.solo.trail.ride import Line

from .menus import ShownMenu


class Invitation(msgspec.Struct, frozen=True):
    seats: Sequence[str]  # The spectators have none.
    link: str
    qr_code: str  # A `data:` address, if another machine could follow the link.


class Introduction(msgspec.Struct, frozen=True, kw_only=True):
    """What holds for the whole of a fight."""

    title: str
    goal: str
    other_rules: str  # A ride has told him already.
    glossary: Sequence[Topic]
    sides: Sequence[str]  # His own.
    allows_hints: bool
    allows_undo: bool
    is_the_hosts: bool
    is_in_a_ride: bool
    agents: Sequence[tuple[str, str]]  # By seat, for one who may know everything.
    invitations: Sequence[Invitation]  # For the host.
    carry_on: str  # The command that would take the game to a terminal.


class ShownQuestion(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    actor: str
    side: str
    kind: str
    frame: Frame  # It leads from the last frame to the board that the question is about.
    menu: ShownMenu
    seconds_left: float | None


class Ally(msgspec.Struct, frozen=True):
    name: str
    is_played: bool
    order: str


class Attendance(msgspec.Struct, frozen=True):
    """How one guest's seats are filled."""

    is_here: bool
    is_replaced: bool  # By NPCs.


class Controls(msgspec.Struct, frozen=True, kw_only=True):
    seats: Sequence[str]  # Those that he answers for now.
    is_over: bool
    can_undo: bool
    undos: int
    undos_left: int | None  # None if they are not rationed.
    allies: Sequence[Ally]  # Those who take his orders.
    orders: Sequence[StandingOrder]
    attendance: Sequence[Attendance]  # For the host.


class FightUpdate(msgspec.Struct, tag="fight"):
    """With an `introduction`, the frames begin again from the first."""

    introduction: Introduction | None
    frames: Sequence[Frame]
    question: ShownQuestion | None
    controls: Controls


class MenuUpdate(msgspec.Struct, tag="menu"):
    question: str
    extras: Sequence[Option]
    menu: ShownMenu
    is_forecast: bool


class HintUpdate(msgspec.Struct, tag="hint"):
    question: str
    words: str
    answers: Sequence[Option]


class ReviewUpdate(msgspec.Struct, tag="review"):
    passages: Sequence[Passage]
    has_a_mistake: bool


class ShownWay(msgspec.Struct, frozen=True):
    label: str
    detail: str = ""
    lacking: Sequence[str] = ()
    odds: str = ""  # It is "..." while they are worked out.


class RideUpdate(msgspec.Struct, tag="ride", kw_only=True):
    title: str
    rider: str
    step: str
    phase: str
    standing: Sequence[str]
    lines: Sequence[Line]
    map: HuntMap | None
    ways: Sequence[ShownWay]
    sheet: Sequence[str]


class Refusal(msgspec.Struct, tag="refusal"):
    """After one that `is_final`, the socket is closed, and the page doesn't try again."""

    text: str
    is_final: bool = False


class Pong(msgspec.Struct, tag="pong"):
    pass


Update = FightUpdate | MenuUpdate | HintUpdate | ReviewUpdate | RideUpdate | Refusal | Pong
