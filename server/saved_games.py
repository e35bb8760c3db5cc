"""The fights under logs/ and the rides under saves/, wherever they were begun."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import attrs
import msgspec

from sixgun.agents.built_ins import HUMAN
from sixgun.arena.logfile import DEFAULT_FOLDER
from sixgun.arena.matches.seating import people_in
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import answers_in
from sixgun.engine.words import names_of
from sixgun.solo.trail.saves import SAVE_FILE, SAVES, Save

from .offers import Offers
from .store import Store

MOST_LISTED = 30  # Of each kind.


@attrs.frozen
class SavedGame:
    id: str
    title: str
    standing: str
    is_over: bool
    changed: float  # When it last was, in seconds since 1970.


@attrs.frozen
class _Summary:
    title: str
    standing: str
    is_over: bool
    seed: int
    answers: bytes  # An earlier log of the same game has the start of these.


def log_paths(offers: Offers) -> list[Path]:
    logs = [path for path in DEFAULT_FOLDER.glob("*.jsonl") if ".undone-" not in path.name]
    return list(dict.fromkeys([*offers.logs, *logs]))


def ride_folders() -> list[Path]:
    return [path.parent for path in SAVES.glob(f"*/ride-*/{SAVE_FILE}")]


def saved_games(offers: Offers, store: Store) -> list[SavedGame]:
    """The latest come first."""
    games = [*_fights(offers, store), *_rides(store)]
    return sorted(games, key=lambda game: -game.changed)


def _fights(offers: Offers, store: Store) -> Iterator[SavedGame]:
    """`play --from` carries a game on in a new log, so the log that it left is not listed."""
    listed: list[_Summary] = []
    for changed, path in _latest_first(log_paths(offers)):
        game = store.id_of(path)
        with suppress(InputError, OSError):  # It is empty or damaged, or has just been removed.
            if not ((arrangement := store.arrangement_of(game)) or _has_people(path)):
                continue
            summary = _summary_of(path, changed)
            if arrangement or not any(_carries_on(later, summary) for later in listed):
                listed.append(summary)
                title = summary.title
                if arrangement and arrangement.guests:
                    title += ", with friends"
                yield SavedGame(game, title, summary.standing, summary.is_over, changed)
        if len(listed) == MOST_LISTED:
            return


def _rides(store: Store) -> Iterator[SavedGame]:
    for changed, file in _latest_first([it / SAVE_FILE for it in ride_folders()])[:MOST_LISTED]:
        title, standing, is_over = file.parent.parent.name.title(), "this save is damaged", False
        with suppress(InputError):
            ride = Save(file.parent).peek().ride
            is_over = ride.phase == "over"
            standing = f"{ride.character}, {ride.ending if is_over else f'day {ride.day}'}"
        yield SavedGame(store.id_of(file.parent), title, standing, is_over, changed)


def _latest_first(paths: list[Path]) -> list[tuple[float, Path]]:
    dated = []
    for path in paths:
        with suppress(OSError):
            if path.is_file():
                dated.append((path.stat().st_mtime, path))
    return sorted(dated, reverse=True)


def _has_people(path: Path) -> bool:
    with path.open("rb") as file:
        return f':"{HUMAN}"'.encode() in file.readline()


@lru_cache(maxsize=2 * MOST_LISTED)
def _summary_of(path: Path, changed: float) -> _Summary:
    log = read_log(path)
    people = people_in(log.header)
    state = f"round {log.lines[-1].round}" if log.lines[-1].round else "at the start"
    if log.is_finished and log.ending:
        state = f"{log.ending.winner} won" if log.ending.winner else "nobody won"
    answers = b"".join(msgspec.json.encode(it.decided.choice) for it in answers_in(log.events))
    standing = f"{names_of(people, 2) if people else 'agents only'}, {state}"
    title = str(log.header.scenario.get("name", path.stem))
    return _Summary(title, standing, log.is_finished, log.header.seed, answers)


def _carries_on(later: _Summary, earlier: _Summary) -> bool:
    is_alike = (later.title, later.seed) == (earlier.title, earlier.seed)
    return is_alike and later.answers.startswith(earlier.answers)
