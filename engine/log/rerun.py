"""Running a log again. A fight is its scenario, its seed and its answers, so no agents are needed.

Verifying, explaining, taking over and undoing are all this one mechanism.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

import attrs
import msgspec

from ..agent import PolicyAgent
from ..encounter import Answer, Encounter, Listener
from ..errors import InputError
from ..events import Decided, EncounterEnded, EncounterStarted, Event, Fault, RoundStarted
from ..game import Request, Result
from ..loading.scenario import parse_scenario
from ..model.ruleset import EARLIER_DEFAULTS, MAX_EXTRAS, RULES_VERSION
from ..model.scenario import Scenario
from ..records import replace
from ..rules.actions import ACTIONS
from ..seat import Seat
from ..terms import DEFAULT_TERMS, Terms
from .reader import Log, LogLine, read_log

LogLike = Log | str | Path


class Diverged(InputError):
    """The rules don't give what the log says."""


@attrs.frozen
class Step:
    """Requests that were pending together, and what was answered."""

    round: int
    requests: Sequence[Request]
    answers: Sequence[Answer]


def scenario_of(log: Log) -> Scenario:
    version = log.header.rules_version
    if version not in (*EARLIER_DEFAULTS, RULES_VERSION):
        raise Diverged(
            f"{log.path}: it was played under version {version} of the rules, and "
            f"this sixgun has version {RULES_VERSION}: it can be retold, but not re-run"
        )
    return parse_scenario(
        log.header.scenario, f"{log.path}, line 1", allow_late_arrivals=True, rules_version=version
    )


def answers_in(events: Iterable[Event]) -> list[Answer]:
    answers, fault = [], None
    for event in events:
        if isinstance(event, Fault):
            fault = event
        elif isinstance(event, Decided):
            answers.append(Answer(event, fault))
            fault = None
    return answers


def retrace(encounter: Encounter, answers: Iterable[Answer]) -> Iterator[Step]:
    """Play old answers into an encounter, yielding each step just before it is taken.

    Stop iterating to leave the encounter at that step, ready for its own agents to go on from.
    """
    encounter.begin()
    remaining = iter(answers)
    while requests := encounter.game.pending:
        batch = list(islice(remaining, len(requests)))
        if len(batch) < len(requests):
            return
        for request, answer in zip(requests, batch, strict=True):
            check_fits(request, answer)
        yield Step(encounter.game.round, requests, batch)
        _apply_as_logged(encounter, batch)


def _apply_as_logged(encounter: Encounter, answers: Sequence[Answer]) -> None:
    """Rules 1 and 2 had no limit on extras. Their logs keep that, and fresh answers don't."""
    fight = encounter.game._fight
    fight.allows_any_extras = fight.rules.max_extras == MAX_EXTRAS
    encounter.apply(answers)
    fight.allows_any_extras = False


def fast_forward(encounter: Encounter, answers: Iterable[Answer]) -> None:
    for _ in retrace(encounter, answers):
        pass


def reminders(encounter: Encounter, answers: Iterable[Answer]) -> Iterator[tuple[Seat, Request]]:
    """The old requests of each agent, in an encounter that has retraced these answers.

    Putting them to him again brings back his memory and his `rng`. What he says is dropped. That
    can be slow, so they come from a copy of the fight, and the encounter's listeners don't wait.
    """
    # With a listener, requests want notes as they did the first time.
    copy = _unseated(encounter.scenario, encounter.seed, encounter.terms, [lambda event: None])
    for step in retrace(copy, answers):
        for request, answer in zip(step.requests, step.answers, strict=True):
            seat, agent = encounter.seats[request.actor], encounter.lineup[request.actor]
            timed_out = answer.fault is not None and answer.fault.cause == "timeout"
            if not (agent.is_person or timed_out):
                yield seat, request
                seat.pending_faults.pop(request.actor, None)
    encounter.game.take_rngs_from(copy.game)


