"""What `check` does with each kind of thing that it is given."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal

import msgspec

from sixgun.agents.bot_files.source import PythonSource, locate_bot
from sixgun.agents.built_ins import BUILT_INS, is_code
from sixgun.agents.catalogue import load_agent, load_scenario_agent, refuse_program
from sixgun.agents.numbers.declarations import declarations_in
from sixgun.agents.presentation.scene_words import terms_of
from sixgun.agents.tactics import TacticsAgent, load_tactics
from sixgun.agents.tactics.file_tests import run_file_test
from sixgun.agents.tactics.lint import dead_rules, strange_names
from sixgun.agents.testing import every_kind_of_request
from sixgun.arena import open_scenario
from sixgun.engine import InputError, Scenario, StrictFault
from sixgun.engine.agent import Agent
from sixgun.engine.loading.dead_ends import Prospects
from sixgun.engine.loading.file_kinds import kind_of
from sixgun.engine.loading.files import bundled, locate, parse_toml, read_text
from sixgun.engine.phrases import describe
from sixgun.engine.words import counted, find, unknown

from .check_in_scenarios import Part, try_in

DEADLINE_ONCE_LATE = 1.0  # It has failed by then, and waiting in full again would tell no more.

Verdict = Literal["ok", "warning", "failed", "bad_input"]
_WORST_FIRST: tuple[Verdict, ...] = ("bad_input", "failed")
_SUBFOLDERS = ("", "tactics", "trails")


class Finding(msgspec.Struct, omit_defaults=True):
    verdict: Verdict
    subject: str  # A rule, a test or a kind of request; "" for the whole file.
    message: str = ""
    cause: str | None = None  # Of a bot's fault.


class Report(msgspec.Struct):
    file: str
    kind: str = "unknown"
    summary: str = ""
    verdict: Verdict = "ok"
    findings: list[Finding] = msgspec.field(default_factory=list)
    objectives: list[str] = msgspec.field(default_factory=list)  # A scenario's, in words.


def check(reference: str, deadline: float | None, parts: Sequence[Part] = ()) -> Report:
    """Bots and tactics files are tried in the `parts`, if there are any."""
    report = Report(reference)
    try:
        if _is_agent(reference):
            report.kind = "bot"
            _check_bot(report, deadline, parts)
        else:
            path = _locate(reference)
            report.kind = _kind_of(path)
            _CHECKS[report.kind](report, path)
            if parts and report.kind == "tactics":
                _check_tactics_in(report, path, parts)
    except InputError as error:
        report.findings.append(Finding("bad_input", "", str(error)))
    verdicts = [finding.verdict for finding in report.findings]
    report.verdict = next((verdict for verdict in _WORST_FIRST if verdict in verdicts), "ok")
    return report


def _is_agent(reference: str) -> bool:
    return is_code(reference) or find(reference.partition(":")[0], BUILT_INS) is not None


def _locate(reference: str) -> Path:
    names: list[str] = []
    for subfolder in _SUBFOLDERS:
        names += bundled(subfolder)
        if find(reference, bundled(subfolder)):
            return locate(reference, "file", subfolder)
    try:
        return locate(reference, "file")
    except InputError:
        raise InputError(unknown("file or name", reference, [*names, *BUILT_INS])) from None


def _kind_of(path: Path) -> str:
    if path.suffix.lower() == ".jsonl":
        raise InputError(f"{path}: a log is checked with `sixgun replay LOG --verify`")
    refuse_program(str(path))
    if kind := kind_of(parse_toml(read_text(path), str(path))):
        return kind
    raise InputError(
        f"{path}: this has no [[combatants]] as a scenario has, no [[stops]] as a trail has, "
        "and no `turn` rules or [answers] as a tactics file has"
    )


def _check_scenario(report: Report, path: Path) -> None:
    scenario = open_scenario(path)
    sizes = [counted(len(scenario.combatants), "combatant"), counted(len(scenario.zones), "zone")]
    parts = {"prop": len(scenario.props), "trigger": len(scenario.triggers)}
    sizes += [counted(number, noun) for noun, number in parts.items() if number]
    report.summary = f"{scenario.name}: {', '.join(sizes)}"
    report.objectives = [terms_of(objective) for objective in scenario.objectives]
    _find_dead_ends(report, scenario, "")
    for reference in dict.fromkeys(sheet.agent for sheet in scenario.combatants):
        with closing(load_scenario_agent(reference, scenario.folder)) as agent:
            for tactics in agent.chain if isinstance(agent, TacticsAgent) else ():
                for rule, message in strange_names(tactics, [scenario]):
                    subject = f"{tactics.source}, rule {rule.name!r}"
                    report.findings.append(Finding("warning", subject, message))


def _find_dead_ends(report: Report, scenario: Scenario, place: str) -> None:
    """Such a file still plays, since an earlier release let it."""
    prospects = Prospects(scenario)
    for index, objective in enumerate(scenario.objectives):
        for reason in prospects.obstacles(objective):
            message = f"it can never be met: {reason}"
            report.findings.append(Finding("bad_input", f"{place}objectives[{index}]", message))
    for index, reason in prospects.dead_triggers().items():
        message = f"it can never fire: {reason}"
        report.findings.append(Finding("warning", f"{place}triggers[{index}]", message))


def _check_trail(report: Report, path: Path) -> None:
    from sixgun.solo.trail import load_trail

    trail = load_trail(path)
    sizes = [counted(len(trail.stops), "stop"), counted(len(trail.venues), "fight")]
    if parts := trail.territory:
        counts = {"leg": parts.route, "ground": parts.grounds, "job": parts.jobs}
        counts |= {"gang": parts.gangs, "prize": parts.prizes}
        sizes = [counted(len(each), what) for what, each in counts.items()]
    report.summary = f"{trail.name}: {', '.join(sizes)}"
    for stop in trail.stops:
        if stop.venue:
            _find_dead_ends(report, stop.venue.scenario, f"{stop.name}, ")


def _check_tactics(report: Report, path: Path) -> None:
    with closing(load_tactics(report.file, path)) as agent:
        tactics, findings, scenarios = agent.chain[0], report.findings, []
        sizes = counted(len(tactics.every_rule), "rule"), counted(len(tactics.trials), "test")
        report.summary = f"{tactics.name}: {', '.join(sizes)}"
        for rule, reason in dead_rules(tactics):
            subject = f"{rule.place} {rule.name!r}"
            findings.append(Finding("failed", subject, f"it can never fire: {reason}"))
        for trial in tactics.trials:
            subject = f"{trial.place} {trial.name!r}" if trial.name else trial.place
            try:
                outcome = run_file_test(agent, trial, path.parent)
            except InputError as error:
                findings.append(Finding("bad_input", subject, str(error)))
            except StrictFault as error:
                findings.append(Finding("failed", subject, f"stopped at a fault by {error}"))
            else:
                scenarios.append(outcome.scenario)
                verdict: Verdict = "failed" if outcome.failures else "ok"
                findings.append(Finding(verdict, subject, "\n".join(outcome.failures)))
        for rule, message in strange_names(tactics, scenarios) if scenarios else ():
            subject = f"{rule.place} {rule.name!r}"
            findings.append(Finding("warning", subject, f"in its tests' scenarios, {message}"))


def _check_tactics_in(report: Report, path: Path, parts: Sequence[Part]) -> None:
    with closing(load_tactics(report.file, path)) as agent:
        fights = _play_parts(report, agent, None, parts)
    tactics = agent.chain[0]
    notes = list(strange_names(tactics, [part.scenario for part in parts]))
    idle = [rule for rule in tactics.every_rule if rule.is_counted and not agent.fired[rule.name]]
    notes += [(rule, f"it never fired in {counted(fights, 'fight')}") for rule in idle]
    for rule, message in notes:
        report.findings.append(Finding("warning", f"{rule.place} {rule.name!r}", message))


def _play_parts(report: Report, agent: Agent, deadline: float | None, parts: Sequence[Part]) -> int:
    """Add a finding for each, and return the number of fights."""
    fights = 0
    for part in parts:
        result = try_in(part, agent, deadline)
        fights += result.fights
        if fault := result.fault:
            finding = Finding("failed", f"{part}, {result.where}", fault.detail, fault.cause)
            if fault.cause == "timeout":
                deadline = _once_late(deadline)
        elif result.answers:
            kinds = ", ".join(sorted(result.kinds))
            finding = Finding("ok", str(part), f"{counted(result.answers, 'answer')} ({kinds})")
        else:
            finding = Finding("warning", str(part), "it was never asked anything")
        report.findings.append(finding)
    return fights


def _once_late(deadline: float | None) -> float:
    return min(deadline or DEADLINE_ONCE_LATE, DEADLINE_ONCE_LATE)


def _check_bot(report: Report, deadline: float | None, parts: Sequence[Part]) -> None:
    # One that can't be imported is bad input, as it is for `run`.
    with closing(load_agent(report.file)) as bot:
        if bot.is_person:
            raise InputError(f"{report.file}: that is a person, and there is nothing to check")
        if parts:
            report.summary = f"played {counted(_play_parts(report, bot, deadline, parts), 'fight')}"
        else:
            _ask_every_kind(report, bot, deadline)
    source = locate_bot(report.file) if is_code(report.file) else None
    if isinstance(source, PythonSource) and source.file.is_file():
        try:
            declarations_in(source.file.read_bytes(), source.where)
        except InputError as error:
            report.findings.append(Finding("warning", "its numbers can't be set", str(error)))


def _ask_every_kind(report: Report, bot: Agent, deadline: float | None) -> None:
    once_late = _once_late(deadline)
    for decision in every_kind_of_request(bot, deadline=deadline, deadline_once_late=once_late):
        if fault := decision.fault:
            finding = Finding("failed", decision.kind, fault.detail, fault.cause)
        else:
            finding = Finding("ok", decision.kind, describe(decision.choice))
        report.findings.append(finding)
    answered = sum(finding.verdict == "ok" for finding in report.findings)
    report.summary = f"answered {answered} of {len(report.findings)} kinds of request"


_CHECKS: dict[str, Callable[[Report, Path], None]] = {
    "scenario": _check_scenario,
    "trail": _check_trail,
    "tactics": _check_tactics,
}
