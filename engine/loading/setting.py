"""The parts of a scenario that set the scene: its rules, zones, weapons and script."""

from collections.abc import Iterable
from itertools import pairwise

from ..model.field import CUT_OFF, Zone, survey, with_link
from ..model.ruleset import EARLIER_DEFAULTS, PRESETS, RULES_VERSION, Rules
from ..model.scenario import Script
from ..model.set_piece import Link
from ..model.sheet import SKILLS, Aspect
from ..model.weapons import FISTS, WEAPONS, Weapon
from ..records import replace
from ..rules.deck import CARD_NAMES
from ..rules.mechanics import FLOWS, HARMS, INITIATIVES
from ..words import find, fold
from .table import TomlTable, whole_number

MAX_ZONES = CUT_OFF
MAX_ASPECTS = 20
MAX_WEAPON_KINDS = 200
OPEN_GROUND = Zone("open ground")
_CARD_WORDS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}


def read_rules(table: TomlTable, version: int = RULES_VERSION) -> Rules:
    preset = PRESETS[table.word("preset", PRESETS, "preset", "frontier")]
    preset = replace(preset, **EARLIER_DEFAULTS.get(version, {}))
    return replace(
        table.numbers_of(preset),
        initiative=table.word("initiative", INITIATIVES, "initiative", preset.initiative),
        flow=table.word("flow", FLOWS, "flow", preset.flow),
        harm=table.word("harm", HARMS, "harm", preset.harm),
    )


def read_aspects(table: TomlTable) -> tuple[Aspect, ...]:
    aspects: dict[str, Aspect] = {}
    for index, value in enumerate(table.items("aspects", MAX_ASPECTS)):
        if isinstance(value, dict):
            entry = table.as_table(f"aspects[{index}]", value)
            entry.require("name", '"Never backs down"')
            aspect = Aspect(entry.name("name"), tuple(entry.words("skills", SKILLS, "skill")))
        else:
            aspect = Aspect(table.as_name("aspects", value))
        if aspect.name and fold(aspect.name) in aspects:
            table.complain("aspects", f"{aspect.name!r} is listed twice")
        aspects[fold(aspect.name)] = aspect
    return tuple(aspects.values())


def read_blocks(root: TomlTable, key: str, most: int) -> list[TomlTable]:
    """Blocks that the rest of a file refers to. With too many, it is no use reading on."""
    blocks = root.tables(key, most)
    if not blocks and isinstance(written := root.raw(key), list | tuple) and written:
        root.problems.stop()
    return blocks


def read_zones(root: TomlTable) -> dict[Zone, TomlTable]:
    tables: dict[str, TomlTable] = {}
    for table in read_blocks(root, "zones", MAX_ZONES):
        table.require("name", '"street"')
        name = table.owner = table.name("name", table.place)
        if twin := next((other for other in tables if fold(other) == fold(name)), None):
            table.complain("name", f"{name!r} and {twin!r} are the same name; rename one")
            name = table.place
        tables[name] = table
    if not tables:
        return {OPEN_GROUND: root}

    links, zones = _read_links(tables), {}
    for name, table in tables.items():
        cover, is_exit = table.number("cover", 0, 2), table.flag("exit")
        aspects, blocks_sight = read_aspects(table), table.flag("blocks_sight")
        zones[Zone(name, cover, links[name], is_exit, aspects, blocks_sight)] = table
    return zones


def check_reachable(blocks: dict[Zone, TomlTable], openable: Iterable[Link]) -> None:
    zones = tuple(blocks)
    for link in set(openable):
        zones = with_link(zones, link, is_open=True)
    first = zones[0].name
    for zone, table in blocks.items():
        if survey(zones).distances[first][zone.name] == CUT_OFF:
            table.complain("", f"this zone can't be reached from {first!r}; add to its links")


def _read_links(tables: dict[str, TomlTable]) -> dict[str, tuple[str, ...]]:
    """Each zone's neighbours, in file order. With no links anywhere, each zone joins the next."""
    names = list(tables)
    pairs = {
        (name, other)
        for name, table in tables.items()
        for other in table.words("links", tables, "zone", MAX_ZONES)
    }
    for name in names:
        if (name, name) in pairs:
            tables[name].complain("links", "a zone can't link to itself")
    if not any(table.items("links", MAX_ZONES) for table in tables.values()):
        pairs = set(pairwise(names))
    pairs |= {(other, name) for name, other in pairs}
    return {name: tuple(other for other in names if (name, other) in pairs) for name in names}


def read_weapons(root: TomlTable) -> dict[str, Weapon]:
    """The built-in weapons, with the scenario's changes and additions."""
    weapons = dict(WEAPONS)
    section = root.table("weapons")
    if len(section.written_keys()) > MAX_WEAPON_KINDS:
        root.complain("weapons", f"there are more than the limit of {MAX_WEAPON_KINDS}")
        root.problems.stop()
    for key in section.written_keys():
        table = section.table(key)
        name = find(key, WEAPONS) or section.as_name(key, key)
        if name not in WEAPONS and isinstance(section.raw(key), dict):
            table.require("skill", '"guns"')
        weapons[name] = _read_weapon(table, WEAPONS.get(name, Weapon(name, "weapons")))
    return weapons


def _read_weapon(table: TomlTable, base: Weapon) -> Weapon:
    spray_bonus = table.optional_number("spray_bonus", -20, 20)
    weapon = Weapon(
        name=base.name,
        skill=table.word("skill", SKILLS, "skill", base.skill),
        bonus=table.number("bonus", -20, 20, base.bonus),
        range=table.numbers("range", -20, 20)[:CUT_OFF] or base.range,
        rof=table.number("rof", 1, 20, base.rof),
        ammo=table.number("ammo", 1, 1000, base.ammo),
        thrown=table.flag("thrown", base.thrown),
        spray_bonus=base.spray_bonus if spray_bonus is None else spray_bonus,
    )
    if "range" in table and not table.items("range"):
        table.complain("range", "give a modifier for distance 0 at least, as in range = [0]")
    if weapon.name == FISTS and weapon.ammo:
        table.complain("ammo", "fists take no ammunition")
        return base
    if weapon.is_melee and "ammo" not in table:
        if weapon.thrown or weapon.rof > 1 or weapon.spray_bonus is not None:
            table.complain(
                "", "a weapon without ammo is melee, so can't be thrown, spray or have rof"
            )
    elif weapon.thrown and weapon.spray_bonus is not None:
        table.complain("spray_bonus", "a thrown weapon can't spray")
    return weapon


def read_script(table: TomlTable) -> Script:
    cards = [
        table.as_word("cards", _card(each), CARD_NAMES[1:], "card") for each in table.items("cards")
    ]
    return Script(
        cards=tuple(filter(None, cards)),
        d6=table.numbers("d6", 1, 6),
        d3=table.numbers("d3", 1, 3),
        fudge=table.numbers("fudge", -4, 4),
    )


def _card(value: object) -> object:
    if (number := whole_number(value)) is not None and 0 <= number < 100:
        return str(number)
    return _CARD_WORDS.get(fold(value), value) if isinstance(value, str) else value
