"""Loading a trail. Like a scenario it is data, and all its problems are reported at once."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import attrs

from sixgun.engine import InputError
from sixgun.engine.loading.files import locate, parse_toml
from sixgun.engine.loading.overrides import override
from sixgun.engine.loading.perks import read_perks
from sixgun.engine.loading.plain import plain
from sixgun.engine.loading.setting import OPEN_GROUND, read_rules, read_weapons
from sixgun.engine.loading.sheets import read_sheet
from sixgun.engine.loading.table import Problems, TomlTable
from sixgun.engine.model.ruleset import RULES_VERSION
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.words import find, printable, unknown

from .model import YOU, Beat, Character, Difficulty, Document, Ending, Stop, Story, Twist, Venue
from .reading import MAX_DAYS, StoryReader, at_most, changes_in, check_distinct, named_tables
from .source_files import TRAIL_FILE, SourceFiles
from .staging import people_in, venue_of
from .trail import Trail
from .validation import validate_fights

SUBFOLDER = "trails"
DEFAULT_TRAIL = "mercy"
MAX_STOPS = MAX_ENDINGS = 100
MAX_CHARACTERS = MAX_DIFFICULTIES = 12
MAX_UNDOS = 1000

_SHARED = ("rules", "weapons")  # A trail's own are every fight's, unless the fight says otherwise.
_SET_BY_THE_FIGHT = (
    "side",
    "zone",
    "agent",
    "player",
    "group",
    "goal",
    "unseen",
    "arrives",
    "start",
)
_USUAL_DIFFICULTIES = (
    Difficulty("easy", "They act at random.", "random", {}),
    Difficulty("normal", "They fight as their scenarios say.", "", {}),
    Difficulty("hard", "They know the odds.", "tactician", {}),
)
_USUAL_REST = (Beat(gains={"fate_points": -1}),)
_USUAL_DEFEAT = (Beat(end=True),)


def load_trail(reference: str | Path, settings: Mapping[str, Any] | None = None) -> Trail:
    """Load a file or a bundled trail, and try each of its fights with each of its characters."""
    trail = read_trail(reference, settings)
    validate_fights(trail)
    return trail


def read_trail(reference: str | Path, settings: Mapping[str, Any] | None = None) -> Trail:
    path = locate(reference, "trail", SUBFOLDER)
    return parse_trail(SourceFiles.of_file(path, printable(str(reference))), settings)


def parse_trail(
    files: SourceFiles,
    settings: Mapping[str, Any] | None = None,
    rules_version: int = RULES_VERSION,
) -> Trail:
    problems, settings = Problems(files.source), plain(settings or {})
    root = TomlTable(parse_toml(files.texts[TRAIL_FILE], files.source), problems)
    if not (root.items("stops") or root.items("route")):
        root.complain("", "a trail needs [[stops]]; `sixgun new trail NAME` writes an example")
        problems.stop()
    shared = {key: root.raw(key) for key in _SHARED if key in root}
    riders = _riders(root)
    own = deepcopy(shared) | {"combatants": riders}
    for_fights = _apply(settings, own)
    setting = TomlTable({key: own.get(key) for key in _SHARED}, problems)
    rules, weapons = read_rules(setting.table("rules"), rules_version), read_weapons(setting)
    if problems.messages:
        shared = {}  # Or every fight would report the same problems again.

    practice = _is_for_practice(root)
    reader = StoryReader(weapons)
    levels = _read_levels(root, files)
    level_names = [level.name for level in levels]
    characters = [
        _read_character(root.as_table(f"characters[{index}]", block), reader, weapons, level_names)
        for index, block in enumerate(riders)
    ]
    stops = [
        _read_stop(each, reader, files, shared, rules_version, () if practice else _USUAL_DEFEAT)
        for each in named_tables(root, "stops", MAX_STOPS)
    ]
    endings = [_read_ending(each, reader) for each in named_tables(root, "endings", MAX_ENDINGS)]
    always_open = [level.name for level in levels if not level.unlocked_by] or level_names
    middle = always_open[(len(always_open) - 1) // 2]
    usual = root.word("difficulty", level_names, "difficulty", middle)
    if usual not in always_open:
        root.complain("difficulty", f"{usual!r} has `unlocked_by`, so it can't be the usual one")
    trail = Trail(
        name=root.name("name", Path(files.source).stem),
        description=root.text("description"),
        story=reader.story(root, "story"),
        deadline=root.optional_number("deadline", 1, MAX_DAYS),
        rules=rules,
        rules_version=rules_version,
        characters=tuple(characters),
        difficulties=levels,
        default_difficulty=usual,
        rest=reader.story(root, "rest") if "rest" in root else _USUAL_REST,
        stops=tuple(stops),
        endings=tuple(endings),
        settings=settings,
        fight_settings=for_fights,
        files=files,
        practice=practice,
    )
    if "route" in root:
        from .bounty.reading import read_territory

        territory = read_territory(root, trail, reader, weapons, shared)
        trail = attrs.evolve(trail, territory=territory)
    if not characters and trail.venues:
        trail = attrs.evolve(trail, characters=(Character(trail.venues[0].seat, "", ()),))
    _check_names(trail, root, reader)
    problems.check()
    return trail


def _is_for_practice(root: TomlTable) -> bool:
    practice = root.flag("practice")
    if practice and "characters" in root:
        root.complain(
            "characters", "on a practice trail each fight has the rider's sheet; remove them"
        )
    if practice and "route" in root:
        root.complain("practice", "a hunt can't be for practice; remove this or the route")
    return practice


def _riders(root: TomlTable) -> list[dict[str, Any]]:
    """The characters as `[[combatants]]` blocks, all on the side called "you"."""
    blocks = []
    for index, block in enumerate(at_most(MAX_CHARACTERS, root, "characters")):
        if not isinstance(block, dict):
            root.complain(f"characters[{index}]", "expected a [[characters]] block")
            continue
        for key in [key for key in block if find(key, _SET_BY_THE_FIGHT)]:
            root.complain(f"characters[{index}].{key}", "each fight decides this; remove it")
            del block[key]
        blocks.append(block | {"side": YOU})
    return blocks


def _apply(settings: Mapping[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Change the characters and the trail's own rules. Gives the settings that fights take."""
    for_fights = dict(settings)
    for key, value in settings.items():
        first, *rest = key.split(".")
        if find(first, _SHARED):
            override(own, key, value)
        elif rest and not find(rest[0], _SET_BY_THE_FIGHT) and _is_a_rider(first, own):
            override(own, key, value)
            del for_fights[key]
    return for_fights


