"""Running the server, with Hypercorn's HTTP and WebSockets, until it is told to stop."""

import gc
import signal
import socket
from contextlib import suppress
from functools import partial
from typing import Any

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState

from .addresses import Addresses
from .app import App
from .limits import MOST_MESSAGE_BYTES
from .offers import Offers
from .store import Store
from .threads import put_the_loop_first

_GC_THRESHOLDS = (10_000, 10, 10)  # With Python's own, full collections often hold up answers.


def run_server(listener: socket.socket, store: Store, offers: Offers, addresses: Addresses) -> None:
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    trio.run(_serve, listener, store, offers, addresses)


async def _serve(
    listener: socket.socket, store: Store, offers: Offers, addresses: Addresses
) -> None:
    put_the_loop_first()
    config = Config()
    config.websocket_max_message_size = MOST_MESSAGE_BYTES
    config.include_server_header = False
    config.loglevel = "WARNING"
    listeners = [trio.SocketListener(trio.socket.from_stdlib_socket(listener))]
    endings = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]
    heeded = [it for it in endings if signal.getsignal(it) != signal.SIG_IGN]
    with trio.open_signal_receiver(*heeded) as signals:
        async with trio.open_nursery() as nursery:
            app: Any = App(nursery, store, offers, addresses).guarded()
            handler = partial(_serve_connection, ASGIWrapper(app), config, WorkerContext(None))
            nursery.start_soon(trio.serve_listeners, handler, listeners)
            await anext(signals)
            nursery.cancel_scope.cancel()


async def _serve_connection(
    app: ASGIWrapper, config: Config, context: WorkerContext, stream: Any
) -> None:
    """Under Hypercorn's own `serve`, an error in one connection ends every other, and the server.

    It has such errors, as when both ends close at once. Those of our own routes it logs itself.
    """
    with suppress(Exception):
        await TCPServer(app, config, context, ConnectionState({}), stream).run()
