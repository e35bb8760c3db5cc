"""Staging every fight before the ride starts, so that no mistake waits at the fifth stop."""

from collections.abc import Iterable, Iterator
from copy import deepcopy

from sixgun.engine import InputError
from sixgun.engine.loading.overrides import override
from sixgun.engine.loading.scenario import late_arrivals
from sixgun.engine.loading.table import Problems
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.rules.deck import JOKERS_IN_DECK
from sixgun.engine.words import find, fold, unknown

from .beats import initial_ride, restage
from .conditions import ALWAYS
from .model import YOU, Beat, Stop
from .staging import people_in, seated, stage
from .trail import Trail
from .wounds import suffer


def validate_fights(trail: Trail) -> None:
    """Raise `InputError` with all that goes wrong for any character, whatever he chooses."""
    _check_settings(trail)
    problems = Problems(trail.files.source)
    for index, stop in enumerate(() if trail.territory else trail.stops):
        if stop.venue is None:
            continue
        riders: dict[str, list[str]] = {}  # Who meets each problem.
        for character in trail.characters:
            for message in _problems_at(trail, stop, character.name, trail.default_difficulty):
                riders.setdefault(message, []).append(character.name)
        for message, names in riders.items():
            whom = f", for {' and '.join(names)}" if len(names) < len(trail.characters) else ""
            problems.add(f"stops[{index}]", f"{message} (in {stop.name}{whom})")
    if trail.territory:
        for message in dict.fromkeys(_problems_in_a_hunt(trail)):
            problems.add("", message)
    problems.check()


def _problems_in_a_hunt(trail: Trail) -> Iterator[str]:
    """Reading has tried its fights as they are written, but not with flags or a twist."""
    rider = trail.characters[0].name
    for stop in trail.fights if trail.fight_settings else ():
        yield from _problems_at(trail, stop, rider, trail.default_difficulty)
    for level in trail.difficulties:
        if level.twist and level.twist.changes:
            problems = (_problems_at(trail, stop, rider, level.name) for stop in trail.fights)
            for message in next(filter(None, problems), []):
                yield f"{message} (with the twist {level.twist.name}, which must fit every fight)"


def _problems_at(trail: Trail, stop: Stop, character: str, difficulty: str) -> list[str]:
    messages = []
    checked: set[str] = set()
    for beats in _ways_in(stop, character):
        ride = initial_ride(trail, character, difficulty, seed=0)
        ride.set_tally("jokers", JOKERS_IN_DECK)  # He may come with anything.
        for severity in SEVERITIES:
            suffer(trail, ride, severity)
        for beat in beats:
            restage(ride.staging, beat)
        try:
            scenario = stage(trail, ride, stop)
        except InputError as error:
            messages += str(error).split("\n")
            continue
        if scenario and stop.venue:
            agents = {sheet.agent for sheet in scenario.combatants} - checked
            checked |= agents
            problems = [trail.files.check_agent(agent, stop.venue.file) for agent in sorted(agents)]
            messages += filter(None, problems)
            late = late_arrivals(scenario.combatants, scenario.rules)
            messages += [f"{name}.arrives: {problem}" for name, problem in late.items()]
    return list(dict.fromkeys(messages))


def _ways_in(stop: Stop, character: str) -> Iterator[list[Beat]]:
    """Each choice with the story's certain beats, and each beat that may or may not be told."""

    def staging(beats: Iterable[Beat]) -> list[Beat]:
        return [
            beat
            for beat in beats
            if beat.changes or beat.bring or beat.without
            if not beat.when.characters or find(character, beat.when.characters)
        ]

    story = staging(stop.story)
    certain = [beat for beat in story if beat.when == ALWAYS]
    yield certain
    for beat in staging(stop.beats_before_the_fight()):
        if beat not in certain:
            yield [*certain, beat]


def _check_settings(trail: Trail) -> None:
    for key, value in trail.fight_settings.items():
        errors = []
        for venue in trail.venues:
            try:
                override(deepcopy(dict(venue.document)), seated(key, venue), value)
            except InputError as error:
                errors.append(error)
        if len(errors) == len(trail.venues):
            raise errors[0]


def check_casting(trail: Trail, casting: Iterable[str]) -> None:
    """Each `--agent` must name somebody who is in at least one fight."""
    known = [YOU, *(character.name for character in trail.characters)]
    known += [name for venue in trail.venues for name in people_in(venue)]
    for who in casting:
        if fold(who) not in map(fold, known):
            raise InputError(f"{trail.name}: {unknown('side or combatant', who, known)}")