def _is_a_rider(who: str, own: dict[str, Any]) -> bool:
    names = [TomlTable(block, Problems("")).name("name") for block in own["combatants"]]
    return bool(names and find(who, [YOU, *names]))


def _read_character(
    table: TomlTable, reader: StoryReader, weapons: Mapping[str, Weapon], levels: list[str]
) -> Character:
    sheet = read_sheet(table, [OPEN_GROUND.name], weapons)
    unlocked_by = table.word("unlocked_by", levels, "difficulty")
    return Character(sheet, table.text("description"), reader.story(table, "story"), unlocked_by)


def _read_levels(root: TomlTable, files: SourceFiles) -> tuple[Difficulty, ...]:
    levels: list[Difficulty] = []
    for table in named_tables(root, "difficulties", MAX_DIFFICULTIES):
        if "twist" in table and "route" not in root:
            table.complain("twist", "only a hunt has twists; remove this")
        levels.append(_read_level(table, files, [level.name for level in levels]))
    return tuple(levels) or _USUAL_DIFFICULTIES


def _read_level(table: TomlTable, files: SourceFiles, earlier: list[str]) -> Difficulty:
    seats = table.table("agents")
    agent = table.text("agent")
    agents = {who: seats.text(who) for who in seats.written_keys()}
    for reference in filter(None, [agent, *agents.values()]):
        if problem := files.check_agent(reference):
            table.complain("", problem)
    return Difficulty(
        table.owner,
        table.text("description"),
        agent,
        agents,
        odds=table.number("odds", -50, 50),
        twist=_read_twist(table.table("twist")) if table.raw("twist") is not None else None,
        undos=table.optional_number("undos", 0, MAX_UNDOS),
        unlocked_by=table.word("unlocked_by", earlier, "earlier difficulty"),
    )


