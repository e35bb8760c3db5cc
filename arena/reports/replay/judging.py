"""The judge's view of a fight, at a cost that doesn't grow with its length."""

from math import ceil

import attrs

from sixgun.agents.judge.network import opinions
from sixgun.agents.testing.logged_decisions import steps_in, verified
from sixgun.engine import InputError
from sixgun.engine.events import Decided
from sixgun.engine.log.reader import Log

from ...reviews.fights import Chances, Mistake
from ...reviews.reviewing import review

MOST_REVIEWED = 400  # Decisions.
_SAMPLES = 200


@attrs.frozen
class Judgement:
    chances: list[Chances]
    mistakes: list[Mistake]
    is_sampled: bool = False  # The fight was too long to look for mistakes.


def judgement_of(log: Log) -> Judgement:
    """Empty, if the log can't be run again."""
    decisions = [line.seq for line in log.lines if isinstance(line.event, Decided)]
    try:
        if len(decisions) > MOST_REVIEWED:
            return Judgement(_sampled_chances(verified(log), decisions), [], is_sampled=True)
        (fight,) = review(log, quick=True).fights
    except InputError:
        return Judgement([], [])
    return Judgement(fight.chances, fight.mistakes)


def _sampled_chances(log: Log, decisions: list[int]) -> list[Chances]:
    stride = ceil(len(decisions) / _SAMPLES)
    requests = (request for step in steps_in(log) for request in step.requests)
    views = [request.view for nth, request in enumerate(requests) if nth % stride == 0]
    found = opinions([(view, ()) for view in views])
    sides = list(dict.fromkeys(who.side for who in log.header.combatants))
    chances = [
        Chances(seq, view.round, {side: opinion.chances[side] for side in sides})
        for seq, view, opinion in zip(decisions[::stride], views, found, strict=False)
    ]
    if log.ending and log.is_finished:
        result = {side: float(side == log.ending.winner) for side in sides}
        chances.append(Chances(log.lines[-1].seq, log.lines[-1].round, result))
    return chances
