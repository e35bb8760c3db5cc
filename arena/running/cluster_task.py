"""A batch on its way to another machine, with its bots' files, and what happens to it there."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import attrs

from sixgun.agents.bot_files.in_place import InPlace
from sixgun.agents.bot_files.snapshot import (
    GIVE_IT_A_FOLDER,
    Snapshot,
    copying,
    temporary_root,
    under,
)
from sixgun.agents.child.agent import ChildAgent
from sixgun.agents.child.launching import check_confinement
from sixgun.agents.child.stderr import MAX_RELAYED_BYTES
from sixgun.engine import InputError
from sixgun.engine.errors import AgentError, SystemFailure
from sixgun.engine.model.ruleset import RULES_VERSION

from .attempts import play_here
from .batch import Batch, Played, Work
from .specs import Code

MAX_PACKED_BYTES = 100_000_000

_checked: set[Path] = set()  # On a worker: the snapshots whose bots have started there.


def versions() -> dict[str, str]:
    """What must be the same on every machine."""
    found = {name: version(name) for name in ("sixgun", "dask", "distributed")}
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return found | {"Python": python, "sixgun's rules": str(RULES_VERSION)}


@attrs.frozen
class PackedSnapshot:
    snapshot: Snapshot
    files: Mapping[Path, tuple[bytes, int]]  # Each one's content and mode.
    starts_locally: bool

    @classmethod
    def of(cls, snapshot: Snapshot, is_entrant: bool) -> "PackedSnapshot":
        copies = {file: snapshot.copy_of(file) for file in snapshot.own.files}
        size = sum(copy.stat().st_size for copy in copies.values())
        if size > MAX_PACKED_BYTES or snapshot.own.too_big:
            reference = snapshot.source.reference
            raise InputError(f"{reference}: its files are over the limit of 100 MB for a cluster")
        files = {file: (copy.read_bytes(), copy.stat().st_mode) for file, copy in copies.items()}
        without_a_cluster = snapshot if is_entrant else InPlace.now(snapshot.source)
        return cls(snapshot, files, _try_to_start(without_a_cluster) is None)

    @contextmanager
    def unpacked(self) -> Iterator[Snapshot]:
        with temporary_root() as root:
            with copying():
                under(root, self.snapshot.source.cwd).mkdir(parents=True)
                for file, (content, mode) in self.files.items():
                    copy = under(root, file)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(content)
                    copy.chmod(mode)
            here = attrs.evolve(self.snapshot, root=root, is_remote=True)
            if self.snapshot.root not in _checked:
                self._check(here)
                _checked.add(self.snapshot.root)
            yield here

    def _check(self, here: Snapshot) -> None:
        """A fault that would be the cluster's doing stops the run."""
        if here.confined:
            check_confinement("a worker of the cluster")
        if self.starts_locally and (error := _try_to_start(here)):
            advice = f"\n{GIVE_IT_A_FOLDER}" if here.needs_a_folder([error.detail]) else ""
            raise SystemFailure(
                f"{here.source.reference} starts on this machine, but not on the cluster; a "
                f"library or one of its files may be missing there: {error.detail}{advice}"
            )


def _try_to_start(bot: InPlace | Snapshot) -> AgentError | None:
    with closing(ChildAgent("trial", lambda: bot, on_stderr=len)) as agent:
        return agent.start()


class Task:
    """A plain class, so that dask does not look inside it for tasks of its own."""

    def __init__(self, work: Work[Any], batch: Batch, bots: Mapping[Code, PackedSnapshot]) -> None:
        self._work, self._batch, self._bots, self._versions = work, batch, bots, versions()

    def run(self) -> tuple[Played[Any], bytes]:
        """What was played, and what the bots printed."""
        for name, theirs in versions().items():
            if theirs != (ours := self._versions[name]):
                raise SystemFailure(f"a worker has {name} {theirs}, and this machine has {ours}")
        printed = bytearray()

        def keep(more: bytes) -> None:
            if len(printed) <= MAX_RELAYED_BYTES:
                printed.extend(more)

        with ExitStack() as stack:
            here = {code: stack.enter_context(bot.unpacked()) for code, bot in self._bots.items()}
            played = play_here(self._work, attrs.evolve(self._batch, snapshots=here), keep)
        return played, bytes(printed)
