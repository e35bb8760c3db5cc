"""Where the site's pages are."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Self

import attrs

from ...tournament.standings import Tournament


@attrs.frozen
class Links:
    """From a page for which the site's folder is at `root`."""

    stems: Mapping[str, str]  # By entrant.
    root: str = ""

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls({each.agent: PurePosixPath(each.folder).name for each in tournament.standings})

    def under(self, root: str) -> Self:
        return attrs.evolve(self, root=root)

    def index(self) -> str:
        return f"{self.root}index.html"

    def entrant(self, name: str) -> str:
        return f"{self.root}entrants/{self.stems[name]}.html"

    def pairing(self, one: str, other: str) -> str:
        a, b = sorted((one, other))
        return f"{self.root}pairings/{self.stems[a]}--{self.stems[b]}.html"