def check_fits(request: Request, answer: Answer) -> None:
    decided = answer.decided
    if (decided.actor, decided.kind) != (request.actor, request.kind):
        raise Diverged(
            f"the rules ask {request.actor} for {request.kind!r}, "
            f"but the log has {decided.actor} answering {decided.kind!r}"
        )
    if decided.choice not in request.options:
        is_unknown = decided.kind == "turn" and decided.choice.kind not in ACTIONS
        why = ", which is no action that is registered here" if is_unknown else ""
        raise Diverged(f"{decided.actor} could not have chosen {_json(decided.choice)}{why}")
    if answer.fault and answer.fault.actor != decided.actor:
        raise Diverged(f"a fault of {answer.fault.actor}'s comes before {decided.actor}'s answer")


def restage(log: Log, listeners: Sequence[Listener] = ()) -> Encounter:
    """The logged fight at its start, with nobody in the seats: `retrace` supplies the answers."""
    return _unseated(scenario_of(log), log.header.seed, DEFAULT_TERMS, listeners)


def _unseated(
    scenario: Scenario, seed: int, terms: Terms, listeners: Sequence[Listener]
) -> Encounter:
    nobody = PolicyAgent("nobody", lambda request: request.default)
    lineup = {sheet.name: nobody for sheet in scenario.combatants}
    return Encounter(scenario, seed, lineup, terms, listeners)


def result_so_far(log: Log) -> Result:
    """How things stood where a log was cut off."""
    encounter = restage(log)
    fast_forward(encounter, answers_in(log.events))
    return encounter.result()


def verify(log: Log) -> None:
    """Re-run the log, and raise `Diverged` at the first line that the rules don't bear out."""
    rerun: list[Event] = []
    encounter = restage(log, [rerun.append])
    try:
        fast_forward(encounter, answers_in(log.events))
    except Diverged as error:
        _compare(log, log.lines[: len(rerun)], rerun)
        line = log.lines[min(len(rerun), len(log.lines) - 1)]
        raise Diverged(f"{log.path}, line {line.number}: {error}") from None
    if log.is_finished:
        _compare(log, log.lines, [*rerun, encounter.result()])
        return
    # A fight that was stopped may end anywhere, even among a set of answers or after a fault.
    told = log.lines[:-1] if log.ending else log.lines
    while len(told) > len(rerun) and isinstance(told[-1].event, Decided | Fault):
        told = told[:-1]
    _compare(log, told, rerun[: len(told)])


def verified(log: LogLike) -> Log:
    """The log, once the rules have borne it out."""
    opened = log if isinstance(log, Log) else read_log(Path(log))
    verify(opened)
    return opened


def steps_in(log: Log) -> Iterator[Step]:
    return retrace(restage(log), answers_in(log.events))


def seats_meant(log: Log, who: str | None) -> set[str]:
    scenario = scenario_of(log)
    return {sheet.name for sheet in (scenario.combatants if who is None else scenario.select(who))}


def _compare(log: Log, lines: Sequence[LogLine], rerun: Sequence[Event]) -> None:
    current_round = 0
    for seq, (line, event) in enumerate(zip_longest(lines, rerun)):
        if line is None:
            raise Diverged(f"{log.path}: the log ends, but the rules go on to {_json(event)}")
        place = f"{log.path}, line {line.number}"
        if isinstance(event, RoundStarted):
            current_round = event.round
        if not _is_borne_out(line.event, event, log.header.format):
            given = _json(event) if event else "nothing more"
            raise Diverged(f"{place}: the log has {_json(line.event)}\nbut the rules give {given}")
        if (line.seq, line.round) != (seq, current_round):
            raise Diverged(f"{place}: this should have seq {seq} and round {current_round}")


def _is_borne_out(logged: Event, event: Event | None, log_format: int) -> bool:
    if logged == event or isinstance(event, EncounterStarted):
        return True
    return log_format == 1 and msgspec.to_builtins(logged) == in_format_1(event)


def in_format_1(event: Event | None) -> object:
    """An event as plain data in format 1, where no roll has `parts` and no ending `objectives`."""

    def strip(value: object) -> object:
        if isinstance(value, dict):
            return {key: strip(each) for key, each in value.items() if key != "parts"}
        if isinstance(value, tuple):
            return tuple(map(strip, value))
        return value

    if isinstance(event, EncounterEnded):
        event = replace(event, objectives=())
    return strip(msgspec.to_builtins(event))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
