"""All that makes a tournament the one it is, and the fights that follow from that."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from math import comb

import attrs
import msgspec

from sixgun.engine import Scenario
from sixgun.engine.records import replace
from sixgun.engine.words import printable

from ..running.specs import Seating
from ..statistics.matchmaking import meetings_a_round
from .editions import CURRENT, EARLIER, Edition
from .fingerprints import Snapshots, Version, code_digest

SEED_BITS = 53  # As many as any JSON reader keeps.
ROUND_ROBIN, BY_RATING = PAIRINGS = ("round-robin", "rating")
EARLY_CUTS = (10, 20)  # A batch ends at these too, since a small -n is often raised later.
_SHORTEST_BATCH, _LONGEST_BATCH = 50, 200


class ScenarioDigest(msgspec.Struct, frozen=True):
    name: str
    digest: str  # Of the scenario, and of any agents in it that aren't entrants.

    @classmethod
    def of(
        cls, scenario: Scenario, others: Seating, snapshots: Snapshots, edition: Edition
    ) -> "ScenarioDigest":
        seated = {
            name: [printable(spec.reference), code_digest(spec, snapshots)]
            for name, spec in others.items()
        }
        whole = msgspec.json.encode([edition.document_of(scenario), seated], order="sorted")
        return cls(scenario.name, hashlib.sha256(whole).hexdigest())


class TournamentSettings(msgspec.Struct, frozen=True):
    """The entrants, the unpaired, the pairs and the flags are the latest run's. The rest stay."""

    seed: int
    entrants: dict[str, str]  # Each one's agent, in order of name.
    scenarios: list[ScenarioDigest]
    pairs: int
    deadline: float | None
    max_faults: int | None
    rules_version: int
    added_rules: str | None = None  # Their digest, which 0.1.0 did not store.
    # Format 1 had none of these.
    pairing: str = ROUND_ROBIN
    early_cuts: tuple[int, ...] = ()
    flags: list[str] | None = None  # Those that change the fights, as the pages show them.
    unpaired: tuple[str, ...] = ()  # Entrants who can't be loaded, and so meet nobody.

    @property
    def edition(self) -> Edition:
        """A later sixgun's is not known here, and `differences` refuses it."""
        return EARLIER.get(self.rules_version, CURRENT)

    @property
    def paired(self) -> list[str]:
        return [name for name in self.entrants if name not in self.unpaired]

    @property
    def fights(self) -> int:
        return fights_in(self.pairing, len(self.paired), self.pairs, len(self.scenarios))

    def differences(self, other: "TournamentSettings", any_seed: bool) -> list[str]:
        """In words, whatever keeps this one from growing into the other."""
        names = ", ".join(digest.name for digest in self.scenarios)
        flags = f", with {' '.join(self.flags)}" if self.flags else ""
        checks = [
            (
                Counter(self.scenarios) != Counter(other.scenarios),
                f"its scenarios or their settings differ ({names}{flags})",
            ),
            (self.pairing != other.pairing, f"it has --pairing {self.pairing}"),
            (self.seed != other.seed and not any_seed, "it has another --seed"),
            (self.deadline != other.deadline, f"it has --deadline {self.deadline or 0:g}"),
            (self.max_faults != other.max_faults, f"it has --max-faults {self.max_faults}"),
            (self.rules_version != other.rules_version, "it was played under other sixgun rules"),
            (self.added_rules not in (None, other.added_rules), "its added rules differ"),
        ]
        return [words for differs, words in checks if differs]

    def grown_into(self, other: "TournamentSettings") -> "TournamentSettings":
        return replace(self, entrants=other.entrants, pairs=other.pairs, flags=other.flags)

    def with_unloaded(self, names: Iterable[str]) -> "TournamentSettings":
        return replace(self, unpaired=tuple(names))

    def planned_batches(self, pairs: range) -> Iterator["PlannedBatch"]:
        """A pairing's fights, in order. With more pairs, the last batch grows and others follow."""
        for scenario in range(len(self.scenarios)):
            start = pairs.start
            while start < pairs.stop:
                stop = min(self._cut_after(start), pairs.stop)
                for leg in (0, 1):
                    yield PlannedBatch(scenario, range(start, stop), leg)
                start = stop

    def _cut_after(self, pair: int) -> int:
        cut = _SHORTEST_BATCH
        while cut <= pair and cut < _LONGEST_BATCH:
            cut *= 2
        if cut <= pair:
            cut = (pair // _LONGEST_BATCH + 1) * _LONGEST_BATCH
        return min([cut, *(each for each in self.early_cuts if each > pair)])

    def seeds(self, a: Version, b: Version, scenario: int, pairs: Iterable[int]) -> list[int]:
        """Hashed, so that no fight's seed tells of the tournament's or of another pair's."""
        salts = [a.salt, b.salt] if a.salt or b.salt else []
        prefix = msgspec.json.encode([self.seed, a.name, b.name, scenario, *salts])
        digests = (hashlib.sha256(b"%b%d" % (prefix, pair)).digest() for pair in pairs)
        return [int.from_bytes(digest) >> (256 - SEED_BITS) for digest in digests]


def fights_in(pairing: str, entrants: int, pairs: int, scenarios: int) -> int:
    meetings = comb(entrants, 2) if pairing == ROUND_ROBIN else meetings_a_round(entrants)
    return meetings * pairs * scenarios * 2


@attrs.frozen
class PlannedBatch:
    """Some of a pairing's fights, from one side, for which both entrants are started afresh."""

    scenario: int
    pairs: range
    leg: int  # 0: the entrant who is first by name has the scenario's first side. 1: the return.
