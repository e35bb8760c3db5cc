"""Running the server on Hypercorn's trio worker, until it is told to stop."""

import gc
import signal
import socket
from functools import partial
from typing import Any

import trio
from hypercorn.config import Config
from hypercorn.trio import serve

from .addresses import Addresses
from .app import App
from .limits import MOST_MESSAGE_BYTES
from .offers import Offers
from .store import Store
from .threads import put_the_loop_first

_GC_THRESHOLDS = (10_000, 10, 10)  # With Python's own, full collections often hold up answers.


def run_server(listener: socket.socket, store: Store, offers: Offers, addresses: Addresses) -> None:
    config = Config()
    config.bind = [f"fd://{listener.detach()}"]
    config.websocket_max_message_size = MOST_MESSAGE_BYTES
    config.include_server_header = False
    config.loglevel = "WARNING"
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    trio.run(_serve, config, store, offers, addresses)


async def _serve(config: Config, store: Store, offers: Offers, addresses: Addresses) -> None:
    put_the_loop_first()
    endings = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]
    heeded = [it for it in endings if signal.getsignal(it) != signal.SIG_IGN]
    with trio.open_signal_receiver(*heeded) as signals:
        async with trio.open_nursery() as nursery:
            app: Any = App(nursery, store, offers, addresses).guarded()
            nursery.start_soon(partial(serve, app, config, mode="asgi"))
            await anext(signals)
            nursery.cancel_scope.cancel()
