"""What the server keeps on disk so that its links outlast it: its secret, its port, and its guests.

The fights and the rides themselves are ordinary logs and saves.
"""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import attrs
import msgspec

from sixgun.arena.atomic_write import atomic_write
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.log.lock import try_lock
from sixgun.solo.trail.saves import SAVES

FOLDER = SAVES / ".server"
FORMAT = 1
_SECRET_BYTES = 18
_GUESTS_SECRET = re.compile(r"([0-9a-f]{16})-[\w-]+")


class _Versioned(msgspec.Struct, kw_only=True):
    format: int = FORMAT


class _Settings(_Versioned):
    secret: Annotated[str, msgspec.Meta(min_length=2 * _SECRET_BYTES)]
    port: int = 0


class Guest(msgspec.Struct, frozen=True):
    secret: str
    seats: tuple[str, ...]


class Arrangement(_Versioned):
    """How the host has arranged a fight. A game that he plays alone has the defaults."""

    log: str = ""
    guests: tuple[Guest, ...] = ()
    spectators_secret: str = ""
    countdown: float | None = None
    have_all_come: bool = False  # At some time. The countdown waits until then.
    allows_hints: bool = True
    allows_undo: bool = True


@attrs.frozen
class Role:
    """What a link's secret makes its holder. Any but the host is held to one `game`."""

    kind: Literal["host", "guest", "spectator"]
    game: str = ""
    guest: int = 0  # His place among that game's guests.


HOST = Role("host")
Stored = TypeVar("Stored", bound=_Versioned)


class Store:
    def __init__(self) -> None:
        self._file = FOLDER / "server.json"
        self._settings = _read(self._file, _Settings) or _Settings(_new_secret())

    @property
    def secret(self) -> str:
        return self._settings.secret

    @property
    def last_port(self) -> int:
        return self._settings.port

    def keep_port(self, port: int) -> None:
        self._settings.port = port
        _write(self._file, self._settings)

    def id_of(self, path: Path) -> str:
        """A game's name in links. It is keyed, since a log's name would give away its seed."""
        key = blake2b(self.secret.encode()).digest()
        return blake2b(os.fsencode(path), key=key, digest_size=8).hexdigest()

    def secret_for(self, log: Path) -> str:
        """A fresh secret for a guest or the spectators of this game."""
        return f"{self.id_of(log)}-{_new_secret()}"

    def arrangement_of(self, game: str) -> Arrangement | None:
        return _read(FOLDER / f"game-{game}.json", Arrangement)

    def arrange(self, log: Path, arrangement: Arrangement | None) -> None:
        """Any links to an older game that had this log's name stop working."""
        path = FOLDER / f"game-{self.id_of(log)}.json"
        if arrangement:
            _write(path, arrangement)
        else:
            path.unlink(missing_ok=True)

    def role_of(self, secret: str) -> Role | None:
        if _is_the_same(secret, self.secret):
            return HOST
        shape = _GUESTS_SECRET.fullmatch(secret)
        if not (shape and (arrangement := self.arrangement_of(shape[1]))):
            return None
        for place, guest in enumerate(arrangement.guests):
            if _is_the_same(secret, guest.secret):
                return Role("guest", shape[1], place)
        is_a_spectator = _is_the_same(secret, arrangement.spectators_secret)
        return Role("spectator", shape[1]) if is_a_spectator else None


@contextmanager
def open_store() -> Iterator[Store]:
    """One server at a time has a folder's store, which only its owner can read."""
    with ExitStack() as stack:
        with file_errors(f"{FOLDER}: can't keep the server's links"):
            FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((FOLDER / "lock").open("ab"))
        store = Store()
        if not try_lock(lock.fileno()):
            raise InputError(
                f"another `sixgun serve` has this folder's games, on port {store.last_port}; "
                "use its link, or stop it first"
            )
        yield store


def _new_secret() -> str:
    return secrets.token_hex(_SECRET_BYTES)


def _is_the_same(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _read(path: Path, kind: type[Stored]) -> Stored | None:
    with file_errors(path), suppress(FileNotFoundError):
        content = path.read_bytes()
        try:
            if msgspec.json.decode(content, type=_Versioned).format > FORMAT:
                raise InputError(f"{path}: a later sixgun wrote this; upgrade sixgun to use it")
            return msgspec.json.decode(content, type=kind)
        except msgspec.DecodeError as error:
            raise InputError(
                f"{path}: this is damaged ({error}). Deleting it ends its links, and loses no game."
            ) from None
    return None


def _write(path: Path, stored: _Versioned) -> None:
    with file_errors(path), atomic_write(path) as file:
        file.buffer.write(msgspec.json.encode(stored))
