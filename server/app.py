"""The server's addresses, all of which begin with a link's secret."""

from functools import partial
from pathlib import Path

import msgspec
import trio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from sixgun.arena.reports.web_files import WEB_FOLDER
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.words import storable

from .addresses import Addresses
from .connection import serve_socket
from .fight_room import FightRoom
from .guard import Guard
from .home import home_of
from .limits import MOST_FORM_BYTES
from .new_games import NewFight, NewRide, begin_fight, begin_ride
from .offers import Offers
from .ride_room import RideRoom
from .rooms import Room, Rooms
from .saved_games import log_paths, ride_folders
from .store import HOST, Role, Store
from .threads import in_a_thread

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_REPLAYS_POLICY = {"Content-Security-Policy": "frame-ancestors 'none'"}  # The page has its own.
_decode_form = msgspec.json.Decoder(NewFight | NewRide).decode


class App:
    def __init__(
        self, nursery: trio.Nursery, store: Store, offers: Offers, addresses: Addresses
    ) -> None:
        self._store, self._offers, self._addresses = store, offers, addresses
        self._rooms = Rooms(nursery, self._room_for)
        self._latest_log: Path | None = None  # Its page is about to open, and need not search.
        self._assets = {
            path.relative_to(WEB_FOLDER).as_posix(): path
            for path in WEB_FOLDER.rglob("*")
            if path.suffix in _MEDIA_TYPES
        }

    def guarded(self) -> ASGIApp:
        routes = [
            Route("/{secret}", self._with_a_slash),
            Route("/{secret}/", self._page),
            Route("/{secret}/web/{name:path}", self._asset),
            Route("/{secret}/home", self._home),
            Route("/{secret}/games", self._new_game, methods=["POST"]),
            Route("/{secret}/replay/{game}", self._replay),
            WebSocketRoute("/{secret}/socket", self._socket),
        ]
        app = Starlette(routes=routes, exception_handlers={InputError: _bad_input})
        return Guard(app, self._store, self._addresses)

    async def _with_a_slash(self, request: Request) -> Response:
        return RedirectResponse(f"{request.path_params['secret']}/")

    async def _page(self, request: Request) -> Response:
        page = (WEB_FOLDER / "table/index.html").read_text(encoding="utf-8")
        return HTMLResponse(page.replace("{role}", request.scope["role"].kind))

    async def _asset(self, request: Request) -> Response:
        if (path := self._assets.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    async def _home(self, request: Request) -> Response:
        _require_the_host(request)
        can_guests_come = self._addresses.can_guests_come
        return _json(
            await in_a_thread(partial(home_of, self._offers, self._store, can_guests_come))
        )

    async def _new_game(self, request: Request) -> Response:
        _require_the_host(request)
        try:
            form = _decode_form(await _body_of(request))
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise InputError(f"That is no game: {error}") from None
        if isinstance(form, NewFight):
            path = self._latest_log = begin_fight(form, self._offers, self._store)
        else:
            path = await in_a_thread(partial(begin_ride, form, self._offers))
        return _json({"game": self._store.id_of(path)})

    async def _replay(self, request: Request) -> Response:
        """It holds every secret, so it is only for the host, and only of a fight that is over."""
        from sixgun.arena.reports.replay import replay_page  # NumPy is slow to import.

        _require_the_host(request)
        path = self._log_of(request.path_params["game"])
        if path is None or not (log := read_log(path)).is_finished:
            raise HTTPException(404, "No fight that is over has this address.")
        page = await in_a_thread(partial(replay_page, log))
        return HTMLResponse(storable(page), headers=_REPLAYS_POLICY)

    async def _socket(self, socket: WebSocket) -> None:
        role: Role = socket.scope["role"]
        game = socket.query_params.get("game", "") if role == HOST else role.game
        await serve_socket(socket, self._rooms, game, role, self._addresses)

    def _room_for(self, game: str) -> Room:
        if log := self._log_of(game):
            return FightRoom(log, self._store, self._offers)
        for folder in ride_folders():
            if self._store.id_of(folder) == game:
                return RideRoom(folder, self._offers.terms)
        raise InputError("There is no such game here. Its file may have been moved.")

    def _log_of(self, game: str) -> Path | None:
        if self._latest_log and self._store.id_of(self._latest_log) == game:
            return self._latest_log
        return next((it for it in log_paths(self._offers) if self._store.id_of(it) == game), None)


def _require_the_host(request: Request) -> None:
    if request.scope["role"] != HOST:
        raise HTTPException(403, "This is only for the host.")


async def _body_of(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_FORM_BYTES:
            raise HTTPException(413, f"A form may have {MOST_FORM_BYTES:,} bytes.")
    return body


def _json(document: object) -> Response:
    return Response(msgspec.json.encode(document), media_type="application/json")


async def _bad_input(request: Request, error: Exception) -> Response:
    return PlainTextResponse(storable(str(error)), 400)
