"""From a stop's fight as written to the fight as it is today: with this rider, less the dead."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

import msgspec

from sixgun.agents.lineup import Casting, assign
from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.overrides import override
from sixgun.engine.loading.perks import MAX_PERKS
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.loading.setting import MAX_ASPECTS, read_rules
from sixgun.engine.loading.sheets import MAX_WEAPONS
from sixgun.engine.loading.table import Problems, TomlTable
from sixgun.engine.model.ruleset import Rules
from sixgun.engine.model.sheet import WAITING, Aspect, Perk
from sixgun.engine.records import asdict
from sixgun.engine.rules.deck import JOKERS_IN_DECK
from sixgun.engine.rules.openings.showdown import allows_showdown
from sixgun.engine.words import find, fold

from .model import YOU, Document, Stop, Venue
from .recasting import recast
from .ride import Ride
from .source_files import SourceFiles
from .trail import Trail


def people_in(venue: Venue) -> list[str]:
    """Every name that picks out somebody in a fight: a combatant's, a group's or a side's."""
    sheets = venue.scenario.combatants
    names = [name for sheet in sheets for name in (sheet.name, sheet.group, sheet.side) if name]
    return list(dict.fromkeys(names))


def venue_of(
    written: Document, defaults: Document, file: str, files: SourceFiles, rules_version: int
) -> Venue:
    source, document = file or "fight", _beneath(defaults, written)
    scenario = parse_scenario(
        document,
        source,
        check_agent=lambda _, agent: files.check_agent(agent, file),
        allow_late_arrivals=True,  # Until `validate_fights`.
        rules_version=rules_version,
    )
    return Venue(source, file, document, scenario)


def _beneath(defaults: Document, document: Document) -> dict[str, Any]:
    """The document, with each default that it has no word of its own on."""
    merged = dict(document)
    for key, default in defaults.items():
        written = find(key, document)
        if written is None:
            merged[key] = default
        elif isinstance(default, dict) and isinstance(document[written], dict):
            merged[written] = _beneath(default, document[written])
    return merged


def stage(trail: Trail, ride: Ride, stop: Stop) -> Scenario | None:
    """The fight at a stop; None if the story or the dead have left nobody to fight."""
    venue = stop.venue
    if venue is None or ride.staging.no_fight:
        return None
    sheet = {} if trail.practice else _sheet_of(trail, ride, venue)
    twist = trail.difficulty(ride.difficulty).twist
    twisted = twist.changes if twist else {}
    document = with_settings(trail, venue, sheet, twisted, ride.staging.changes)
    if trail.fight_settings:
        _fall_back_to_a_duel(document)
    # A late arrival is refused by `validate_fights`, which a saved ride is spared.
    parse = partial(parse_scenario, allow_late_arrivals=True, rules_version=trail.rules_version)
    scenario = parse(document, venue.source)
    scenario = recast(scenario, venue.seat.name, ride.character, _absent(stop, scenario, ride))
    if len({sheet.side for sheet in scenario.combatants if sheet.arrives != WAITING}) < 2:
        return None
    return parse(as_document(scenario), venue.source)  # As its log will be read.


def with_settings(trail: Trail, venue: Venue, *changes: Mapping[str, Any]) -> dict[str, Any]:
    """The venue's document with these changes, and then the command line's."""
    document = deepcopy(dict(venue.document))
    for key, value in [change for each in changes for change in each.items()]:
        override(document, seated(key, venue), deepcopy(value), trail.rules_version)
    for key, value in trail.fight_settings.items():
        with suppress(InputError):  # It names somebody who is in another fight.
            override(document, seated(key, venue), deepcopy(value), trail.rules_version)
    return document


def rules_of(document: Document) -> Rules:
    return read_rules(TomlTable(document, Problems("")).table("rules"))


def seated(key: str, venue: Venue) -> str:
    """A key such as `you.zone`, with the name that the rider's seat has in this fight."""
    who, _, rest = key.partition(".")
    return f"combatants.{venue.seat.name}.{rest}" if fold(who) == YOU else key


def perks_of(trail: Trail, ride: Ride) -> list[Perk]:
    earned = trail.territory.perks_earned(ride) if trail.territory else []
    return list(dict.fromkeys([*trail.character(ride.character).sheet.perks, *earned]))


def _sheet_of(trail: Trail, ride: Ride, venue: Venue) -> dict[str, Any]:
    sheet, others = trail.character(ride.character).sheet, venue.scenario.combatants
    held = sum(other.stats.jokers for other in others if other is not venue.seat)
    jokers = min(ride.tallies["jokers"], max(JOKERS_IN_DECK - held, 0))
    aspects = {fold(each.name): each for each in (*map(Aspect, ride.aspects), *sheet.aspects)}
    weapons = list(dict.fromkeys([*sheet.weapons[:-1], *ride.weapons, sheet.weapons[-1]]))
    parts = {
        "skills": dict(sheet.skills),
        "stats": asdict(sheet.stats) | ride.tallies | {"jokers": jokers},
        "weapons": weapons[:MAX_WEAPONS],
        "aspects": msgspec.to_builtins(list(aspects.values())[:MAX_ASPECTS]),
        "perks": msgspec.to_builtins(perks_of(trail, ride)[:MAX_PERKS]),
        "start.consequences": ride.consequences,
    }
    parts |= {f"start.consequence_names.{it.severity}": it.name for it in ride.wounds if it.name}
    return {f"{YOU}.{key}": value for key, value in parts.items()}


def _fall_back_to_a_duel(document: dict[str, Any]) -> None:
    """`--rules` may take away the stress that a showdown needs."""
    root = TomlTable(document, Problems(""))
    is_showdown = root.table("opening").word("kind", ["showdown"], "opening")
    if is_showdown and not allows_showdown(rules_of(document)):
        override(document, "opening.kind", "duel")


def _absent(stop: Stop, scenario: Scenario, ride: Ride) -> set[str]:
    def named(names: list[str]) -> set[str]:
        return {sheet.name for who in names for sheet in scenario.select(who)}

    dead = {sheet.name for sheet in scenario.combatants if find(sheet.name, ride.dead)}
    not_brought = named(list(stop.extras)) - named(ride.staging.brought)
    return dead | not_brought | named(ride.staging.absent)


def by_difficulty(trail: Trail, ride: Ride, scenario: Scenario) -> Casting:
    """The ride's difficulty gives these agents in place of the fight's own."""
    level, side = trail.difficulty(ride.difficulty), scenario.players[0].side
    enemies = {sheet.name: level.agent for sheet in scenario.combatants if sheet.side != side}
    agents = enemies | assign(scenario, seats_for(scenario, level.agents))
    return {seat: agent for seat, agent in agents.items() if agent}


def seats_for(scenario: Scenario, casting: Mapping[str, str]) -> dict[str, str]:
    """The part of a casting for a whole trail that names somebody in this fight."""
    fitting: dict[object, str] = {}
    names = [*scenario.sides, *(sheet.name for sheet in scenario.combatants)]
    for who in casting:
        with suppress(InputError):
            # With the dead gone, a block and a group may be the same people. The later counts.
            members = tuple(sheet.name for sheet in scenario.select(who))
            fitting[who if find(who, names) else members] = who
    return {who: casting[who] for who in fitting.values()}
