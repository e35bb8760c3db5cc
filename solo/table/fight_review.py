"""The short review at a fight's end: how much was luck, and the decision that cost most."""

from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import fmean

from sixgun.agents.human.last_prompt import Review
from sixgun.agents.plans import Habits
from sixgun.agents.tactician import tactician
from sixgun.arena.reviews.decisions import WholeDecision
from sixgun.arena.reviews.fights import FightReview, Swing, as_mistake, review_fight
from sixgun.arena.reviews.pricing import LEAST_MISTAKE, Price, Prices
from sixgun.engine import Game, Scenario
from sixgun.engine.events import EncounterStarted, Event, RoundStarted
from sixgun.engine.log.reader import Log, LogLine
from sixgun.engine.narration import Passage

# The decisions to simulate. `sixgun review` takes longer, and a script should not have to wait.
EFFORT, PIPED_EFFORT = 5000, 0
_LEAST_REMATCHES, _MOST_REMATCHES = 15, 100


def review_of(
    scenario: Scenario,
    events: Sequence[Event],
    people: Collection[str],
    habits: Habits,
    effort: int,
) -> Review:
    log = _as_a_log(events)
    fight, prices = review_fight(log, people, effort, habits)
    if not fight.swing:
        return Review([])
    sides = list(dict.fromkeys(it.side for it in log.header.combatants if it.name in people))
    passages = [Passage("Looking back", tone="heading")]
    winners = _rematches(scenario, habits, effort) if fight.played_out else []
    for side in sides:
        swing = _measured_from(winners, side, fight.swing[side])
        passages.append(Passage(_luck(swing, "you" if len(sides) == 1 else side)))
    if not (costliest := _costliest(prices)):
        return Review([*passages, Passage(_nothing_found(fight))])
    decision, price = costliest
    passages.append(Passage(_cost(decision, price, by_name=len(people) > 1)))
    return Review(passages, decision.parts[0].seq, decision.request.view.round)


def _as_a_log(events: Sequence[Event]) -> Log:
    """Its file may be a pipe, or there may be none."""
    lines, round_now = [], 0
    for seq, event in enumerate(events):
        round_now = event.round if isinstance(event, RoundStarted) else round_now
        lines.append(LogLine(seq + 1, seq, round_now, event))
    header = events[0]
    assert isinstance(header, EncounterStarted)
    return Log(Path(), header, lines, None)


def _rematches(scenario: Scenario, habits: Habits, effort: int) -> list[str | None]:
    """Who wins it with other dice, if the tactician plays for all whose habits are not known."""
    winners: list[str | None] = []
    while len(winners) < _MOST_REMATCHES:
        game = Game.start(scenario, len(winners))
        known = {name: policy() for name, policy in habits.items()}
        while game.pending and game.decisions < effort:
            game.answer([known.get(it.actor, tactician)(it) for it in game.pending])
        if game.pending:
            break
        winners.append(game.winner)
        effort -= game.decisions
    return winners


def _measured_from(winners: Sequence[str | None], side: str, swing: Swing) -> Swing:
    """The judge knows neither habits nor most perks, so it would put their worth down to luck."""
    if len(winners) < _LEAST_REMATCHES:
        return swing
    start = 100 * fmean(0.5 if winner is None else winner == side for winner in winners)
    luck = swing.start - start + swing.others_mistakes + swing.luck
    return Swing(start, swing.own_mistakes, 0, luck)


def _luck(swing: Swing, who: str) -> str:
    shares = [f"luck {_points(swing.luck)}"]
    if round(swing.own_mistakes):
        whose = "your side's" if who == "you" else "its own"
        shares.append(f"{whose} mistakes {_points(swing.own_mistakes)}")
    if round(swing.others_mistakes):
        shares.append(f"the enemy's mistakes {_points(swing.others_mistakes)}")
    start = f"Playing well, {who} had about {swing.start:.0f}% to win"
    return f"{start}. From there, in points: {', '.join(shares)}."


def _points(points: float) -> str:
    return f"{round(points):+}"


def _costliest(prices: Prices) -> tuple[WholeDecision, Price] | None:
    """Of those that he made himself: a clear mistake, or else one that is likelier than not."""
    suspects = [
        (decision, price)
        for decision, price in prices.items()
        if not decision.parts[0].answer.decided.notes
        if price.cost >= max(LEAST_MISTAKE, price.error)
    ]
    return max(suspects, key=lambda each: (each[1].is_a_mistake, each[1].cost), default=None)


def _cost(decision: WholeDecision, price: Price, by_name: bool) -> str:
    mistake = as_mistake(decision, price)
    when = f"round {mistake.round}" if mistake.round else "the opening"
    whose = f"{mistake.actor}'s" if by_name else "Your"
    if price.is_a_mistake:
        lead = f"{whose} costliest choice, about {mistake.cost:.0f} points, was in {when}"
    else:
        lead = f"No clear mistake. {whose} choice in {when} may have cost {mistake.cost:.0f} points"
    return f"{lead}: {mistake.in_words()}"


def _nothing_found(fight: FightReview) -> str:
    if fight.played_out:
        return "No choice of yours cost enough to measure."
    return "A quick look found no blunder of yours; `sixgun review` on the log looks harder."
