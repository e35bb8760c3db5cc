"""Finding the ride that a command means: the one under way, or else a new one."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import attrs

from sixgun.arena import fresh_seed
from sixgun.arena.trail import DEFAULT_TRAIL, Journey, Trail, Way, load_trail
from sixgun.arena.trail.drifter import rider_in
from sixgun.arena.trail.loading import read_trail
from sixgun.arena.trail.model import YOU
from sixgun.arena.trail.rehearsal import check_casting
from sixgun.arena.trail.ride import Line
from sixgun.arena.trail.saves import SAVE_FILE, Save, Stable
from sixgun.engine import InputError
from sixgun.engine.words import find, fold, unknown

from ..flags import FightFlags
from ..output import warn
from ..takeover import HUMAN
from .accounts import endings_found
from .campfire import Campfire


@attrs.frozen
class Wishes:
    """What the command line asks for. None leaves a thing to the save, or to a menu."""

    reference: str | None
    character: str | None
    difficulty: str | None
    folder: Path | None
    afresh: bool
    flags: FightFlags

    @property
    def trail(self) -> str:
        return self.reference or DEFAULT_TRAIL


def pick(what: str, typed: str, names: Sequence[str]) -> str:
    """The name meant by the whole of it or by one word, as "ada" means Ada Quill."""
    by_word = [name for name in names if fold(typed) in fold(name).split("_")]
    name = find(typed, names) or (by_word[0] if len(by_word) == 1 else None)
    if name is None:
        raise InputError(unknown(what, typed, names))
    return name


def who_rides(wishes: Wishes) -> tuple[Wishes, str]:
    """The rider's agent. An --agent that names a character also picks that character."""
    casting = wishes.flags.casting
    agent = next((casting[who] for who in casting if fold(who) == YOU), None)
    rider_entries = []
    if casting:
        with suppress(InputError):  # If the file has gone, the save may not have.
            trail = read_trail(wishes.trail)
            names = [each.name for each in trail.characters]
            if wishes.character is None:
                named = [name for name in names if find(name, casting)]
                wishes = attrs.evolve(wishes, character=named[0] if named else None)
            character = pick("character", wishes.character or names[0], names)
            agent = rider_in(trail, character, casting)
            rider_entries = [who for who in casting if find(who, [YOU, character])]
    if len(rider_entries) > 1:
        raise InputError(
            f"the rider is given two agents, as {' and '.join(rider_entries)}; keep one"
        )
    return wishes, HUMAN if agent is None or fold(agent) == HUMAN else agent


def named_save(wishes: Wishes) -> Save | None:
    folder = wishes.folder
    if folder is None:
        return None
    return Save(folder.parent if folder.name == SAVE_FILE else folder)


def ride_under_way(wishes: Wishes, stable: Stable) -> tuple[Journey, Save] | None:
    save = named_save(wishes)
    if save and wishes.afresh and save.file.exists():
        raise InputError(f"{save.folder} holds a ride already; give --new another --save folder")
    if save is None and not wishes.afresh:
        save = stable.under_way()
    if save is None or not save.file.exists():
        return None
    journey = save.read()
    _check_agrees(wishes, journey, save)
    check_casting(journey.trail, wishes.flags.casting)
    return journey, save


def _check_agrees(wishes: Wishes, journey: Journey, save: Save) -> None:
    trail, ride, flags = journey.trail, journey.ride, wishes.flags
    characters = [character.name for character in trail.characters]
    levels = [level.name for level in trail.difficulties]
    character = pick("character", wishes.character or ride.character, characters)
    level = pick("difficulty", wishes.difficulty or ride.difficulty, levels)
    differences = {
        f"is {ride.character}'s": character != ride.character,
        f"is at the difficulty {ride.difficulty}": level != ride.difficulty,
        f"has the seed {ride.seed}": flags.seed not in (None, ride.seed),
        "has other --rules or --set": flags.settings and flags.settings != trail.settings,
    }
    for difference, differs in differences.items():
        if differs:
            raise InputError(
                f"the ride in {save.folder} {difference}. Leave that flag out to carry it on, "
                "or add --new to start another and keep this one."
            )
    if wishes.reference or not wishes.folder:
        _mention_changes(wishes.trail, trail)


def _mention_changes(reference: str, saved: Trail) -> None:
    with suppress(InputError):  # It has been moved or broken, and the save doesn't need it.
        if read_trail(reference).papers.texts == saved.papers.texts:
            return
    warn(
        f"sixgun: {reference} has changed or moved since this ride began. The ride goes on with "
        "the trail as it was; --new starts one on the trail as it is."
    )


def new_ride(wishes: Wishes, stable: Stable, fire: Campfire, asks: bool) -> tuple[Journey, Save]:
    trail = load_trail(wishes.trail, wishes.flags.settings)
    check_casting(trail, wishes.flags.casting)
    characters = [Way(each.name, each.description) for each in trail.characters]
    levels = [Way(each.name, each.description) for each in trail.difficulties]
    character = _given("character", wishes.character, characters)
    level = _given("difficulty", wishes.difficulty, levels)
    blurbs = [trail.description, endings_found(trail, list(stable.finished_rides()))]
    fire.tell([Line(trail.name, "heading"), *(Line(blurb) for blurb in blurbs if blurb)])
    if asks:
        usual = [way.label for way in levels].index(trail.default_difficulty)
        character = character or fire.choose(characters, "Who rides?").label
        level = level or fire.choose(levels, "How hard a road?", default=usual).label
    seed = fresh_seed() if wishes.flags.seed is None else wishes.flags.seed
    journey = Journey.begin(
        trail, character or characters[0].label, level or trail.default_difficulty, seed
    )
    earlier = stable.saves()
    save = named_save(wishes) or stable.new_save()
    save.write(journey)
    if earlier and wishes.afresh and not wishes.folder:
        warn(f"sixgun: the last ride is kept; --save {earlier[-1].folder} goes back to it")
    return journey, save


def _given(what: str, typed: str | None, ways: Sequence[Way]) -> str | None:
    """The one that was named, or the only one there is."""
    if typed:
        return pick(what, typed, [way.label for way in ways])
    return ways[0].label if len(ways) == 1 else None
