"""Running the server on Hypercorn's trio worker, until it is told to stop."""

import gc
import signal
import socket
import sys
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
from .threads import ADVICE_THREADS

# The loop waits this long for a forecast's thread after each system call. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0005


def run_server(listener: socket.socket, store: Store, offers: Offers, addresses: Addresses) -> None:
    config = Config()
    config.bind = [f"fd://{listener.detach()}"]
    config.websocket_max_message_size = MOST_MESSAGE_BYTES
    config.include_server_header = False
    config.loglevel = "WARNING"
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    trio.run(_serve, config, store, offers, addresses)


async def _serve(config: Config, store: Store, offers: Offers, addresses: Addresses) -> None:
    trio.to_thread.current_default_thread_limiter().total_tokens = ADVICE_THREADS
    endings = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]
    heeded = [it for it in endings if signal.getsignal(it) != signal.SIG_IGN]
    with trio.open_signal_receiver(*heeded) as signals:
        async with trio.open_nursery() as nursery:
            app: Any = App(nursery, store, offers, addresses).guarded()
            nursery.start_soon(partial(serve, app, config, mode="asgi"))
            await anext(signals)
            nursery.cancel_scope.cancel()
