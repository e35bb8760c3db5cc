"""Loading a scenario. It is data: nothing in one can run code."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..model.readonly import ReadOnly
from ..model.ruleset import Rules
from ..model.scenario import Scenario
from ..model.sheet import Sheet
from ..model.weapons import WEAPONS
from ..words import fold, mistyped, printable
from .cast import Cast
from .files import locate, parse_toml, read_text
from .overrides import override_all
from .setting import read_rules, read_script, read_weapons, read_zones
from .table import MAX_NAME_LENGTH, Problems, TomlTable, tidy

# Given the scenario's folder and an `agent` named in it, says what is wrong with that, if anything.
AgentCheck = Callable[[Path, str], str | None]


def load_scenario(
    reference: str | Path,
    settings: Mapping[str, object] | None = None,
    check_agent: AgentCheck | None = None,
    *,
    allow_late_arrivals: bool = False,
) -> Scenario:
    """Load a file or a bundled scenario, with `settings` such as `{"rules.step_cost": 3}`."""
    path = locate(reference, "scenario")
    source = str(reference) if Path(reference) != path else str(path)
    document = parse_toml(read_text(path, may_stream=True), source)
    if settings:
        override_all(document, settings, source)
        source += f" (after setting {', '.join(settings)})"
    return parse_scenario(
        document, source, path, check_agent, allow_late_arrivals=allow_late_arrivals
    )


def parse_scenario(
    document: Mapping[str, Any],
    source: str = "scenario",
    path: Path = Path("scenario"),
    check_agent: AgentCheck | None = None,
    *,
    allow_late_arrivals: bool = False,
) -> Scenario:
    """Check a scenario that is already a dict. `source` is what error messages call it.

    `allow_late_arrivals` is for logs and saves: version 0.1.0 let one arrive after the last round.
    """
    problems = Problems(source)
    root = TomlTable(document, problems)
    root.redirect(Rules.__struct_fields__, "under [rules]")
    name, description = root.name("name", _title_of(path)), root.text("description")
    rules, zones, weapons = read_rules(root.table("rules")), read_zones(root), read_weapons(root)
    cast = Cast(root, rules, zones, weapons)
    cast.read(cache(partial(check_agent, path.parent)) if check_agent else None)
    opening = cast.read_opening()
    script = read_script(root.table("script"))
    sheets = tuple(cast.sheets.values())
    carried = {each: weapons[each] for sheet in sheets for each in sheet.weapons}
    _check_for_misspelt(root, weapons, carried)
    if not allow_late_arrivals:
        for name, problem in late_arrivals(sheets, rules).items():
            cast.blocks[name].complain("arrives", problem)
    problems.check()
    return Scenario(
        name=name,
        description=description,
        rules=rules,
        opening=opening,
        zones=zones,
        weapons=ReadOnly(carried),
        combatants=sheets,
        script=script,
        folder=path.parent,
    )


def late_arrivals(sheets: Iterable[Sheet], rules: Rules) -> dict[str, str]:
    """What is wrong, by combatant. One who never comes would still keep his side from losing."""
    return {
        sheet.name: f"round {sheet.arrives} is after the last, {rules.max_rounds}; "
        "have him arrive sooner, or raise rules.max_rounds"
        for sheet in sheets
        if sheet.arrives > rules.max_rounds
    }


def _check_for_misspelt(root: TomlTable, defined: Iterable[str], carried: Collection[str]) -> None:
    """A new weapon may wait for `--set` to hand it out, unless it looks like a slip for another."""
    built_in = {fold(name): name for name in carried if name in WEAPONS}
    for name in defined:
        is_idle = name not in WEAPONS and name not in carried
        if is_idle and (meant := mistyped(fold(name), built_in)):
            root.complain("weapons", f"nobody carries {name!r}; did you mean {meant!r}?")


def _title_of(path: Path) -> str:
    """A name for a scenario that gives none. A file's name needn't be a valid one."""
    title = tidy(tidy(printable(path.stem))[:MAX_NAME_LENGTH])
    return title if fold(title) else "scenario"
