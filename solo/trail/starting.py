"""A request means the ride that is under way, or else a new one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

import attrs

from sixgun.agents.built_ins import HUMAN
from sixgun.arena.arguments import FightFlags, seed_or_fresh
from sixgun.engine import InputError
from sixgun.engine.words import find, fold, unknown

from .bot_rides import rider_in
from .journey import Journey
from .juncture import Juncture
from .loading import DEFAULT_TRAIL, load_trail, read_trail
from .model import YOU, Character, Difficulty
from .ride import Line
from .saves import SAVE_FILE, Save, SaveFolders
from .steps import Way
from .summary import endings_found
from .trail import Trail
from .unlocking import description_of, still_locked
from .validation import check_casting

Notify = Callable[[str], None]  # It is handed what the player should know, but needn't answer.


@attrs.frozen
class RideRequest:
    """A request is the ride that a player asks for. None leaves a thing to the save or a menu."""

    reference: str | None
    character: str | None
    difficulty: str | None
    folder: Path | None
    afresh: bool
    flags: FightFlags
    day: date | None = None  # Of a daily ride.
    rider: str = HUMAN  # His agent, which `with_rider` finds in the flags.

    @property
    def trail(self) -> str:
        return self.reference or DEFAULT_TRAIL

    @property
    def saves(self) -> SaveFolders:
        return SaveFolders.of(self.trail, by_bot=self.rider != HUMAN)

    def named_save(self) -> Save | None:
        if self.folder is None:
            return self.saves.daily(self.day) if self.day else None
        return Save(self.folder.parent if self.folder.name == SAVE_FILE else self.folder)


def names_meant(what: str, typed: str | None, known: Sequence[Character | Difficulty]) -> list[str]:
    """A name is meant in full or by a word, as "ada" means Ada Quill. Nothing means them all."""
    names = [each.name for each in known]
    if not typed:
        return names
    by_word = [name for name in names if fold(typed) in fold(name).split("_")]
    name = find(typed, names) or (by_word[0] if len(by_word) == 1 else None)
    if name is None:
        raise InputError(unknown(what, typed, names))
    return [name]


def daily_request(request: RideRequest, day: date) -> RideRequest:
    """Everybody has the same ride on one day: the date decides the seed and the character."""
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
    riders = [each.name for each in trail.characters if not each.unlocked_by]
    return attrs.evolve(
        request,
        character=riders[day.toordinal() % len(riders)],
        difficulty=trail.default_difficulty,
        flags=attrs.evolve(flags, seed=seed),
        day=day,
    )


def _others_cast(flags: FightFlags) -> list[str]:
    return [who for who in flags.casting if fold(who) != YOU]


def with_rider(request: RideRequest) -> RideRequest:
    """Find the rider's agent. An --agent that names a character also picks that character."""
    casting = request.flags.casting
    agent = next((casting[who] for who in casting if fold(who) == YOU), None)
    rider_entries = []
    if casting:
        with suppress(InputError):  # If the file has gone, the save may not have.
            trail = read_trail(request.trail)
            if request.character is None:
                named = [each.name for each in trail.characters if find(each.name, casting)]
                request = attrs.evolve(request, character=named[0] if named else None)
            character = names_meant("rider", request.character, trail.characters)[0]
            agent = rider_in(trail, character, casting)
            rider_entries = [who for who in casting if find(who, [YOU, character])]
    if len(rider_entries) > 1:
        raise InputError(
            f"the rider is given two agents, as {' and '.join(rider_entries)}; keep one"
        )
    return request if agent is None or fold(agent) == HUMAN else attrs.evolve(request, rider=agent)


