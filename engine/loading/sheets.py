"""Reading one `[[combatants]]` block."""

from collections.abc import Mapping, Sequence

import attrs

from ..model.readonly import ReadOnly
from ..model.ruleset import MAX_ROUNDS
from ..model.sheet import LADDER, SEVERITIES, SKILLS, Sheet, StartingState
from ..model.stats import Stats
from ..model.weapons import FISTS, Weapon
from .perks import read_perks
from .setting import read_aspects
from .table import TomlTable, whole_number

MAX_COMBATANTS = 500
MAX_WEAPONS = 20


def read_sheet(table: TomlTable, zones: Sequence[str], weapons: Mapping[str, Weapon]) -> Sheet:
    table.require("name", '"Sheriff"')
    table.owner = table.name("name")
    table.require("side", '"law"')
    skills, stats = table.table("skills", "skill"), table.table("stats", "stat")
    for other in (table, skills):
        other.redirect(Stats.__struct_fields__, "under stats")
    for other in (table, stats):
        other.redirect(SKILLS, "under skills")
    sheet = Sheet(
        name=table.owner or table.place,
        side=table.name("side"),
        zone=table.word("zone", zones, "zone", zones[0]),
        skills=_read_skills(skills),
        stats=stats.numbers_of(Stats()),
        weapons=_read_weapon_list(table, weapons),
        aspects=read_aspects(table),
        perks=read_perks(table),
        agent=table.text("agent", "gunslinger"),
        player=table.flag("player"),
        group=table.name("group") or None,
        goal=table.word("goal", ["escape"], "goal") or None,
        unseen=table.flag("unseen"),
        arrives=table.number("arrives", 1, MAX_ROUNDS, 1),
        habit=table.text("habit") or None,
    )
    return attrs.evolve(sheet, start=_read_start(table.table("start"), sheet, weapons))


def multiply(sheet: Sheet, count: int) -> list[Sheet]:
    """The members of a counted block, who are numbered and make one group."""
    if count == 1:
        return [sheet]
    group = sheet.group or sheet.name
    names = [f"{sheet.name} {number}" for number in range(1, count + 1)]
    return [attrs.evolve(sheet, name=name, group=group) for name in names]


def _read_skills(table: TomlTable) -> ReadOnly[int]:
    low, high = min(LADDER.values()), max(LADDER.values())
    skills = {}
    for skill in SKILLS:
        value = table.raw(skill)
        if isinstance(value, str) and whole_number(value) is None:
            skills[skill] = LADDER[table.word(skill, LADDER, "ladder word", "mediocre")]
        else:
            skills[skill] = table.number(skill, low, high)
    return ReadOnly(skills)


def _read_weapon_list(table: TomlTable, weapons: Mapping[str, Weapon]) -> tuple[str, ...]:
    listed = table.items("weapons")[: MAX_WEAPONS + 2]  # Enough to be over, with fists among them.
    carried = [table.as_word("weapons", each, weapons, "weapon") for each in listed]
    carried = [name for name in carried if name]
    if "weapons" not in table:
        carried = ["revolver"]
    if len(carried) - (FISTS in carried) > MAX_WEAPONS:
        table.complain("weapons", f"there are more than the limit of {MAX_WEAPONS}")
        return (FISTS,)
    for name in {name: None for name in carried if carried.count(name) > 1}:
        table.complain("weapons", f"{name!r} is listed twice; define a second under [weapons]")
    return tuple(dict.fromkeys([*carried, FISTS]))


def _read_start(table: TomlTable, sheet: Sheet, weapons: Mapping[str, Weapon]) -> StartingState:
    stats, loads = sheet.stats, table.table("ammo", "weapon with ammunition")
    ammo = {
        name: rounds
        for name in sheet.weapons
        if weapons[name].ammo
        if (rounds := loads.optional_number(name, 0, weapons[name].ammo)) is not None
    }
    listed = table.words("consequences", SEVERITIES, "severity")
    consequences = tuple(severity for severity in SEVERITIES if severity in listed)
    if len(listed) > len(consequences):
        table.complain("consequences", "he can carry only one of each")
    for severity in SEVERITIES[stats.consequence_slots :]:
        if severity in consequences:
            table.complain("consequences", f"he has no {severity} slot; raise consequence_slots")
    naming = table.table("consequence_names", "severity")
    names: dict[str, str] = {it: name for it in SEVERITIES if (name := naming.name(it))}
    return StartingState(
        health=_read_boxes(table, "health", sheet.health_boxes),
        composure=_read_boxes(table, "composure", sheet.composure_boxes),
        consequences=consequences,
        consequence_names=ReadOnly(names) if names else None,
        ammo=ReadOnly(ammo),
        blood=table.optional_number("blood", 1, stats.blood),
        brain=table.optional_number("brain", 1, stats.brain),
        belly=table.optional_number("belly", 1, stats.belly),
        endurance=table.optional_number("endurance", 1, stats.endurance),
        scramble=table.optional_number("scramble", -100, 100),
        bleeding=table.flag("bleeding"),
    )


def _read_boxes(table: TomlTable, track: str, boxes: int) -> tuple[int, ...]:
    marked = table.numbers(track, 1, boxes)
    if len(set(marked)) < len(marked):
        table.complain(track, "a box can be marked only once")
    return tuple(sorted(marked))
