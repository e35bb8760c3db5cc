"""Reading the parts of a hunt, and trying each of them in a fight."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from math import ceil
from typing import Any, cast, get_args

import attrs

from sixgun.engine import InputError
from sixgun.engine.loading.perks import read_perks
from sixgun.engine.loading.setting import OPEN_GROUND
from sixgun.engine.loading.sheets import read_sheet
from sixgun.engine.loading.table import TomlTable, tidy
from sixgun.engine.model.sheet import SEVERITIES, Sheet
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.words import fold_term, unknown

from ..conditions import ALWAYS
from ..model import Document, Stop
from ..reading import MAX_DOLLARS, StoryReader, at_most, check_distinct, named_tables
from ..trail import Trail
from .assembly import Assembly, roll_call
from .state import Muster, Waypoint, WaypointKind
from .territory import (
    POSTS,
    Gang,
    Ground,
    Job,
    Leg,
    Outlaw,
    Prize,
    Reputation,
    Territory,
    Towns,
)

MAX_LEGS = 30
MAX_PARTS = 100  # Of each kind.
MAX_MEMBERS = 12
MOST_ABREAST = 3
_IN_BRACES = (*POSTS, "wanted", "rider", "name")
_SET_BY_THE_FIGHT = ("side", "zone", "player", "group", "arrives", "count", "pointing")
_DOCTOR = {"mild": 20, "major": 50, "severe": 90}


def read_territory(
    root: TomlTable,
    trail: Trail,
    stories: StoryReader,
    weapons: Mapping[str, Weapon],
    shared: Document,
) -> Territory:
    reader = _Reader(root, trail, stories, weapons)
    outlaws = {it.name: it for it in map(reader.outlaw, named_tables(root, "outlaws", MAX_PARTS))}
    gangs = [reader.gang(table, outlaws) for table in named_tables(root, "gangs", MAX_PARTS)]
    at_most(MAX_PARTS, root, "prizes")
    prizes = [reader.prize(table) for table in root.tables("prizes")]
    check_distinct(root, "prizes", [prize.name for prize in prizes])
    territory = Territory(
        route=reader.route(),
        grounds={
            it.name: it for it in map(reader.ground, named_tables(root, "grounds", MAX_PARTS))
        },
        jobs={it.name: it for it in map(reader.job, named_tables(root, "jobs", MAX_PARTS))},
        gangs={gang.name: gang for gang in gangs if gang},
        prizes={prize.name: prize for prize in prizes},
        reputations=tuple(map(reader.reputation, named_tables(root, "reputations", MAX_PARTS))),
        towns=reader.towns(),
        bribe=root.number("bribe", 0, MAX_DOLLARS),
        hired_hand=reader.person(root, "hired_hand", {"name": "Hand"})[0],
        shared=shared,
    )
    if not root.problems.messages:
        _check_nothing_is_missing(root, trail, territory)
    if root.problems.messages:
        return territory
    return attrs.evolve(territory, samples=tuple(_samples(root, trail, territory)))


@attrs.frozen
class _Reader:
    root: TomlTable
    trail: Trail
    stories: StoryReader
    weapons: Mapping[str, Weapon]

    def route(self) -> tuple[Leg, ...]:
        legs = []
        at_most(MAX_LEGS, self.root, "route")
        tables = self.root.tables("route")
        for table in tables:
            table.require("places", '["job", "town"]')
            kinds = table.words("places", get_args(WaypointKind), "kind of place", MOST_ABREAST)
            if "places" in table and not table.raw("places"):
                table.complain("places", "a leg needs at least one")
            if kinds and ("boss" in kinds if table is not tables[-1] else kinds != ["boss"]):
                table.complain("places", 'the last leg is ["boss"], and no other has one')
            odds = table.number("odds", 1, 99, 70)
            legs.append(Leg(cast(tuple[WaypointKind, ...], tuple(kinds)), odds))
        return tuple(legs)

    def ground(self, table: TomlTable) -> Ground:
        written = table.table("posts", "post")
        table.require("zones", '[{ name = "street" }]')
        parts = {key: table.items(key) for key in ("zones", "props", "triggers")}
        zones = _names_in(parts["zones"]) or ["street"]
        for post in POSTS:
            written.require(post, f'"{zones[0]}"')
        posts = {post: written.word(post, zones, "zone") for post in POSTS}
        _check_braces(table)
        return Ground(table.owner, self.stories.story(table, "story"), posts, parts)

    def job(self, table: TomlTable) -> Job:
        posts = table.table("posts", "post")
        parts = {key: table.items(key) for key in ("objectives", "props", "triggers", "combatants")}
        _check_braces(table)
        return Job(
            name=table.owner,
            for_the_boss=table.flag("boss"),
            fee=table.number("fee", 0, MAX_DOLLARS),
            story=self.stories.story(table, "story"),
            won=self.stories.story(table, "won"),
            lost=self.stories.story(table, "lost"),
            posts={post: posts.word(post, POSTS, "post", post) for post in POSTS},
            late=table.number("late", 1, self.trail.rules.max_rounds, 1),
            leader_arrives=table.number("leader_arrives", 1, self.trail.rules.max_rounds, 1),
            unseen=table.flag("unseen"),
            parts={**parts, "opening": table.raw("opening")},
        )

    def person(
        self, table: TomlTable, key: str, more: Mapping[str, Any]
    ) -> tuple[Sheet, dict[str, Any]]:
        """A sheet that has no place in a fight yet, and the block that it was read from."""
        written = table.raw(key)
        if not isinstance(written, dict):
            table.as_table(key, written)
            written = {}
        block = {**more, **{fold_term(each): value for each, value in written.items()}}
        for each in [each for each in _SET_BY_THE_FIGHT if block.pop(each, None) is not None]:
            table.complain(f"{key}.{each}", "each fight decides this; remove it")
        own = table.as_table(key, block | {"side": "none"})
        sheet = read_sheet(own, [OPEN_GROUND.name], self.weapons)
        if problem := self.trail.files.check_agent(sheet.agent):
            own.complain("agent", problem)
        return sheet, block

    def outlaw(self, table: TomlTable) -> Outlaw:
        sheet, block = self.person(table, "sheet", {"name": table.owner or "Outlaw"})
        if not sheet.habit and (habit := self.trail.files.description_of(sheet.agent)):
            sheet, block = attrs.evolve(sheet, habit=habit), block | {"habit": habit}
        post = table.word("post", POSTS, "post", "camp")
        return Outlaw(table.owner, post, table.text("answer"), sheet, block)

    def gang(self, table: TomlTable, outlaws: Mapping[str, Outlaw]) -> Gang | None:
        table.require("leader", '"Ramrod"')
        leader = outlaws.get(table.word("leader", outlaws, "outlaw"))
        names = tuple(table.names("wanted", MAX_PARTS))
        if not table.items("wanted"):
            table.complain("wanted", 'give its leader a name or several, as in ["Dutch Harlan"]')
        members = [outlaws[it] for it in table.words("members", outlaws, "outlaw", MAX_MEMBERS)]
        is_the_boss, story = table.flag("boss"), self.stories.story(table, "story")
        fewest = table.number("fewest", 0, len(members), min(len(members), 1))
        bounty = table.number("bounty", 0, MAX_DOLLARS, 50)
        _check_braces(table)
        if leader is None:
            return None
        return Gang(table.owner, is_the_boss, story, leader, names, tuple(members), fewest, bounty)

    def prize(self, table: TomlTable) -> Prize:
        if sum(key in table for key in ("perk", "weapon", "recruit")) != 1:
            table.complain("", "give just one of perk, weapon and recruit")
        perks = read_perks(table, "perk", 1)
        weapon = self.weapons.get(table.word("weapon", self.weapons, "weapon"))
        recruit, block = self.person(table, "recruit", {}) if "recruit" in table else (None, {})
        given = [it.name for it in (*perks, weapon, recruit) if it]
        table.owner = given[0] if given else ""
        return Prize(
            name=table.owner,
            text=table.text("text"),
            build=table.name("build"),
            price=table.number("price", 1, MAX_DOLLARS, 100),
            when=self.stories.condition(table.table("when")),
            perk=perks[0] if perks else None,
            weapon=weapon,
            recruit=recruit,
            block=block,
        )

    def reputation(self, table: TomlTable) -> Reputation:
        when = self.stories.condition(table.table("when"))
        return Reputation(table.owner, when, read_perks(table), table.number("prices", -90, 1000))

    def towns(self) -> Towns:
        table = self.root.table("towns")
        doctor = table.table("doctor", "severity")
        return Towns(
            tuple(table.names("names", MAX_PARTS)) or ("Town",),
            self.stories.story(table, "story"),
            {it: doctor.number(it, 1, MAX_DOLLARS, _DOCTOR[it]) for it in SEVERITIES},
            table.number("fate_point", 1, MAX_DOLLARS, 50),
        )


def _names_in(zones: list[Any]) -> list[str]:
    """Whatever else is wrong with them is told when a fight is made of them."""
    written = [entry for zone in zones if isinstance(zone, dict) for entry in zone.items()]
    return [tidy(str(value)) for key, value in written if fold_term(key) == "name"]


def _check_braces(table: TomlTable) -> None:
    for key in ("story", "won", "lost", "objectives", "props", "triggers", "combatants"):
        if key in table:
            for word in re.findall(r"\{(\w+)\}", str(table.raw(key))):
                if word not in _IN_BRACES:
                    table.complain(key, unknown("word in braces", word, _IN_BRACES))


def _check_nothing_is_missing(root: TomlTable, trail: Trail, territory: Territory) -> None:
    kinds = [kind for leg in territory.route for kind in leg.kinds]
    gangs, jobs = territory.gangs.values(), territory.jobs.values()
    has_jobs = "job" in kinds or "hard_job" in kinds
    missing = {
        "[[characters]]": not trail.characters,
        "[[grounds]]": not territory.grounds,
        "[[stops]], for what lies by the road": "road" in kinds and not trail.stops,
        "[[gangs]] with boss = true": not any(it.is_the_boss for it in gangs),
        "[[jobs]] with boss = true": not any(it.for_the_boss for it in jobs),
        "[[gangs]] besides the boss's": has_jobs and all(it.is_the_boss for it in gangs),
        "[[jobs]] besides the boss's": has_jobs and all(it.for_the_boss for it in jobs),
    }
    for what in [what for what, is_missing in missing.items() if is_missing]:
        root.complain("route", f"this route needs {what}")
    small_fry = [gang for gang in gangs if not gang.is_the_boss]
    for gang in small_fry:
        most = ceil(sum(kind in ("job", "hard_job") for kind in kinds) / len(small_fry))
        if len(gang.leaders_names) < most:
            root.complain(
                "gangs",
                f"{gang.name!r} may be on the map {most} times; give `wanted` as many names",
            )
    if trail.deadline:
        root.complain("deadline", "a trail with a route has none; remove it")
    for index, stop in enumerate(trail.stops):
        if stop.venue or stop.when != ALWAYS:
            root.complain(f"stops[{index}]", "on a route, a stop has no `fight` and no `when`")
    people = [it.name for it in trail.characters]
    people += [prize.name for prize in territory.prizes.values() if prize.recruit]
    people += [name for gang in gangs for name in gang.leaders_names]
    people += {name: None for gang in gangs for name in roll_call(gang)}
    check_distinct(root, "gangs", people)


def _samples(root: TomlTable, trail: Trail, territory: Territory) -> Iterator[Stop]:
    """Each job on each ground, and each gang and each recruit at least once."""
    gangs, recruits = (
        territory.gangs.values(),
        [it for it in territory.prizes.values() if it.recruit],
    )
    smallest = min(gangs, key=lambda gang: gang.fewest)
    pairs = list(product(territory.grounds, territory.jobs))
    trials = [(*pairs[0], gang, len(gang.members)) for gang in gangs]
    trials += [(*pair, smallest, smallest.fewest) for pair in pairs]
    for number, (ground, job, gang, members) in enumerate(trials):
        place = Waypoint("job", ground, job=job, gang=gang.name, wanted=gang.leaders_names[0])
        muster = Muster(members, 0)
        try:
            yield Assembly(trail, territory, place, muster, () if number else recruits).stop()
        except InputError as error:
            for message in str(error).split("\n"):
                root.complain("", f"{job!r} at {ground!r}: {message.removeprefix('fight: ')}")
