"""One request, with all that a person may be shown of it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sixgun.engine import InputError, Option, Request
from sixgun.engine.after_extras import after_extras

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

    def forecast(self, extras: Sequence[Option] = ()) -> Menu:
        """The menu, or the one after some extras, with what each choice of a turn risks."""
        return self._forecast(extras, lambda: None)

    def hint(self) -> "Hint":
        from .hints import hint_for  # Most questions are answered without NumPy.

        return hint_for(self.request, self._known, self._forecaster())

    async def forecast_async(self, extras: Sequence[Option] = ()) -> Menu:
        import trio  # Slow to import, and a caller without a loop never needs it.

        return await trio.to_thread.run_sync(
            self._forecast, extras, trio.from_thread.check_cancelled, abandon_on_cancel=True
        )

    async def hint_async(self) -> "Hint":
        import trio

        return await trio.to_thread.run_sync(self.hint, abandon_on_cancel=True)

    def _asked_after(self, extras: Sequence[Option]) -> Request:
        if (asked := after_extras(self.shown, extras)) is None:
            raise InputError(f"{self.request.actor} can't buy those extras now")
        return asked

    def _forecast(self, extras: Sequence[Option], check_cancelled: Callable[[], None]) -> Menu:
        asked = self._asked_after(extras)
        if not (forecaster := self._forecaster(check_cancelled)):
            return self.menu
        forecasts = forecaster.of_options(tuple(extras))
        return menu_of(asked, {option: each.risk for option, each in forecasts.items()})

    def _forecaster(self, check_cancelled: Callable[[], None] = lambda: None) -> Forecaster | None:
        if self.request.kind != "turn":
            return None
        return Forecaster(self.request, self._known, self._effort, check_cancelled)