def _read_twist(table: TomlTable) -> Twist:
    table.require("name", '"Lean year"')
    return Twist(
        table.name("name"),
        table.text("text"),
        prices=table.number("prices", -90, 1000),
        outlaws_perks=read_perks(table, "outlaws_perks"),
        changes=changes_in(table),
    )


def _read_ending(table: TomlTable, reader: StoryReader) -> Ending:
    return Ending(table.owner, reader.condition(table.table("when")), reader.story(table, "story"))


def _read_stop(
    table: TomlTable,
    reader: StoryReader,
    files: SourceFiles,
    shared: Document,
    rules_version: int,
    usual_defeat: Story,
) -> Stop:
    venue = _read_venue(table, files, shared, rules_version)
    if "fight" in table:
        fighters = people_in(venue) if venue else []
    else:
        fighters = None
        for key in ("won", "peace", "lost", "after"):
            if key in table:
                table.complain(key, "this follows a fight, and the stop has none")
    return Stop(
        name=table.owner,
        when=reader.condition(table.table("when")),
        days=table.number("days", 0, MAX_DAYS, 1),
        story=reader.story(table, "story", fighters),
        choices=reader.choices(table, "choices", fighters),
        venue=venue,
        won=reader.story(table, "won"),
        peace=reader.story(table, "peace"),
        lost=reader.story(table, "lost") if "lost" in table else usual_defeat,
        after=reader.choices(table, "after"),
    )


def _read_venue(
    table: TomlTable, files: SourceFiles, shared: Document, rules_version: int
) -> Venue | None:
    written = table.raw("fight")
    if written is None:
        return None
    file = TRAIL_FILE if isinstance(written, dict) else table.text("fight")
    if not (file or isinstance(written, dict)):
        table.complain("fight", "expected a scenario's file or name, or a [stops.fight] table")
        return None
    try:
        document = parse_toml(files.fight(file), file) if file else written
        defaults = {"name": table.owner or "Fight", **shared}
        return venue_of(document, defaults, file, files, rules_version)
    except InputError as error:
        for message in str(error).split("\n"):
            table.complain("", message)
        return None


def _check_names(trail: Trail, root: TomlTable, reader: StoryReader) -> None:
    stops = [stop.name for stop in trail.stops]
    characters = [character.name for character in trail.characters]
    check_distinct(root, "characters", characters)
    if root.problems.messages and (trail.territory or len(trail.venues) < len(stops)):
        people = None  # Those in a fight that couldn't be read would all be reported as unknown.
    else:
        people = [sheet.name for venue in trail.venues for sheet in venue.scenario.combatants]
    if not trail.venues and people is not None:
        root.complain("stops", 'no stop has a fight; add something like fight = "high-noon"')
    if trail.characters and all(it.unlocked_by for it in trail.characters):
        root.complain("characters", "all of them have `unlocked_by`, so nobody could ride first")
    levels = [level.name for level in trail.difficulties]
    reader.check_names(people and people + characters, stops, characters, levels)
    if people:
        known = [name for venue in trail.venues for name in people_in(venue)]
        for level in trail.difficulties:
            for who in level.agents:
                if not find(who, known):
                    root.complain("difficulties", unknown("side or combatant", who, known))
