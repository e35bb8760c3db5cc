"""The snapshots of a run's bots, none of which holds anything of another's or of the results."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sixgun.agents.bot_files.own_files import own_folders
from sixgun.agents.bot_files.snapshot import Snapshot, take_snapshot

from .specs import Code


@contextmanager
def take_snapshots(
    bots: Collection[Code], private: Collection[Path] | None = None
) -> Iterator[dict[Code, Snapshot]]:
    """Given `private` paths, the bots are rivals, and their files are private too.

    A bot with a `home` must lie inside one of those paths.
    """
    owned: dict[Code, set[Path]] = {bot: set() for bot in bots}
    everything: set[Path] = set()
    if private is not None:
        unhoused = [bot for bot in bots if bot.source.home is None]
        entries = {*private, *(entry for bot in unhoused for entry in bot.source.entries)}
        for bot in unhoused:
            owned[bot] = {*bot.source.entries, *own_folders(bot.source, entries)}
        everything = entries.union(*owned.values())
        for bot in bots:
            owned[bot].update(bot.source.home or (), bot.source.entries)
    with ExitStack() as stack:
        yield {
            bot: stack.enter_context(take_snapshot(bot.source, everything - own, bot.confined))
            for bot, own in owned.items()
        }
