"""One request, with all that a person may be shown of it."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from sixgun.engine import InputError, Option, Request
from sixgun.engine.after_extras import after_extras

from ..playouts.threads import play_in_a_thread
from .board import NO_ORDERS, Board, Orders, board_of
from .forecast import FULL_EFFORT, Forecaster, Foreknowledge
from .menus import Menu, menu_of
from .small_questions import why_small

if TYPE_CHECKING:
    from .hints import Hint


class Briefing:
    """A request as it is put to a person: the board, the menu, and advice if he wants it.

    `forecast` and `hint` play the fight ahead, which may take a second. Their `_async` forms do it
    in a thread. Neither moves the fight's dice, and each gives the same whenever it is asked.
    """

    def __init__(
        self,
        request: Request,
        shown: Request,
        known: Foreknowledge,
        orders: Orders = NO_ORDERS,
        effort: int = FULL_EFFORT,
    ) -> None:
        self.request = request
        self.shown = shown  # Its view leaves out an ambush that is not yet sprung.
        self._known, self._orders, self._effort = known, orders, effort

    @cached_property
    def board(self) -> Board:
        return board_of(self.shown.view, self._orders)

    @cached_property
    def menu(self) -> Menu:
        """The menu with every exact chance, and no risks."""
        return menu_of(self.shown)

    @property
    def why_small(self) -> str | None:
        """Why the default could be played without asking him, if it could."""
        return why_small(self.request)

    def menu_after(self, extras: Sequence[Option]) -> Menu:
        """The menu that he would have next if he bought these extras, and nothing came between."""
        return menu_of(self._asked_after(extras)) if extras else self.menu

    def forecast(self, extras: Sequence[Option] = (), *, rough: bool = False) -> Menu:
        """The menu, or the one after some extras, with what each choice of a turn risks.

        A `rough` forecast has the fewest playouts.
        """
        asked = self._asked_after(extras)
        if not (forecaster := self._forecaster(0 if rough else self._effort)):
            return self.menu
        forecasts = forecaster.of_options(tuple(extras))
        return menu_of(asked, {option: each.risk for option, each in forecasts.items()})

    def hint(self) -> "Hint":
        from .hints import hint_for  # Most questions are answered without NumPy.

        return hint_for(self.request, self._known, self._forecaster(self._effort))

    async def forecast_async(self, extras: Sequence[Option] = (), *, rough: bool = False) -> Menu:
        return await play_in_a_thread(partial(self.forecast, extras, rough=rough))

    async def hint_async(self) -> "Hint":
        return await play_in_a_thread(self.hint)

    def _asked_after(self, extras: Sequence[Option]) -> Request:
        if (asked := after_extras(self.shown, extras)) is None:
            raise InputError(f"{self.request.actor} can't buy those extras now")
        return asked

    def _forecaster(self, effort: int) -> Forecaster | None:
        if self.request.kind != "turn":
            return None
        return Forecaster(self.request, self._known, effort)
