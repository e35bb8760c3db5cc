"""A log as one self-contained web page."""

import msgspec

from sixgun.engine import InputError
from sixgun.engine.log.reader import Log

from ...reviews.fights import FightReview
from ...reviews.reviewing import review
from ..rendering import render_page
from .cards import CardChanges
from .frames import frames_of
from .layout import grid_of, setting_of, with_every_way


def replay_page(log: Log, judged: FightReview | None = None) -> str:
    """With a quick review, unless it is given one or the log can't be run again."""
    setting = setting_of(log)
    cards = CardChanges(log.header)
    fight = {
        "zones": grid_of(with_every_way(setting.zones, cards.scene)),
        "cast": cards.starting_cards,
        "frames": frames_of(log, cards, judged or _quick_review(log)),
    }
    return render_page(
        "replay.html", setting=setting, seed=log.header.seed, fight=msgspec.to_builtins(fight)
    )


def _quick_review(log: Log) -> FightReview | None:
    try:
        return review(log, quick=True).fights[0]
    except InputError:
        return None
