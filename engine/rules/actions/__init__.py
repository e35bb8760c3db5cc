"""All that can be done with a turn, each as one record. `register` adds another."""

from collections.abc import Callable

from ...errors import InputError
from ...options import Option
from .area import SprayAction, ThrowAction
from .attack import AttackAction, ExtraShotExtra, SteadyExtra
from .bandage import BandageAction
from .base import Action, Explanation, Extra
from .cover import CoverAction
from .defend import DefendAction
from .drag import DragExtra
from .fan import FanAction
from .leaving import FleeAction, SurrenderAction
from .mistakes import mistakes_in
from .moves import MoveAction, SneakAction, StepExtra
from .props import ShootAtAction, TakeAction, UseAction
from .reload import QuickReloadExtra, ReloadAction
from .tricks import IntimidateAction, ManeuverAction
from .watch import WatchAction

__all__ = ["ACTIONS", "Action", "Explanation", "Extra", "register"]

ACTIONS: dict[str, Action] = {}  # By kind, in the order of a menu.
EXTRAS: dict[str, Extra] = {}
HOSTILE: set[str] = set()
WITH_ODDS: set[str] = set()
on_register: list[Callable[[], None]] = []  # For whoever remembers something about them all.


def register(action: object) -> None:
    """Offer this action in every fight that this process plays from now on.

    Raises `ValueError` if its kind is taken, or there is a mistake in its record.
    """
    if mistake := next(mistakes_in(action), None):
        raise ValueError(f"can't register {getattr(action, 'kind', action)!r}: {mistake}")
    assert isinstance(action, Action)
    if action.kind in ACTIONS:
        raise ValueError(f"there is already an action called {action.kind!r}")
    ACTIONS[action.kind] = action
    if last := ACTIONS.pop(SurrenderAction.kind, None):  # Agents count on its being last.
        ACTIONS[last.kind] = last
    if isinstance(action, Extra):
        EXTRAS[action.kind] = action
    if action.hostile:
        HOSTILE.add(action.kind)
    if type(action).odds is not Action.odds:
        WITH_ODDS.add(action.kind)
    for forget in on_register:
        forget()


for _built_in in (
    *(AttackAction, IntimidateAction, ManeuverAction, SprayAction, ThrowAction, CoverAction),
    *(ShootAtAction, TakeAction, UseAction),
    *(MoveAction, SneakAction, DefendAction, ReloadAction, BandageAction),
    *(StepExtra, QuickReloadExtra, SteadyExtra, ExtraShotExtra, FleeAction),
    *(WatchAction, FanAction, DragExtra, SurrenderAction),
):
    register(_built_in())


def action_of(option: Option) -> Action:
    """For an option that came from another process, or from a log."""
    if option.kind not in ACTIONS:
        raise InputError(
            f"there is no action called {option.kind!r} here; import the code that registers it"
        )
    return ACTIONS[option.kind]


def rolls_to_hit(option: Option) -> bool:
    """Whether it is a hostile action, or a shot in an opening."""
    return option.kind in HOSTILE or option.kind in ("point", "shoot")


def is_occasional(option: Option) -> bool:
    return option.kind in ACTIONS and bool(ACTIONS[option.kind].occasional)


def gives_up(option: Option) -> bool:
    return option.kind in ACTIONS and bool(ACTIONS[option.kind].gives_up)
