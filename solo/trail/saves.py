"""Saved rides. Each has a folder of its own, with `ride.json` and the logs of its fights.

A new ride takes a new folder and a new session takes a new log, so nothing is ever overwritten but
`ride.json`, by its own next step, all at once.
"""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import attrs
import msgspec

from sixgun.agents.presentation.standing_orders import ORDERED
from sixgun.arena.atomic_write import atomic_write
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.loading.files import locate
from sixgun.engine.log.lock import try_lock
from sixgun.engine.log.names import reserve
from sixgun.engine.log.reader import Log, read_log
from sixgun.engine.log.rerun import answers_in, scenario_of, verify
from sixgun.engine.model.ruleset import RULES_VERSION
from sixgun.engine.words import fold

from . import changes
from .bot_rides import own_agents
from .journey import Journey
from .loading import SUBFOLDER, parse_trail
from .ride import TALLIES, Ride
from .source_files import TRAIL_FILE, SourceFiles
from .steps import Gunfight

# Format 2 added `rules_version`, and 3 the ride's `changes`. Older readers would drop them.
SAVE_FORMAT = 3
SAVES = Path("saves")
SAVE_FILE = "ride.json"
MAX_SAVE_BYTES = 200_000_000


class _Versioned(msgspec.Struct):
    format: int


class SaveData(_Versioned):
    ride: Ride
    settings: dict[str, Any]
    source: str
    texts: dict[str, str]
    rules_version: Annotated[int, msgspec.Meta(ge=1)] = 1


@attrs.define
class Save:
    folder: Path
    _on_disk: bytes | None = None  # As this process last saw it.

    @property
    def file(self) -> Path:
        return self.folder / SAVE_FILE

    def read(self) -> Journey:
        saved = self.peek()
        if saved.rules_version > RULES_VERSION:
            raise InputError(
                f"{self.file}: this ride is under version {saved.rules_version} of the rules, and "
                f"this sixgun has version {RULES_VERSION}; upgrade sixgun to carry it on"
            )
        try:
            journey = _journey_from(saved)
        except InputError as error:
            raise self._damaged(str(error)) from None
        if journey.ride.changes is None:
            changes.note(journey.ride, changes.of_settings(saved.settings))
            for path in sorted(self.folder.glob("fight-*.jsonl")):
                with suppress(InputError):  # It is empty or damaged.
                    changes.note(journey.ride, _changes_in(read_log(path), journey))
        return journey

    def peek(self) -> SaveData:
        """What is stored, without the trouble of loading the trail."""
        self._on_disk = self._bytes() or b""
        try:
            found = msgspec.json.decode(self._on_disk, type=_Versioned).format
            if not 1 <= found <= SAVE_FORMAT:
                raise InputError(
                    f"{self.file}: this save is in format {found}, and this sixgun reads format "
                    f"{SAVE_FORMAT}; upgrade sixgun to open it"
                )
            return msgspec.json.decode(self._on_disk, type=SaveData)
        except (ValueError, RecursionError) as error:
            raise self._damaged(str(error)) from None

    def _damaged(self, cause: str) -> InputError:
        return InputError(
            f"{self.file}: this save is damaged: {cause}\n"
            "It has been left as it is. Put back a copy of it, or start another ride with --new."
        )

    def _bytes(self) -> bytes | None:
        with file_errors(self.file), suppress(FileNotFoundError), self.file.open("rb") as file:
            return file.read(MAX_SAVE_BYTES).removeprefix(BOM_UTF8)
        return None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other sixgun off this ride, whose fights two would play differently."""
        with ExitStack() as stack:
            with suppress(PermissionError):  # Windows can't open a folder.
                descriptor = os.open(self.folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                if not try_lock(descriptor):
                    raise InputError(
                        f"{self.folder}: another sixgun is on this ride; quit that one first, or "
                        "start another ride with --new"
                    )
            self._check_unchanged()
            yield

    def _check_unchanged(self) -> None:
        if self._bytes() != self._on_disk:
            raise InputError(
                f"{self.file}: another sixgun has moved this ride on; run the command again to "
                "join it there"
            )

    def write(self, journey: Journey) -> None:
        self._check_unchanged()
        trail, files = journey.trail, journey.trail.files
        saved = SaveData(
            SAVE_FORMAT,
            journey.ride,
            dict(trail.settings),
            files.source,
            files.texts,
            trail.rules_version,
        )
        data = msgspec.json.format(msgspec.json.encode(saved)) + b"\n"
        with _saving(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with atomic_write(self.file) as file:
                file.write(data.decode())
        self._on_disk = data

    def _logs(self, gunfight: Gunfight) -> dict[int, Path]:
        return _numbered(self.folder, f"fight-{gunfight.number}-", ".jsonl")

    def next_log(self, gunfight: Gunfight) -> Path:
        """An empty file for this session's log."""
        first = max(self._logs(gunfight), default=0) + 1
        with _saving(self.folder):
            return reserve(lambda n: self.folder / f"fight-{gunfight.number}-{n}.jsonl", first)

    def fight_so_far(self, gunfight: Gunfight) -> tuple[Log | None, list[str]]:
        """The log to carry this fight on from, if any, and why later ones were passed over."""
        best, complaints = None, []
        for path in reversed(self._logs(gunfight).values()):
            try:
                log = _log_of(gunfight, path)
            except InputError as error:
                complaints.append(str(error))
                continue
            if log is None:
                continue
            # A session starts by copying the last one's answers, and may be killed as it does.
            if best and not _is_start_of(best, log):
                break
            best = log
            if log.ending:
                break
        return best, complaints


