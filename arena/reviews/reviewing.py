"""`review`: one log or many."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from sixgun.agents.testing.logged_decisions import LogLike, seats_meant, verified
from sixgun.engine import InputError
from sixgun.engine.log.reader import Log
from sixgun.engine.words import fold, shown

from .fights import FightReview, review_fight
from .habits import Habit, HabitCounter

FEW = 3  # Logs. With more, each gets less effort, since it is their habits that are wanted.
THOROUGH, FOR_EACH_OF_MANY = 14_000, 2_000  # The decisions to simulate for one fight.


class Review(msgspec.Struct, frozen=True):
    """A review of each of the `fights`, and the `habits` in them all, costliest first."""

    fights: list[FightReview]
    habits: list[Habit]
    skipped: list[str]  # Why each file in a folder was passed over.


def review(
    logs: LogLike | Iterable[LogLike],
    *,
    who: str | None = None,
    quick: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge the fights in these logs, or in the `.jsonl` files of these folders.

    `who` is a combatant, a side or an agent: only its mistakes and habits are given. If `quick`,
    no turn is played out. `progress` is called with the logs done and their number. Raises
    `InputError` for a named log that can't be read or doesn't verify, or if `who` is in none.
    """
    sources = _sources(logs)
    effort = 0 if quick else THOROUGH if len(sources) <= FEW else FOR_EACH_OF_MANY
    fights, counter, absences, unusable = [], HabitCounter(), [], []
    for done, (source, was_named) in enumerate(sources):
        if progress:
            progress(done, len(sources))
        try:
            log = verified(source)
        except InputError as error:
            if was_named:
                raise
            unusable.append(error)
            continue
        try:
            seats = _seats_of(log, who)
        except InputError as absence:
            absences.append(absence)
            continue
        fight, prices = review_fight(log, seats, effort)
        fights.append(fight)
        counter.add(log, prices)
    if not fights:
        raise (absences or unusable)[0]
    if progress:
        progress(len(sources), len(sources))
    return Review(fights, counter.habits(), list(map(str, unusable)))


def _sources(logs: LogLike | Iterable[LogLike]) -> list[tuple[LogLike, bool]]:
    """Each file once, and whether it was named, and not just found in a folder."""
    sources: dict[object, tuple[LogLike, bool]] = {}
    for each in [logs] if isinstance(logs, Log | str | Path) else logs:
        if isinstance(each, Log):
            sources[id(each)] = each, True
        elif not os.path.isdir(each):
            sources[os.path.realpath(each)] = each, True
        elif found := sorted(Path(each).rglob("*.jsonl")):
            sources |= {os.path.realpath(path): (path, False) for path in found}
        else:
            raise InputError(f"{each}: there are no .jsonl logs in this folder")
    if not sources:
        raise InputError("give at least one log to review")
    return list(sources.values())


def _seats_of(log: Log, who: str | None) -> set[str]:
    """Sides change from log to log, so an agent's name will do too."""
    agents = log.header.agents
    try:
        return seats_meant(log, who)
    except InputError as error:
        wanted = fold(who or "")
        seats = {seat for seat, it in agents.items() if wanted in (fold(it), fold(Path(it).stem))}
        if not seats:
            known = ", ".join(map(shown, dict.fromkeys(agents.values())))
            raise InputError(f"{error}\nOr give an agent: {known}") from None
        return seats
