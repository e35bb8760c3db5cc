"""What the host's home page lists."""

from collections.abc import Sequence
from contextlib import suppress

import attrs

from sixgun.agents.built_ins import BUILT_INS
from sixgun.arena import open_scenario
from sixgun.arena.number_format import agent_label
from sixgun.engine import InputError, Scenario
from sixgun.engine.model.field import Zone
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.words import storable
from sixgun.solo.trail import records
from sixgun.solo.trail.loading import read_trail
from sixgun.solo.trail.model import Character, Difficulty
from sixgun.solo.trail.saves import SaveFolders
from sixgun.solo.trail.summary import endings_found
from sixgun.solo.trail.unlocking import description_of, still_locked

from .limits import MOST_GUESTS
from .offers import Offers
from .saved_games import SavedGame, saved_games
from .store import Store


@attrs.frozen
class Listing:
    name: str
    description: str


@attrs.frozen
class Unlockable(Listing):
    needs: str  # What it takes to open it, unless it is open.


@attrs.frozen
class ListedSeat:
    name: str
    side: str
    agent: str
    is_the_players: bool


@attrs.frozen(kw_only=True)
class ListedScenario:
    name: str
    title: str
    description: str
    is_bundled: bool
    preset: str
    opening: str
    zones: Sequence[Zone]
    seats: Sequence[ListedSeat]


@attrs.frozen(kw_only=True)
class ListedTrail:
    name: str
    title: str
    description: str
    is_a_hunt: bool
    is_for_practice: bool
    under_way: str  # The id of its latest ride, unless that is over.
    characters: Sequence[Unlockable]
    difficulties: Sequence[Unlockable]
    default_difficulty: str
    endings_found: str
    records: Sequence[Sequence[str]]  # The first row has the headings.
    footnotes: Sequence[str]


@attrs.define(kw_only=True)
class Home:
    saved: Sequence[SavedGame]
    agents: Sequence[Listing]
    presets: Sequence[Listing]
    problems: list[str]  # Those of the user's files.
    can_guests_come: bool
    most_guests: int = MOST_GUESTS
    scenarios: list[ListedScenario] = attrs.Factory(list)
    trails: list[ListedTrail] = attrs.Factory(list)


def home_of(offers: Offers, store: Store, can_guests_come: bool) -> Home:
    files = offers.files()
    home = Home(
        saved=saved_games(offers, store),
        agents=[_agent(name) for name in offers.agents(files)],
        presets=[
            Listing(name, f"{rules.initiative}, {rules.flow}, {rules.harm}")
            for name, rules in PRESETS.items()
        ],
        problems=files.problems,
        can_guests_come=can_guests_come,
    )
    for name, path in files.scenarios.items():
        try:
            home.scenarios.append(_scenario(name, open_scenario(path), name == path.stem))
        except InputError as error:
            home.problems.append(storable(str(error)))
    for name, reference in files.trails.items():
        try:
            home.trails.append(_trail(name, reference, store))
        except InputError as error:
            home.problems.append(storable(str(error)))
    return home


def _agent(name: str) -> Listing:
    label = agent_label(name)
    return Listing(name, f"{label}: {BUILT_INS[name].summary}" if name in BUILT_INS else label)


def _scenario(name: str, scenario: Scenario, is_bundled: bool) -> ListedScenario:
    players = {sheet.name for sheet in scenario.players}
    return ListedScenario(
        name=name,
        title=scenario.name,
        description=scenario.description,
        is_bundled=is_bundled,
        preset=scenario.rules.preset,
        opening=scenario.opening.kind if scenario.opening else "",
        zones=scenario.zones,
        seats=[
            ListedSeat(it.name, it.side, it.agent, it.name in players) for it in scenario.combatants
        ],
    )


def _trail(name: str, reference: str, store: Store) -> ListedTrail:
    trail = read_trail(reference)
    saves, under_way = SaveFolders.of(reference, by_bot=False), None
    with suppress(InputError):  # The list of saved games says that it is damaged.
        under_way = saves.under_way()
    book = records.best_first(saves.finished())
    rides = [ride for ride, _ in book]
    rows = [records.row_of(place, ride) for place, ride in enumerate(rides, 1)]
    footnotes = [records.footnote_of(place, ride) for place, ride in enumerate(rides, 1)]
    locked = still_locked(trail, rides)

    def listing(each: Character | Difficulty) -> Unlockable:
        return Unlockable(each.name, description_of(each), locked.get(each, ""))

    return ListedTrail(
        name=name,
        title=trail.name,
        description=trail.description,
        is_a_hunt=trail.territory is not None,
        is_for_practice=trail.practice,
        under_way=store.id_of(under_way.folder) if under_way else "",
        characters=[listing(each) for each in trail.characters],
        difficulties=[listing(each) for each in trail.difficulties],
        default_difficulty=trail.default_difficulty,
        endings_found=endings_found(trail, rides),
        records=[records.HEADINGS, *rows] if rows else [],
        footnotes=list(filter(None, footnotes)),
    )
