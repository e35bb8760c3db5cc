"""`review`: one log or many."""

import os
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from pathlib import Path

import msgspec

from sixgun.engine import InputError
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import LogLike, seats_meant, verified
from sixgun.engine.words import fold, shown

from .decisions import LoggedFight
from .fights import FightReview, review_fight
from .habits import Habit, HabitCounter

# Efforts, in the units of a playout's work.
FOR_A_FIGHT = 150_000  # Several fights share it.
FOR_HABITS, LEAST_FOR_HABITS = 25_000, 2_500  # For each log,
MOST_FOR_HABITS = 600_000  # and for all of them, if that leaves each the least.
QUICK = 0.3  # Of those.

Progress = Callable[[int, int], object]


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
    progress: Progress | None = None,
) -> Review:
    """Judge the fights in these logs, or in the `.jsonl` files of these folders.

    `who` is a combatant, a side or an agent: only its mistakes and habits are given. If `quick`,
    less is played out. `progress` is called with the logs done and their number. Raises
    `InputError` for a named log that can't be read or doesn't verify, or if `who` is in none.
    """
    return Reviewer(logs, who, QUICK if quick else 1, progress).review()


class Reviewer:
    """Each part of a review takes seconds, so a caller may leave out what it will not show."""

    def __init__(
        self,
        logs: LogLike | Iterable[LogLike],
        who: str | None,
        effort: float,
        progress: Progress | None = None,
    ) -> None:
        """`effort` is a share of the usual."""
        self._sources, self._who = _sources(logs), who
        self._effort, self._progress = effort, progress or (lambda done, total: None)
        self._unusable: list[InputError] = []
        self.logs = len(self._sources)
        self.reviewed = 0

    def review(self, of_fights: bool = True, most_habits: int | None = None) -> Review:
        for_habits = max(min(FOR_HABITS, MOST_FOR_HABITS / self.logs), LEAST_FOR_HABITS)
        fights, counter = [], HabitCounter(self._effort * for_habits)
        for fight, seats in self._fights():
            if of_fights:
                fights.append(review_fight(fight, seats, self._effort * FOR_A_FIGHT / self.logs))
            if most_habits != 0:
                counter.add(fight, seats)
        habits = counter.habits(most_habits)
        self._progress(self.logs, self.logs)
        return Review(fights, habits, list(map(str, self._unusable)))

    def _fights(self) -> Iterator[tuple[LoggedFight, set[str]]]:
        absences = []
        first_logs: dict[bytes, Path] = {}  # By a digest of the fight.
        for done, (source, was_named) in enumerate(self._sources):
            self._progress(done, self.logs)
            try:
                log = verified(source)
            except InputError as error:
                if was_named:
                    raise
                self._unusable.append(error)
                continue
            digest = sha256(msgspec.json.encode(log.events)).digest()
            if digest in first_logs:  # Counted twice, its luck would pass for proof.
                self._unusable.append(InputError(f"{log.path}: it repeats {first_logs[digest]}"))
                continue
            first_logs[digest] = log.path
            try:
                seats = _seats_of(log, self._who)
            except InputError as absence:
                absences.append(absence)
                continue
            self.reviewed += 1
            yield LoggedFight(log), seats
        if not self.reviewed:
            raise (absences or self._unusable)[0]


def _sources(logs: LogLike | Iterable[LogLike]) -> list[tuple[LogLike, bool]]:
    """Each file once, and whether it was named, and not just found in a folder."""
    sources: dict[object, tuple[LogLike, bool]] = {}
    for each in [logs] if isinstance(logs, Log | str | Path) else logs:
        if isinstance(each, Log):
            sources[id(each)] = each, True
        elif not os.path.isdir(each):
            sources[os.path.realpath(each)] = each, True
        elif found := sorted(Path(each).rglob("*.jsonl"), key=lambda it: it.with_suffix("")):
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
