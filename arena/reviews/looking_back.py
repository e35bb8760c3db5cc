"""The short review at a fight's end: the chances at its start, and the decision that cost most."""

from collections.abc import Collection, Sequence
from pathlib import Path

from sixgun.agents.playouts.lineups import names_in, stand_ins_in_words
from sixgun.agents.presentation.look_back import LookBack
from sixgun.agents.presentation.risk_words import about
from sixgun.arena.reviews.chances import chances_through
from sixgun.arena.reviews.decisions import LoggedFight, WholeDecision
from sixgun.arena.reviews.fights import as_mistake, can_be_played_out
from sixgun.arena.reviews.pricing import Price, mistakes_among
from sixgun.engine.events import EncounterStarted, Event, RoundStarted
from sixgun.engine.log.reader import Log, LogLine
from sixgun.engine.narration import Passage

# In the units of a playout's work. A script should not have to wait long.
EFFORT, QUICK_EFFORT = 80_000, 8_000


def look_back(events: Sequence[Event], people: Collection[str], effort: int) -> LookBack:
    fight = LoggedFight(_as_a_log(events))
    passages = [Passage(words) for words in _at_the_start(fight, people)]
    if not can_be_played_out(fight):
        return LookBack(_headed(passages))
    own = list(filter(_was_his_own, fight.decisions_of(people)))
    prices = mistakes_among(own, fight, effort)
    if not prices:
        verdict = "No choice of yours was clearly a mistake; `sixgun review` looks harder."
        return LookBack(_headed([*passages, Passage(verdict)] if own else passages))
    decision = max(prices, key=lambda each: prices[each].cost)
    passages.append(Passage(_cost(decision, prices[decision], by_name=len(people) > 1)))
    return LookBack(_headed(passages), decision.seq, decision.request.view.round)


def _headed(passages: list[Passage]) -> list[Passage]:
    return [Passage("Looking back", tone="heading"), *passages] if passages else []


def _was_his_own(decision: WholeDecision) -> bool:
    """An answer that was given for him has notes."""
    return not decision.parts[0].answer.decided.notes


def _as_a_log(events: Sequence[Event]) -> Log:
    """Its file may be a pipe, or there may be none."""
    lines, round_now = [], 0
    for seq, event in enumerate(events):
        round_now = event.round if isinstance(event, RoundStarted) else round_now
        lines.append(LogLine(seq + 1, seq, round_now, event))
    header = events[0]
    assert isinstance(header, EncounterStarted)
    return Log(Path(), header, lines, None)


def _at_the_start(fight: LoggedFight, people: Collection[str]) -> list[str]:
    starts = [each for each in chances_through(fight, effort=0) if each.starts_round]
    sides = list(dict.fromkeys(side for seat, side in fight.sides.items() if seat in people))
    if not (starts and sides):
        return []
    shares = [f"{'you' if len(sides) == 1 else it} had {about(starts[0].win[it])}" for it in sides]
    you = next(iter(people)) if len(people) == 1 else ""
    whose_play = stand_ins_in_words(names_in(fight.lineup), fight.log.header.agents, you)
    return [f"At the first decision {' and '.join(shares)} to win, with {whose_play}."]


def _cost(decision: WholeDecision, price: Price, by_name: bool) -> str:
    mistake = as_mistake(decision, price)
    when = f"round {mistake.round}" if mistake.round else "the opening"
    whose = f"{mistake.actor}'s" if by_name else "Your"
    return (
        f"{whose} costliest choice, {mistake.cost_in_words()}, was in {when}: {mistake.in_words()}"
    )
