"""Every request passes here first. It must come from our own pages, and carry a link's secret."""

from contextlib import suppress

import attrs
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from sixgun.engine import InputError

from .addresses import Addresses
from .store import Role, Store

_FORBIDDEN = PlainTextResponse("This address needs a link from the host's sixgun.\n", 403)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@attrs.frozen
class Guard:
    """The secret is the first part of the path. Routes find its holder in `scope["role"]`."""

    app: ASGIApp
    store: Store
    addresses: Addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if role := self._role_of(scope):
            await self.app({**scope, "role": role}, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await _FORBIDDEN(scope, receive, send)

    def _role_of(self, scope: Scope) -> Role | None:
        headers = Headers(scope=scope)
        if self.addresses.accepts(headers.get("host", ""), headers.get("origin")):
            with suppress(InputError):  # The host is told of a damaged file when he opens its game.
                return self.store.role_of(scope["path"].removeprefix("/").partition("/")[0])
        return None
