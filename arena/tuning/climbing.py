"""A hill-climb over a tactics file's edits, for when every measurement is noisy.

Each edit is played beside the current draft on shared seeds, and more seeds go to those that may
yet be best. One that looks good is kept only if it wins again on seeds that didn't choose it.

Leaving every turn to the fallback is often the largest single gain, and leads no further. So an
edit that does so waits until the rules have had their chance to be mended.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf, sqrt
from random import Random
from typing import Protocol

import attrs

from ..running.specs import AgentSpec
from .drafts import Draft, differences
from .edits import Edit
from .subject import Tell
from .trials import SEARCH_SHARE, Showing, Trials

_AT_ONCE = 16  # Edits that share one playing of the current draft.
_FEWEST_SEEDS, _MOST_SEEDS = 12, 600
_SURVEY_SHARE = 0.25  # Of the budget: until it is spent, untried edits come before any is kept.
_MENDING_SHARE = 0.55  # Of the budget: until it is spent, the file is not left to its fallback.
_TYPICAL_GAIN = 0.05  # The spread of the prior, which is centred on no gain.
_HOPE, _PROMISE, _PROOF = 1.5, 2.0, 1.65  # In standard errors.
_NEGLIGIBLE = 0.003
_CARRIED_OVER = 0.6  # The weight of what was learned of an edit before the draft last changed.


class Drafts(Protocol):
    def edits(self, draft: Draft) -> Iterator[tuple[Edit, Draft]]: ...
    def spec(self, draft: Draft) -> AgentSpec: ...
    def allows(self, draft: Draft) -> bool: ...


@attrs.define
class Evidence:
    """The gains of a change, seed by seed, over the variant that lacks it."""

    seeds: float = 0
    total: float = 0
    squares: float = 0

    def add(self, gains: Sequence[float]) -> None:
        self.seeds += len(gains)
        self.total += sum(gains)
        self.squares += sum(gain * gain for gain in gains)

    def discounted(self) -> "Evidence":
        return Evidence(*(_CARRIED_OVER * each for each in attrs.astuple(self)))

    @property
    def _variance(self) -> float:
        # One made-up difference, so that a few seeds without any don't pass for certainty.
        return (self.squares + 0.25) / (self.seeds + 1)

    def at_best(self) -> float:
        """The gain that may be hoped for, given that most are small."""
        precision = self.seeds / self._variance + _TYPICAL_GAIN**-2
        return self.total / self._variance / precision + _HOPE / sqrt(precision)

    def at_least(self, errors: float) -> float:
        """The mean gain, less so many standard errors."""
        if not self.seeds:
            return -inf
        return self.total / self.seeds - errors * sqrt(self._variance / self.seeds)


class Climb:
    def __init__(self, start: Draft, drafts: Drafts, trials: Trials, rng: Random) -> None:
        self._drafts, self._trials, self._rng = drafts, trials, rng
        self._evidence = defaultdict[Edit, Evidence](Evidence)
        self._start, self._at_start = start, Showing()
        self._waiting: set[Edit] = set()  # Those that were seen to leave it to its fallback.
        self._is_mending = True
        self._move_to(start)

    def run(self, tell: Tell) -> Draft:
        while self._open and self._seeds_left >= 2 * _FEWEST_SEEDS:
            if self._trials.budget.share_spent >= _MENDING_SHARE:
                self._is_mending = False
            if edit := self._most_promising():
                self._put_to_the_proof(edit, tell)
            elif hopeful := self._most_hopeful():
                self._explore(hopeful)
            elif self._is_mending:
                self._is_mending = False
            else:
                break
        return self._draft

    @property
    def _seeds_left(self) -> int:
        return self._trials.seeds_until(SEARCH_SHARE)

    def _move_to(self, draft: Draft) -> None:
        self._draft, self._spec = draft, self._drafts.spec(draft)
        edits = list(self._drafts.edits(draft))
        self._rng.shuffle(edits)
        self._open = dict(edits)

    def _must_wait(self, edit: Edit) -> bool:
        return self._is_mending and edit in self._waiting

    def _ready(self) -> list[Edit]:
        return [edit for edit in self._open if not self._must_wait(edit)]

    def _untried(self) -> list[Edit]:
        return [edit for edit in self._ready() if not self._evidence[edit].seeds]

    def _most_promising(self) -> Edit | None:
        if self._untried() and self._trials.budget.share_spent < _SURVEY_SHARE:
            return None
        promise = {edit: self._evidence[edit].at_least(_PROMISE) for edit in self._ready()}
        best = max(promise, key=promise.__getitem__, default=None)
        return best if best and promise[best] > 0 else None

    def _most_hopeful(self) -> list[Edit]:
        hopeful = [edit for edit in self._ready() if self._evidence[edit].at_best() > _NEGLIGIBLE]
        ranked = sorted(hopeful, key=lambda edit: -self._evidence[edit].at_best())
        is_surveying = self._trials.budget.share_spent < _SURVEY_SHARE
        return ((is_surveying and self._untried()) or ranked)[:_AT_ONCE]

    def _explore(self, edits: list[Edit]) -> None:
        """Play more of each: half as much again as the least tried has had."""
        left = self._seeds_left
        least = min(self._evidence[edit].seeds for edit in edits)
        first_helping = min(left // (6 * len(self._open)), 4 * _FEWEST_SEEDS)
        seeds = min(max(int(least / 2), first_helping, _FEWEST_SEEDS), _MOST_SEEDS, left // 2)
        # Only half of what is left, since an edit may make fights much longer than the pace so far.
        self._measure(edits[: max(left // 2 // seeds - 1, 1)], seeds)

    def _measure(self, edits: list[Edit], seeds: int) -> list[Evidence]:
        """Add to each one's evidence, and return just what is new."""
        specs = [self._drafts.spec(self._open[edit]) for edit in edits]
        current, *showings = self._trials.play([self._spec, *specs], seeds)
        if self._draft is self._start:
            self._at_start.add(current)
        found = [Evidence() for _ in edits]
        for edit, showing, new in zip(edits, showings, found, strict=True):
            gains = showing.gains_over(current)
            new.add(gains)
            self._evidence[edit].add(gains)
            if showing.is_left_to_fallback(self._at_start):
                self._waiting.add(edit)
        return found

    def _put_to_the_proof(self, edit: Edit, tell: Tell) -> None:
        draft = self._open[edit]
        if not self._drafts.allows(draft):
            del self._open[edit]
            return
        wanted = max(int(1.5 * self._evidence[edit].seeds), 5 * _FEWEST_SEEDS)
        (proof,) = self._measure([edit], min(wanted, 2 * _MOST_SEEDS, self._seeds_left // 2))
        if proof.at_least(_PROOF) <= 0 or self._must_wait(edit):
            return
        tell("; ".join(differences(self._draft, draft)))
        for other, evidence in list(self._evidence.items()):
            is_stale = (other.rule, other.part) == (edit.rule, edit.part)
            is_stale |= edit.part == "dropped" and other.rule is edit.rule
            self._evidence[other] = Evidence() if is_stale else evidence.discounted()
        self._move_to(draft)
