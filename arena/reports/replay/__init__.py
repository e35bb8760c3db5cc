"""A log as one self-contained web page. It reads the events and runs no rules."""

import msgspec

from sixgun.engine.log.reader import Log

from ..rendering import render_page
from .cards import CardChanges
from .frames import frames_of
from .layout import grid_of, setting_of, with_every_way


def replay_page(log: Log) -> str:
    setting = setting_of(log)
    cards = CardChanges(log.header)
    fight = {
        "zones": grid_of(with_every_way(setting.zones, cards.scene)),
        "cast": cards.starting_cards,
        "frames": frames_of(log, cards),
    }
    return render_page(
        "replay.html", setting=setting, seed=log.header.seed, fight=msgspec.to_builtins(fight)
    )