def ride_under_way(request: RideRequest, notify: Notify) -> tuple[Journey, Save] | None:
    save = request.named_save()
    if save and request.afresh and save.file.exists():
        raise InputError(f"{save.folder} holds a ride already; give --new another --save folder")
    if save is None and not request.afresh:
        save = request.saves.under_way()
    if save is None or not save.file.exists():
        return None
    journey = save.read()
    _check_agrees(request, journey, save)
    is_named = request.reference or not request.named_save()
    if is_named and _has_changed(request.trail, journey.trail):
        notify(
            f"{request.trail} has changed or moved since this ride began. The ride goes on with "
            "the trail as it was; --new starts one on the trail as it is."
        )
    check_casting(journey.trail, request.flags.casting)
    return journey, save


def _check_agrees(request: RideRequest, journey: Journey, save: Save) -> None:
    trail, ride, flags = journey.trail, journey.ride, request.flags
    characters = names_meant("rider", request.character, trail.characters)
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


def _has_changed(reference: str, saved: Trail) -> bool:
    with suppress(InputError):  # It has been moved or broken, and the save doesn't need it.
        return read_trail(reference).files.texts != saved.files.texts
    return True


class NewRide:
    """A new ride asks for whatever its request leaves open: the character, then the difficulty."""

    def __init__(self, request: RideRequest) -> None:
        self._request = request
        self._trail = trail = load_trail(request.trail, request.flags.settings)
        check_casting(trail, request.flags.casting)
        self._finished = request.saves.finished_rides()
        self._locked = still_locked(trail, self._finished) if request.rider == HUMAN else {}
        self._characters = self._open_among("rider", request.character, trail.characters)
        self._levels = self._open_among("difficulty", request.difficulty, trail.difficulties)

    def _open_among(
        self, what: str, typed: str | None, known: Sequence[Character | Difficulty]
    ) -> list[str]:
        names = names_meant(what, typed, known)
        meant = [each for each in known if each.name in names]
        if typed and meant[0] in self._locked:
            raise InputError(f"{meant[0].name} is not open yet: it takes {self._locked[meant[0]]}")
        return [each.name for each in meant if each not in self._locked]

    def title_page(self) -> list[Line]:
        trail = self._trail
        blurbs = [trail.description, endings_found(trail, self._finished)]
        return [Line(trail.name, "heading"), *(Line(blurb) for blurb in blurbs if blurb)]

    def juncture(self) -> Juncture | None:
        """This is the next question, if one is left."""
        trail, characters, levels = self._trail, self._characters, self._levels
        if len(characters) > 1:
            return _one_of("Who rides?", trail.characters, characters, characters[0], self._locked)
        if len(levels) > 1:
            usual = trail.default_difficulty
            return _one_of("How hard a road?", trail.difficulties, levels, usual, self._locked)
        return None

    def choose(self, way: Way) -> None:
        way.take()

    def begin(self, notify: Notify) -> tuple[Journey, Save]:
        """Begin the ride and save it. A question that is still open gets its default."""
        while juncture := self.juncture():
            self.choose(juncture.default)
        request, seed = self._request, seed_or_fresh(self._request.flags.seed)
        journey = Journey.begin(self._trail, self._characters[0], self._levels[0], seed)
        journey.ride.begun, journey.ride.daily = str(request.day or date.today()), bool(request.day)
        if request.day:
            journey.ride.page.insert(0, Line(f"On {request.day}, {journey.ride.character} rides."))
        earlier = request.saves.saves()
        save = request.named_save() or request.saves.new_save()
        save.write(journey)
        if earlier and request.afresh and not request.folder:
            notify(f"the last ride is kept; --save {earlier[-1].folder} goes back to it")
        return journey, save


def _one_of(
    question: str,
    known: Sequence[Character | Difficulty],
    names: list[str],
    default: str,
    locked: Mapping[Character | Difficulty, str],
) -> Juncture:
    """Taking one of its ways leaves only that name in `names`."""

    def keep(name: str) -> None:
        names[:] = [name]

    ways = {}
    for each in known:
        lacking = (locked[each],) if each in locked else ()
        take = partial(keep, each.name)
        ways[each.name] = Way(each.name, description_of(each), lacking, take=take)
    return Juncture(question, list(ways.values()), ways[default])
