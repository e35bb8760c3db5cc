import sys
from itertools import groupby
from textwrap import indent

import click

from sixgun.agents.console import warn
from sixgun.arena import InputError, open_scenario

from ..check_in_scenarios import parts_in
from ..checking import Finding, Report, check
from ..flags import deadline_flag, json_flag
from ..main import BAD_INPUT, CHECK_FAILED
from ..output import say, say_json

_STATUSES = {"ok": 0, "failed": CHECK_FAILED, "bad_input": BAD_INPUT}
_LABELS = {"ok": "ok", "warning": "note", "failed": "FAILED"}


@click.command("check")
@click.argument("references", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    metavar="SCENARIO",
    help="Try bots and tactics files in real fights there; give it again for more.",
)
@click.option("--side", metavar="SIDE", help="With --scenario, play only this side.")
@deadline_flag
@json_flag
def command(
    references: tuple[str, ...],
    scenarios: tuple[str, ...],
    side: str | None,
    deadline: float | None,
    as_json: bool,
) -> None:
    """Check scenarios, tactics, trails and bots: files, bundled names, module:Name or cmd:LINE.

    A tactics file's tests are run, and its rules that can never fire are flagged. A bot is tried on
    every kind of request, or else in each --scenario. The exit status is 1 if a check fails, and 2
    if a file can't be used.
    """
    if side is not None and not scenarios:
        raise InputError("--side needs a --scenario")
    parts = list(parts_in([open_scenario(each) for each in scenarios], side))
    reports = []
    for reference in references:
        reports.append(check(reference, deadline, parts))
        if not as_json:
            _tell(reports[-1])
        _warn_of_bad_input(reports[-1])
    status = max(_STATUSES[report.verdict] for report in reports)
    if as_json:
        say_json({"ok": not status, "files": reports})
    sys.exit(status)


def _tell(report: Report) -> None:
    if report.summary:
        verdict = "ok" if report.verdict == "ok" else "FAILED"
        say(f"{report.file}: {verdict} ({report.kind}, {report.summary})")
    for objective in report.objectives:
        say(f"  {objective}")
    findings = [finding for finding in report.findings if finding.verdict in _LABELS]
    if report.kind == "bot":
        findings = _merged(findings)
    for finding in findings:
        first_line, _, rest = finding.message.partition("\n")
        words = [finding.subject, finding.cause, first_line]
        say(f"  {_LABELS[finding.verdict]:7}{': '.join(filter(None, words))}")
        if rest:
            say(indent(rest, " " * 11))
    sys.stdout.flush()


def _merged(findings: list[Finding]) -> list[Finding]:
    """One bug often fails every kind of request in the same words, which are worth reading once."""
    merged = []
    for _, alike in groupby(findings, lambda it: it if it.cause is None else it.message):
        first, *others = alike
        kinds = ", ".join(finding.subject for finding in (first, *others))
        merged.append(Finding(first.verdict, kinds, first.message, first.cause))
    return merged


def _warn_of_bad_input(report: Report) -> None:
    for finding in report.findings:
        if finding.verdict == "bad_input":
            place = f"{report.file}: {finding.subject}: " if finding.subject else ""
            warn(f"sixgun: {place}{finding.message}")
