import sys
import threading
import webbrowser
from pathlib import Path

import click

from sixgun.agents.console import warn
from sixgun.engine.game import MAX_SEED
from sixgun.engine.terms import Terms
from sixgun.server.addresses import LOOPBACK, Addresses, addresses_of, checked_url, listen
from sixgun.server.offers import Offers
from sixgun.server.running import run_server
from sixgun.server.store import open_store

from ..flags import deadline_flag
from ..output import say


@click.command("serve")
@click.argument(
    "paths", metavar="[FILE]...", nargs=-1, type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port. By default it is the last one used in this folder, or else a free one.",
)
@click.option(
    "--host",
    default=LOOPBACK,
    metavar="H",
    help="The address to listen on. 0.0.0.0 lets in friends on your network.",
)
@click.option(
    "--public-url", metavar="URL", help="The address of your tunnel or proxy, for guests."
)
@click.option("--no-browser", is_flag=True, help="Print the link, and don't open it.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help="Offer this bot too; give it again for more.",
)
@click.option(
    "--seed",
    type=click.IntRange(-MAX_SEED, MAX_SEED),
    metavar="N",
    help="Fix the dice of every new game.",
)
@deadline_flag
def command(
    paths: tuple[Path, ...],
    port: int,
    host: str,
    public_url: str | None,
    no_browser: bool,
    bots: tuple[str, ...],
    seed: int | None,
    deadline: float | None,
) -> None:
    """Play in a browser, alone or with friends.

    It offers all that is bundled, and the scenarios, trails and tactics files in this folder. Each
    FILE is another such file, a folder of them, or a log. --deadline is only for bots here.
    """
    public = checked_url(public_url) if public_url is not None else None
    offers = Offers.of(paths, bots, seed, Terms(deadline=deadline))
    host = host.strip().strip("[]") or LOOPBACK
    with open_store() as store:
        listener, last_port = listen(host, port, store.last_port), store.last_port
        store.keep_port(listener.getsockname()[1])
        addresses = addresses_of(host, store.last_port, public)
        link = f"{addresses.for_the_host}/{store.secret}/"
        say(link)
        say(_who_can_come(addresses))
        sys.stdout.flush()
        if not port and last_port not in (0, store.last_port):
            warn(f"sixgun: port {last_port} is taken, so links that you gave out have changed")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        run_server(listener, store, offers, addresses)


def _who_can_come(addresses: Addresses) -> str:
    guests = "Only this machine can join; --host 0.0.0.0 lets in friends on your network."
    if addresses.can_guests_come:
        guests = f"Friends get links of their own, at {addresses.for_guests}."
    return f"That link is yours alone. {guests}\nEvery game is saved as it goes. Ctrl-C stops."
