"""Finding the ride that a command means: the one under way, or else a new one."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

import attrs

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.console import warn
from sixgun.arena.arguments import FightFlags, seed_or_fresh
from sixgun.engine import InputError
from sixgun.engine.words import find, fold, unknown

from . import DEFAULT_TRAIL, Journey, Trail, Way, load_trail
from .bot_rides import rider_in
from .loading import read_trail
from .model import YOU, Character, Difficulty
from .ride import Line
from .saves import SAVE_FILE, Save, SaveFolders
from .story_menu import StoryMenu
from .summary import endings_found
from .validation import check_casting


@attrs.frozen
class RideRequest:
    """What the command line asks for. None leaves a thing to the save, or to a menu."""

    reference: str | None
    character: str | None
    difficulty: str | None
    folder: Path | None
    afresh: bool
    flags: FightFlags
    day: date | None = None  # Of a daily ride.

    @property
    def trail(self) -> str:
        return self.reference or DEFAULT_TRAIL

    def named_save(self) -> Save | None:
        if self.folder is None:
            return None
        return Save(self.folder.parent if self.folder.name == SAVE_FILE else self.folder)


def names_meant(what: str, typed: str | None, known: Sequence[Character | Difficulty]) -> list[str]:
    """The one named in full or by a word, as "ada" means Ada Quill; all, if nothing is typed."""
    names = [each.name for each in known]
    if not typed:
        return names
    by_word = [name for name in names if fold(typed) in fold(name).split("_")]
    name = find(typed, names) or (by_word[0] if len(by_word) == 1 else None)
    if name is None:
        raise InputError(unknown(what, typed, names))
    return [name]


def daily_request(request: RideRequest, day: date) -> RideRequest:
    """The ride that everybody has on this day: the date decides the seed and the character."""
    flags = request.flags
    changes = {
        "--as": request.character,
        "--difficulty": request.difficulty,
        "--seed": flags.seed is not None,
        "--rules or --set": flags.settings,
        "--agent for anybody but `you`": _others_cast(flags),
    }
    for flag in [flag for flag, is_given in changes.items() if is_given]:
        raise InputError(f"--daily is the same ride for everybody, so it takes no {flag}")
    if request.afresh:
        raise InputError("there is one daily ride a day; leave out --daily to start another ride")
    trail, seed = read_trail(request.trail), int(f"{day:%Y%m%d}")
    return attrs.evolve(
        request,
        character=trail.characters[day.toordinal() % len(trail.characters)].name,
        difficulty=trail.default_difficulty,
        flags=attrs.evolve(flags, seed=seed),
        day=day,
    )


def _others_cast(flags: FightFlags) -> list[str]:
    return [who for who in flags.casting if fold(who) != YOU]


def who_rides(request: RideRequest) -> tuple[RideRequest, str]:
    """The rider's agent. An --agent that names a character also picks that character."""
    casting = request.flags.casting
    agent = next((casting[who] for who in casting if fold(who) == YOU), None)
    rider_entries = []
    if casting:
        with suppress(InputError):  # If the file has gone, the save may not have.
            trail = read_trail(request.trail)
            if request.character is None:
                named = [each.name for each in trail.characters if find(each.name, casting)]
                request = attrs.evolve(request, character=named[0] if named else None)
            character = names_meant("character", request.character, trail.characters)[0]
            agent = rider_in(trail, character, casting)
            rider_entries = [who for who in casting if find(who, [YOU, character])]
    if len(rider_entries) > 1:
        raise InputError(
            f"the rider is given two agents, as {' and '.join(rider_entries)}; keep one"
        )
    return request, HUMAN if agent is None or fold(agent) == HUMAN else agent


def ride_under_way(request: RideRequest, saves: SaveFolders) -> tuple[Journey, Save] | None:
    save = request.named_save()
    if save and request.afresh and save.file.exists():
        raise InputError(f"{save.folder} holds a ride already; give --new another --save folder")
    if save is None and not request.afresh:
        save = saves.under_way()
    if save is None or not save.file.exists():
        return None
    journey = save.read()
    _check_agrees(request, journey, save)
    check_casting(journey.trail, request.flags.casting)
    return journey, save


def _check_agrees(request: RideRequest, journey: Journey, save: Save) -> None:
    trail, ride, flags = journey.trail, journey.ride, request.flags
    characters = names_meant("character", request.character, trail.characters)
    levels = names_meant("difficulty", request.difficulty, trail.difficulties)
    differences = {
        f"is {ride.character}'s": ride.character not in characters,
        f"is at the difficulty {ride.difficulty}": ride.difficulty not in levels,
        f"has the seed {ride.seed}": flags.seed not in (None, ride.seed),
        "has other --rules or --set": flags.settings and flags.settings != trail.settings,
    }
    if ride.daily and (strangers := _others_cast(flags)):
        raise InputError(
            f"the ride in {save.folder} is the same for everybody, so it takes no --agent for "
            f"{strangers[0]}"
        )
    for difference, differs in differences.items():
        if differs:
            raise InputError(
                f"the ride in {save.folder} {difference}. Leave that flag out to carry it on, "
                "or add --new to start another and keep this one."
            )
    if request.reference or not request.folder:
        _mention_changes(request.trail, trail)


def _mention_changes(reference: str, saved: Trail) -> None:
    with suppress(InputError):  # It has been moved or broken, and the save doesn't need it.
        if read_trail(reference).files.texts == saved.files.texts:
            return
    warn(
        f"sixgun: {reference} has changed or moved since this ride began. The ride goes on with "
        "the trail as it was; --new starts one on the trail as it is."
    )


def new_ride(
    request: RideRequest, saves: SaveFolders, menu: StoryMenu, asks: bool
) -> tuple[Journey, Save]:
    trail = load_trail(request.trail, request.flags.settings)
    check_casting(trail, request.flags.casting)
    characters = names_meant("character", request.character, trail.characters)
    levels = names_meant("difficulty", request.difficulty, trail.difficulties)
    blurbs = [trail.description, endings_found(trail, saves.finished_rides())]
    menu.tell([Line(trail.name, "heading"), *(Line(blurb) for blurb in blurbs if blurb)])
    character, level = characters[0], levels[0] if len(levels) == 1 else trail.default_difficulty
    if asks and len(characters) > 1:
        ways = [Way(each.name, each.description) for each in trail.characters]
        character = menu.choose(ways, "Who rides?").label
    if asks and len(levels) > 1:
        ways = [Way(each.name, each.description) for each in trail.difficulties]
        level = menu.choose(ways, "How hard a road?", default=levels.index(level)).label
    journey = Journey.begin(trail, character, level, seed_or_fresh(request.flags.seed))
    journey.ride.begun, journey.ride.daily = str(request.day or date.today()), bool(request.day)
    if request.day:
        journey.ride.page.insert(0, Line(f"On {request.day}, {journey.ride.character} rides."))
    earlier = saves.saves()
    save = request.named_save() or saves.new_save()
    save.write(journey)
    if earlier and request.afresh and not request.folder:
        warn(f"sixgun: the last ride is kept; --save {earlier[-1].folder} goes back to it")
    return journey, save
