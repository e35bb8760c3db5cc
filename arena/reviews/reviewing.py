"""`review`: one log or many."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from sixgun.agents.testing.logged_decisions import LogLike, seats_meant, verified
from sixgun.engine import InputError
from sixgun.engine.log.reader import Log
from sixgun.engine.words import fold, shown

from .fights import FOR_EACH_OF_MANY, QUICK, THOROUGH, FightReview, price_decisions, review_of
from .habits import Habit, HabitCounter

FEW = 3  # Logs. With more, each gets less effort, since it is their habits that are wanted.


class Review(msgspec.Struct, frozen=True):
    """A review of each of the `fights`, and the `habits` in them all, costliest first."""

    fights: list[FightReview]
    habits: list[Habit]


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
    `InputError` for a log that can't be read or doesn't verify, or if `who` is in none of them.
    """
    sources = _sources(logs)
    effort = QUICK if quick else THOROUGH if len(sources) <= FEW else FOR_EACH_OF_MANY
    fights, counter, absences = [], HabitCounter(), []
    for source in sources:
        log = verified(source)
        try:
            seats = _seats_of(log, who)
        except InputError as absence:
            absences.append(absence)
            continue
        decisions = price_decisions(log, seats, effort)
        fights.append(review_of(log, decisions, seats))
        counter.add(log, [each for each in decisions if each.request.actor in seats])
        if progress:
            progress(len(fights) + len(absences), len(sources))
    if not fights:
        raise absences[0]
    return Review(fights, counter.habits())


def _sources(logs: LogLike | Iterable[LogLike]) -> list[LogLike]:
    sources: list[LogLike] = []
    for each in [logs] if isinstance(logs, Log | str | Path) else logs:
        if isinstance(each, Log) or not os.path.isdir(each):
            sources.append(each)
        elif found := sorted(Path(each).rglob("*.jsonl")):
            sources += found
        else:
            raise InputError(f"{each}: there are no .jsonl logs in this folder")
    if not sources:
        raise InputError("give at least one log to review")
    return sources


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
