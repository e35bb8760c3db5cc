"""A log as one self-contained web page. It reads the events and runs no rules."""

import msgspec

from sixgun.engine.log.reader import Log

from ..rendering import render_page
from .cards import cast_of
from .frames import reel_of
from .street import setting_of, street_of


def replay_page(log: Log) -> str:
    setting = setting_of(log)
    fight = {
        "zones": street_of(setting.zones),
        "cast": cast_of(log.header, setting.rules.harm),
        "frames": reel_of(log),
    }
    return render_page(
        "replay.html", setting=setting, seed=log.header.seed, fight=msgspec.to_builtins(fight)
    )
