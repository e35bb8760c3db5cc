"""A log as one self-contained web page."""

import msgspec

from sixgun.agents.playouts.lineups import stand_ins_in_words
from sixgun.engine.log.reader import Log

from ...reviews.fights import Mistake
from ..rendering import render_page
from .cards import CardChanges
from .frames import frames_of
from .judging import Judgement, judgement_of
from .layout import layers_of, setting_of, with_every_way
from .provenance import Origin, provenance_of
from .reasons import Reasons


def replay_page(log: Log, judged: Judgement | None = None, origin: Origin | None = None) -> str:
    """With a quick review, unless it is given one or the log can't be run again."""
    setting = setting_of(log)
    judgement = judged or judgement_of(log)
    cards, reasons = CardChanges(log.header), Reasons(log.events)
    fight = {
        "layers": layers_of(with_every_way(setting.zones, cards.scene)),
        "cast": cards.starting_cards,
        "frames": frames_of(log, cards, reasons, judgement),
        "reasons": reasons.given,
    }
    return render_page(
        "replay.html",
        setting=setting,
        header=log.header,
        provenance=provenance_of(log, origin),
        judgement=judgement,
        whose_play=stand_ins_in_words(judgement.assumes, log.header.agents),
        fight=msgspec.to_builtins(fight),
    )


def step_of(mistake: Mistake, log: Log) -> int:
    """The step that shows it, counting from 1 as the page and its `#step=` do."""
    frames = frames_of(log, CardChanges(log.header), Reasons(log.events), Judgement([], [mistake]))
    return next((step for step, frame in enumerate(frames, 1) if frame.mistakes), len(frames))
