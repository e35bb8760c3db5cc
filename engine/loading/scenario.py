"""Loading a scenario. It is data: nothing in one can run code."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..model.readonly import ReadOnly
from ..model.ruleset import RULES_VERSION, Rules
from ..model.scenario import Scenario
from ..model.set_piece import all_effects
from ..model.sheet import WAITING, Sheet
from ..model.weapons import WEAPONS
from ..rules.objectives.kinds import KINDS
from ..words import fold, mistyped, printable
from .cast import Cast
from .files import locate, parse_toml, read_text
from .overrides import override_all
from .set_piece import SetPieceReader
from .setting import check_reachable, read_rules, read_script, read_weapons, read_zones
from .table import MAX_NAME_LENGTH, Problems, TomlTable, tidy

# Given the scenario's folder and an `agent` named in it, says what is wrong with that, if anything.
AgentCheck = Callable[[Path, str], str | None]


def load_scenario(
    reference: str | Path,
    settings: Mapping[str, object] | None = None,
    check_agent: AgentCheck | None = None,
    *,
    allow_late_arrivals: bool = False,
    rules_version: int = RULES_VERSION,
) -> Scenario:
    """Load a file or a bundled scenario, with `settings` such as `{"rules.step_cost": 3}`."""
    path = locate(reference, "scenario")
    source = str(reference) if Path(reference) != path else str(path)
    document = parse_toml(read_text(path, may_stream=True), source)
    if settings:
        override_all(document, settings, source, rules_version)
        source += f" (after setting {', '.join(settings)})"
    return parse_scenario(
        document,
        source,
        path,
        check_agent,
        allow_late_arrivals=allow_late_arrivals,
        rules_version=rules_version,
    )


def parse_scenario(
    document: Mapping[str, Any],
    source: str = "scenario",
    path: Path = Path("scenario"),
    check_agent: AgentCheck | None = None,
    *,
    allow_late_arrivals: bool = False,
    rules_version: int = RULES_VERSION,
) -> Scenario:
    """Check a scenario that is already a dict. `source` is what error messages call it.

    `allow_late_arrivals` is for logs and saves: version 0.1.0 let one arrive after the last round.
    An earlier `rules_version` gives the keys that it leaves out their values of that time.
    """
    problems = Problems(source)
    root = TomlTable(document, problems)
    root.redirect(Rules.__struct_fields__, "under [rules]")
    name, description = root.name("name", _title_of(path)), root.text("description")
    rules = read_rules(root.table("rules"), rules_version)
    zones, weapons = read_zones(root), read_weapons(root)
    cast = Cast(root, rules, tuple(zones), weapons)
    cast.read(cache(partial(check_agent, path.parent)) if check_agent else None)
    reader = SetPieceReader(root, [it.name for it in zones], weapons, list(cast.sheets.values()))
    props, triggers, objectives = reader.props(), reader.triggers(), reader.objectives()
    effects = all_effects(props, triggers)
    check_reachable(zones, [link for each in effects for link in each.open])
    cast.keep_waiting({name for each in effects for name in each.bring})
    opening = cast.read_opening()
    script = read_script(root.table("script"))
    sheets = tuple(cast.sheets.values())
    in_play = [each for sheet in sheets for each in sheet.weapons]
    in_play += [each.blast for each in effects if each.blast]
    _check_for_misspelt(root, weapons, set(in_play))
    if not allow_late_arrivals:
        for late, problem in late_arrivals(sheets, rules).items():
            cast.blocks[late].complain("arrives", problem)
    scenario = Scenario(
        name=name,
        description=description,
        rules=rules,
        opening=opening,
        zones=tuple(zones),
        weapons=ReadOnly({each: weapons[each] for each in in_play}),
        combatants=sheets,
        objectives=tuple(objectives.values()),
        props=props,
        triggers=triggers,
        script=script,
        folder=path.parent,
    )
    for table, objective in objectives.items():
        for obstacle in KINDS[objective.kind].obstacles(objective, scenario):
            table.complain("", f"this can never be met: {obstacle}")
    problems.check()
    return scenario


def late_arrivals(sheets: Iterable[Sheet], rules: Rules) -> dict[str, str]:
    """What is wrong, by combatant. One who never comes would still keep his side from losing."""
    return {
        sheet.name: f"round {sheet.arrives} is after the last, {rules.max_rounds}; "
        "have him arrive sooner, or raise rules.max_rounds"
        for sheet in sheets
        if rules.max_rounds < sheet.arrives != WAITING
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
