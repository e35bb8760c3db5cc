"""The chances through a logged fight, at as many of its moments as the effort allows."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum

import msgspec

from sixgun.agents.playouts.chances import EFFORT, PRECISION, who_wins
from sixgun.engine import events

from .decisions import LoggedFight

_ROUNDS_ARE_WORTH = 3  # Times the effort of the lesser moments.
_LATER_PRECISION = 0.03
_GOLDEN_RATIO = 0.618034
_WITHOUT_LUCK = (events.Decided, events.Fault, events.Declared, events.ScrambleSpent)


class Chances(msgspec.Struct, frozen=True):
    """Each side's chance of winning just before the line with this `seq`, with its `error`."""

    seq: int
    round: int
    win: dict[str, float]
    error: float = 0.0
    starts_round: bool = False  # It is at the round's first decision.


class _Moment(IntEnum):
    """The kinds of moment, from the most wanted."""

    START = 0
    SIDE_OUT = 1
    ROUND = 2
    MAN_OUT = 3
    NEWS = 4  # A decision, after a roll or after a choice that no playout could foresee.


def chances_through(fight: LoggedFight, effort: float) -> list[Chances]:
    """With no effort, it is only the start and the result. Vague figures are left out."""
    moments: dict[int, _Moment] = {}
    round_starts = set()
    for seq, kind in _moments_in(fight):
        moments[seq] = min(kind, moments.get(seq, kind))
        if kind in (_Moment.START, _Moment.ROUND):
            round_starts.add(seq)
    # Those of one kind come in a scattered order, so that any first few cover the whole fight.
    queue = sorted(moments, key=lambda seq: (moments[seq], seq * _GOLDEN_RATIO % 1))
    log, chances, spent = fight.log, [], 0.0
    for seq in queue:
        limit = effort * _ROUNDS_ARE_WORTH if moments[seq] <= _Moment.ROUND else effort
        if spent > limit:
            break
        precision = PRECISION if moments[seq] == _Moment.START else _LATER_PRECISION
        estimate = who_wins(fight.points.before(seq), fight.lineup, precision=precision)
        spent += estimate.work if estimate.is_reliable else EFFORT  # The rest may fail too.
        if estimate.is_reliable:
            when, starts_round = log.lines[seq].round, seq in round_starts
            chances.append(Chances(seq, when, estimate.win, estimate.error, starts_round))
    if log.ending and log.is_finished:
        result = {side: float(side == log.ending.winner) for side in fight.sides.values()}
        chances.append(Chances(log.lines[-1].seq, log.lines[-1].round, result))
    return sorted(chances, key=lambda each: each.seq)


def _moments_in(fight: LoggedFight) -> Iterator[tuple[int, _Moment]]:
    log, men_left = fight.log, Counter(fight.sides.values())
    last_round: int | None = None  # Of the latest decision.
    is_news = False
    for line in log.lines:
        event = line.event
        if isinstance(event, events.Decided) and fight.points.begins_a_step(line.seq):
            if last_round is None:
                yield line.seq, _Moment.START
            elif line.round > last_round:
                yield line.seq, _Moment.ROUND
            elif is_news:
                yield line.seq, _Moment.NEWS
            last_round, is_news = line.round, False
        if isinstance(event, events.Decided):
            agent = fight.lineup[event.actor].name
            is_news |= agent == "random" or agent != log.header.agents[event.actor]
        is_news |= not isinstance(event, _WITHOUT_LUCK)
        if isinstance(event, events.TakenOut | events.Fled | events.Surrendered):
            side = fight.sides[event.actor]
            men_left[side] -= 1
            if last_round is not None and line.seq + 2 < len(log.lines):
                yield line.seq + 1, _Moment.MAN_OUT if men_left[side] else _Moment.SIDE_OUT
