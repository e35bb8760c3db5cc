"""Getting to the end opens harder difficulties and further riders. Bots need open nothing."""

from collections.abc import Sequence

from sixgun.engine.words import listed

from .changes import changes_to
from .model import Character, Difficulty
from .ride import Ride
from .trail import Trail


def still_locked(trail: Trail, finished: Sequence[Ride]) -> dict[Character | Difficulty, str]:
    """Each is given with what it takes. A ride that flags or bots have changed opens nothing."""
    levels = [level.name for level in trail.difficulties]
    won = {ride.difficulty for ride in finished if ride.completed and not changes_to(ride)}
    everything: list[Character | Difficulty] = [*trail.characters, *trail.difficulties]
    return {
        each: f"a win at {each.unlocked_by}{'' if each.unlocked_by == levels[-1] else ' or harder'}"
        for each in everything
        if each.unlocked_by and won.isdisjoint(levels[levels.index(each.unlocked_by) :])
    }


def news_of(trail: Trail, ride: Ride, others: Sequence[Ride]) -> str:
    """Say what this ride has opened, if anything."""
    now = still_locked(trail, [*others, ride])
    opened = [
        f"the {'rider' if isinstance(each, Character) else 'difficulty'} {each.name}"
        for each in still_locked(trail, others)
        if each not in now
    ]
    return f"This win opens {listed(tuple(opened))}." if opened else ""


def description_of(choice: Character | Difficulty) -> str:
    if isinstance(choice, Character):
        return choice.description
    undos = "" if choice.undos is None else f"Undos: {choice.undos or 'none'}."
    twist = choice.twist.in_words if choice.twist else ""
    return " ".join(filter(None, [choice.description, twist, undos]))
