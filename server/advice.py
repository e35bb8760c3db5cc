"""Forecasts, hints and reviews. They are slow, so each follows after the page has its answer."""

from collections.abc import Sequence
from functools import partial

from sixgun.agents.playouts.threads import play_in_a_thread
from sixgun.arena import Match
from sixgun.engine import Option

from .menus import shown_menu
from .threads import is_advice_queued
from .updates import HintUpdate, MenuUpdate, ReviewUpdate
from .viewpoint import PutQuestion, Viewpoint


def menu_after(question: PutQuestion, extras: Sequence[Option]) -> MenuUpdate:
    menu = shown_menu(question.briefing.menu_after(extras), question.briefing.shown.view)
    return MenuUpdate(question.id, extras, menu, is_forecast=False)


async def forecast_after(question: PutQuestion, extras: Sequence[Option]) -> MenuUpdate:
    forecast = await question.briefing.forecast_async(extras, rough=is_advice_queued())
    menu = shown_menu(forecast, question.briefing.shown.view)
    return MenuUpdate(question.id, extras, menu, is_forecast=True)


async def hint_for(question: PutQuestion) -> HintUpdate:
    hint = await question.briefing.hint_async()
    return HintUpdate(question.id, hint.words.removeprefix("Hint: "), hint.plan)


async def review_for(viewpoint: Viewpoint, match: Match) -> ReviewUpdate:
    if viewpoint.review is None:
        side = viewpoint.sides[0] if len(viewpoint.sides) == 1 else None
        look_back = partial(match.look_back, side)
        viewpoint.review = await play_in_a_thread(look_back)
    return ReviewUpdate(viewpoint.review.passages, viewpoint.review.seq is not None)