def _log_of(gunfight: Gunfight, path: Path) -> Log | None:
    if not path.stat().st_size:
        return None
    log = read_log(path)
    if (log.header.seed, scenario_of(log)) != (gunfight.seed, gunfight.scenario):
        raise InputError(f"{path}: this is the log of some other fight")
    verify(log)
    return log


def _changes_in(log: Log, journey: Journey) -> list[str]:
    """Who sat where the trail would have seated another, unless by the player's order."""
    scenario = scenario_of(log)
    own = own_agents(journey, scenario) | {scenario.players[0].name: ""}
    agents = {
        seat: agent
        for seat, agent in log.header.agents.items()
        if fold(agent) != fold(own.get(seat, "")) and not agent.startswith(ORDERED)
    }
    return changes.of_seats(scenario, agents)


def _is_start_of(short: Log, long: Log) -> bool:
    answers, more = answers_in(short.events), answers_in(long.events)
    return not short.sealed and answers == more[: len(answers)]


def _saving(folder: Path) -> AbstractContextManager[None]:
    return file_errors(f"{folder}: can't save the ride", "--save FOLDER puts it somewhere else")


def _journey_from(saved: SaveData) -> Journey:
    if TRAIL_FILE not in saved.texts:
        raise InputError("its copy of the trail is missing")
    files, ride = SourceFiles(saved.source, saved.texts), saved.ride
    trail = parse_trail(files, saved.settings, saved.rules_version)
    fits = (
        ride.character in [each.name for each in trail.characters]
        and ride.difficulty in [each.name for each in trail.difficulties]
        and ride.tallies.keys() == TALLIES.keys()
    )
    journey = Journey.resume(trail, ride)
    if not (fits and journey.can_go_on()):
        raise InputError("the ride doesn't fit its trail")
    return journey


def _numbered(folder: Path, prefix: str, suffix: str = "") -> dict[int, Path]:
    """The entries called prefix, number, suffix, in order."""
    pattern = re.compile(rf"{re.escape(prefix)}([0-9]+){re.escape(suffix)}")
    try:
        found = [(pattern.fullmatch(path.name), path) for path in folder.iterdir()]
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return dict(sorted((int(match[1]), path) for match, path in found if match))


@attrs.frozen
class SaveFolders:
    """The rides down one trail, as `saves/mercy/ride-1` and so on. Bots' are kept apart."""

    reference: str
    folder: Path
    prefix: str

    @classmethod
    def of(cls, reference: str, by_bot: bool) -> "SaveFolders":
        stem = re.sub(r"\.toml$", "", Path(reference).name, flags=re.IGNORECASE)
        # Saved rides are found by this name, so its spelling is part of their format.
        name = re.sub(r"\W+", "", fold(stem)).replace("_", "-")[:40] or "trail"
        return cls(reference, SAVES / name, "bot-" if by_bot else "ride-")

    def saves(self) -> list[Save]:
        """Oldest first."""
        saves = [Save(folder) for folder in _numbered(self.folder, self.prefix).values()]
        return [save for save in saves if save.file.exists()]

    def daily(self, day: date) -> Save:
        return Save(self.folder / f"{self.prefix}daily-{day}")

    def finished(self) -> Iterator[tuple[Ride, Save]]:
        dailies = sorted(self.folder.glob(f"{self.prefix}daily-*/{SAVE_FILE}"))
        for save in [*self.saves(), *(Save(file.parent) for file in dailies)]:
            with suppress(InputError):  # It is reported if he tries to carry it on.
                saved = save.peek()
                if saved.ride.phase == "over" and self._is_ours(saved.source):
                    yield saved.ride, save

    def finished_rides(self) -> list[Ride]:
        return [ride for ride, _ in self.finished()]

    def under_way(self) -> Save | None:
        """The latest ride, unless it is over."""
        for save in reversed(self.saves()):
            saved = save.peek()
            if self._is_ours(saved.source):
                return None if saved.ride.phase == "over" else save
        return None

    def _is_ours(self, source: str) -> bool:
        """Two trails in two folders may share a name. One that is gone is taken to have moved."""
        try:
            ours, theirs = (locate(each, "trail", SUBFOLDER) for each in (self.reference, source))
            return ours.samefile(theirs)
        except (InputError, OSError, ValueError):
            return True

    def new_save(self) -> Save:
        first = max(_numbered(self.folder, self.prefix), default=0) + 1
        with _saving(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            return Save(reserve(lambda n: self.folder / f"{self.prefix}{n}", first, Path.mkdir))
