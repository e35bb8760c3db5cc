"""All that makes a tournament the one it is, and the fights that follow from that."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs
import msgspec

from sixgun.engine import Scenario
from sixgun.engine.terms import Terms
from sixgun.engine.words import printable

from ..running.specs import Seating
from .editions import CURRENT, EARLIER, Edition
from .entrants import Entrant
from .fingerprints import Snapshots, added_rules_digest, code_digest

SEED_BITS = 53  # As many as any JSON reader keeps.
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
    seed: int
    entrants: dict[str, str]  # Each one's agent, in order of name.
    scenarios: list[ScenarioDigest]
    pairs: int
    deadline: float | None
    max_faults: int | None
    rules_version: int
    added_rules: str | None = None  # Their digest, which 0.1.0 did not store.

    @classmethod
    def of(
        cls,
        seed: int,
        entrants: Sequence[Entrant],
        digests: list[ScenarioDigest],
        pairs: int,
        terms: Terms,
        edition: Edition,
    ) -> "TournamentSettings":
        agents = {each.name: printable(each.spec.reference) for each in entrants}
        deadline = terms.deadline_for(is_person=False)
        version, added = edition.rules_version, added_rules_digest()
        return cls(seed, agents, digests, pairs, deadline, terms.max_faults, version, added)

    @property
    def edition(self) -> Edition:
        """A later sixgun's is not known here, and `differences` refuses it."""
        return EARLIER.get(self.rules_version, CURRENT)

    @property
    def fights(self) -> int:
        return self.pairs * len(self.scenarios) * len(self.entrants) * (len(self.entrants) - 1)

    def differences(self, other: "TournamentSettings", any_seed: bool) -> list[str]:
        """What this one has that the other hasn't, in words."""
        ours, theirs = self.entrants.items(), other.entrants.items()
        odd = ", ".join(sorted({name for name, _ in ours ^ theirs}))
        names = ", ".join(digest.name for digest in self.scenarios)
        checks = [
            (ours != theirs, f"its entrants differ ({odd})"),
            (
                Counter(self.scenarios) != Counter(other.scenarios),
                f"its scenarios or their settings differ ({names})",
            ),
            (self.pairs != other.pairs, f"it has -n {self.pairs}"),
            (self.seed != other.seed and not any_seed, "it has another --seed"),
            (self.deadline != other.deadline, f"it has --deadline {self.deadline or 0:g}"),
            (self.max_faults != other.max_faults, f"it has --max-faults {self.max_faults}"),
            (self.rules_version != other.rules_version, "it was played under other sixgun rules"),
            (self.added_rules not in (None, other.added_rules), "its added rules differ"),
        ]
        return [words for differs, words in checks if differs]

    def planned_batches(self) -> Iterator["PlannedBatch"]:
        """Every pairing's fights, in order."""
        for scenario in range(len(self.scenarios)):
            start = 0
            while start < self.pairs:
                size = min(max(start, _SHORTEST_BATCH), _LONGEST_BATCH)
                for leg in (0, 1):
                    yield PlannedBatch(scenario, range(start, min(start + size, self.pairs)), leg)
                start += size

    def seeds(self, a: str, b: str, plan: "PlannedBatch") -> list[int]:
        """Hashed, so that no fight's seed tells of the tournament's or of another pair's."""
        prefix = msgspec.json.encode([self.seed, a, b, plan.scenario])
        digests = (hashlib.sha256(b"%b%d" % (prefix, pair)).digest() for pair in plan.pairs)
        return [int.from_bytes(digest) >> (256 - SEED_BITS) for digest in digests]


@attrs.frozen
class PlannedBatch:
    """Some of a pairing's fights, from one side, for which both entrants are started afresh."""

    scenario: int
    pairs: range
    leg: int  # 0: the entrant who is first by name has the scenario's first side. 1: the return.
