"""A log's decisions, with the judge's opinion of each. A turn and its extras are one decision."""

import attrs

from sixgun.agents.judge import Opinion
from sixgun.agents.judge.network import opinions
from sixgun.agents.plans import Plan
from sixgun.agents.testing.logged_decisions import steps_in
from sixgun.engine import Request
from sixgun.engine.encounter import Answer
from sixgun.engine.events import Decided
from sixgun.engine.log.reader import Log
from sixgun.engine.rules.actions import EXTRAS


@attrs.frozen
class Answered:
    seq: int
    request: Request
    answer: Answer
    opinion: Opinion


@attrs.define(eq=False)
class WholeDecision:
    parts: list[Answered]

    @property
    def request(self) -> Request:
        return self.parts[0].request

    @property
    def plan(self) -> Plan:
        return tuple(part.answer.decided.choice for part in self.parts)

    def goes_on_with(self, request: Request) -> bool:
        is_same_round = request.view.round == self.request.view.round
        return request.kind == "turn" and is_same_round and self.plan[-1].kind in EXTRAS


def answered_in(log: Log) -> list[Answered]:
    """The log must verify."""
    requests: list[Request] = []
    answers: list[Answer] = []
    questions = []
    for step in steps_in(log):
        requests += step.requests
        answers += step.answers
        questions += [(request.view, request.options) for request in step.requests]
    seqs = [line.seq for line in log.lines if isinstance(line.event, Decided)]
    return list(map(Answered, seqs, requests, answers, opinions(questions)))


def whole_decisions(answered: list[Answered]) -> list[WholeDecision]:
    decisions: list[WholeDecision] = []
    latest_turn: dict[str, WholeDecision] = {}
    for each in answered:
        turn = latest_turn.get(each.request.actor)
        if turn and turn.goes_on_with(each.request):
            turn.parts.append(each)
            continue
        decisions.append(WholeDecision([each]))
        if each.request.kind == "turn":
            latest_turn[each.request.actor] = decisions[-1]
    return decisions
