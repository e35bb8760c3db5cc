"""A log as one self-contained web page."""

from sixgun.agents.playouts.lineups import stand_ins_in_words
from sixgun.engine.log.reader import Log

from ...frames.glossary import glossary_of
from ...number_format import agent_label
from ...reviews.fights import Mistake
from ..rendering import render_page
from ..web_files import one_script, one_style_sheet
from .frames import frames_of
from .judging import Judgement, judgement_of
from .provenance import Origin, provenance_of
from .setting import setting_of

SCRIPT, STYLES = "replay/main.js", "replay/replay.css"


def replay_page(log: Log, judged: Judgement | None = None, origin: Origin | None = None) -> str:
    """With a quick review, unless it is given one or the log can't be run again."""
    setting, ground = setting_of(log)
    judgement = judged or judgement_of(log)
    fight = {
        "frames": frames_of(log, ground, judgement),
        "agents": [(seat, agent_label(agent)) for seat, agent in log.header.agents.items()],
        "glossary": glossary_of(setting.rules),
    }
    return render_page(
        "replay.html",
        setting=setting,
        header=log.header,
        provenance=provenance_of(log, origin),
        judgement=judgement,
        whose_play=stand_ins_in_words(judgement.assumes, log.header.agents),
        fight=fight,
        script=one_script(SCRIPT),
        styles=one_style_sheet(STYLES),
    )


def step_of(mistake: Mistake, log: Log) -> int:
    """The step that shows it, counting from 1 as the page and its `#step=` do."""
    frames = frames_of(log, setting_of(log)[1], Judgement([], [mistake]))
    return next((step for step, frame in enumerate(frames, 1) if frame.mistakes), len(frames))
