"""A logged fight, ready to be questioned. A turn and its extras are one decision."""

from collections.abc import Collection, Sequence
from random import Random

import attrs

from sixgun.agents.judge.ratings import OptionRating, ratings_of_all
from sixgun.agents.playouts.lineups import assumed_in
from sixgun.agents.playouts.runner import WholeTurn, WholeTurns
from sixgun.agents.tactician import best_first
from sixgun.agents.tactics import TacticsAgent
from sixgun.engine import Event, Option, Request, View
from sixgun.engine.agent import Lineup
from sixgun.engine.encounter import Answer
from sixgun.engine.events import Decided
from sixgun.engine.knowledge import all_seen_by
from sixgun.engine.log.branch_points import BranchPoints
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import steps_in
from sixgun.engine.player import Place
from sixgun.engine.rules.actions import EXTRAS


@attrs.frozen
class Answered:
    seq: int
    request: Request
    answer: Answer
    ratings: list[OptionRating]
    tacticians: Option  # What the tactician would have answered.
    rules: tuple[str, ...]  # Those of his tactics file that fired.

    @property
    def choice(self) -> Option:
        return self.answer.decided.choice

    @property
    def suspicion(self) -> float:
        """How much the network thinks that he gave away. It orders the work, and is never shown."""
        if self.choice.kind == "surrender":
            return 1.0
        gains = {rating.option: rating.gain for rating in self.ratings}
        return self.ratings[0].gain - gains.get(self.choice, self.ratings[0].gain)


@attrs.define(eq=False)
class WholeDecision:
    parts: list[Answered]

    @property
    def request(self) -> Request:
        return self.parts[0].request

    @property
    def seq(self) -> int:
        return self.parts[0].seq

    @property
    def plan(self) -> WholeTurn:
        return tuple(part.choice for part in self.parts)

    @property
    def suspicion(self) -> float:
        return max(part.suspicion for part in self.parts)

    @property
    def is_the_tacticians(self) -> bool:
        return all(part.choice == part.tacticians for part in self.parts)

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(rule for part in self.parts for rule in part.rules))

    def tacticians_plan(self) -> WholeTurn:
        """As far as the first answer that he would have given otherwise."""
        plan: WholeTurn = ()
        for part in self.parts:
            plan += (part.tacticians,)
            if part.tacticians != part.choice:
                break
        return plan

    def played_as(self, plan: WholeTurn) -> WholeTurns:
        return {(self.request.view.round, self.request.actor): plan}

    def goes_on_with(self, request: Request) -> bool:
        is_same_round = request.view.round == self.request.view.round
        return request.kind == "turn" and is_same_round and self.plan[-1].kind in EXTRAS


class _RuleWitness:
    """It puts a log's requests to its tactics files again, to see which of their rules fire."""

    def __init__(self, lineup: Lineup) -> None:
        self._agents = {seat: it for seat, it in lineup.items() if isinstance(it, TacticsAgent)}
        self._players = {
            seat: it.sit(Place(seat, "", Random, None)) for seat, it in self._agents.items()
        }

    def rules_behind(self, request: Request, answer: Answer) -> tuple[str, ...]:
        if request.actor not in self._agents:
            return ()
        fired = self._agents[request.actor].fired
        before = dict(fired)
        if self._players[request.actor].decide(request) != answer.decided.choice:
            return ()  # Somebody else had the seat then.
        return tuple(rule for rule, times in fired.items() if times > before[rule])


class LoggedFight:
    """The log must verify."""

    def __init__(self, log: Log) -> None:
        self.log, self.lineup, self.points = log, assumed_in(log.header), BranchPoints(log)
        self.sides = {who.name: who.side for who in log.header.combatants}

    def decisions_of(self, seats: Collection[str]) -> list[WholeDecision]:
        decisions: list[WholeDecision] = []
        latest_turn: dict[str, WholeDecision] = {}
        for each in self._answered(seats):
            turn = latest_turn.get(each.request.actor)
            if turn and turn.goes_on_with(each.request):
                turn.parts.append(each)
                continue
            decisions.append(WholeDecision([each]))
            if each.request.kind == "turn":
                latest_turn[each.request.actor] = decisions[-1]
        return decisions

    def _answered(self, seats: Collection[str]) -> list[Answered]:
        requests: list[Request] = []
        answers: list[Answer] = []
        questions: list[tuple[View, tuple[Option, ...]]] = []
        advice: list[Option] = []
        rules: list[tuple[str, ...]] = []
        witness = _RuleWitness(self.lineup)
        for step in steps_in(self.log):
            for request, answer in zip(step.requests, step.answers, strict=True):
                if request.actor in seats:
                    requests.append(request)
                    answers.append(answer)
                    questions.append((request.view, request.options))
                    advice.append(best_first(request)[0])
                    rules.append(witness.rules_behind(request, answer))
        seqs = [
            line.seq
            for line in self.log.lines
            if isinstance(line.event, Decided) and line.event.actor in seats
        ]
        return list(
            map(Answered, seqs, requests, answers, ratings_of_all(questions), advice, rules)
        )

    def story_before(self, decision: WholeDecision) -> Sequence[Event]:
        """What his side had seen."""
        events = (line.event for line in self.log.lines[1 : decision.seq])
        return all_seen_by(self.sides[decision.request.actor], events)
