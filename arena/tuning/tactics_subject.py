"""Tuning a tactics file: what is pinned, which drafts are allowed, and how one is played."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from copy import deepcopy
from pathlib import Path
from random import Random

import tomlkit

from sixgun.agents.tactics import TacticsAgent, load_tactics, tactics_from_text
from sixgun.agents.tactics.file_tests import run_file_test
from sixgun.agents.tactics.lint import dead_rules
from sixgun.agents.tactics.model import FileTest, Rule
from sixgun.engine import InputError, StrictFault
from sixgun.engine.file_errors import file_errors
from sixgun.engine.loading.files import parse_toml
from sixgun.engine.words import find, unknown

from ..running.specs import AgentSpec
from .climbing import Climb
from .drafts import Draft, differences, first_draft, holder_of, spelling, written_rules
from .edits import KEEP_SCRAMBLE, Edit, edits_of
from .relocating import relocated
from .rewriting import rewritten
from .subject import Tell, Variant
from .trials import Trials


class TacticsSubject:
    def __init__(self, name: str, path: Path, out: Path, pins: Sequence[str]) -> None:
        self.name, self.path, self._out = name, path, out
        # Rules that fire are counted by their agent's name, and the opponent may be the same file.
        self._seated_as = f"{name} (being tuned)"
        with closing(load_tactics(name, path)) as agent, file_errors(path):
            self._content = path.read_bytes()
            self._tactics = agent.chain[0]
            self._tests = [test for test in self._tactics.trials if self._passes(agent, test)]
        text = self._content.decode("utf-8-sig")
        self._embedded = agent.tactics.removeprefix(text)  # The fallback files, as they are now.
        self._document = parse_toml(text, name)
        self._first = first_draft(self._document, self._tactics)
        self.fallback: str | None = self._tactics.fallback
        self._dead = len(list(dead_rules(self._tactics)))
        self._pinned = self._read_pins(pins)
        self._specs: dict[Draft, AgentSpec] = {}
        if not any(self.edits(self._first)):
            raise InputError(f"{name}: everything in it is pinned, so there is nothing to tune")
        files = tuple(Path(tactics.source) for tactics in agent.chain)
        spec = AgentSpec(self._seated_as, agent.tactics, tactics_files=files)
        self.original = Variant(spec, [], relocated(self._content, path.parent, out.parent))

    def _read_pins(self, pins: Sequence[str]) -> set[Rule | str]:
        rules = self._tactics.every_rule
        named: dict[str, Sequence[Rule | str]] = {KEEP_SCRAMBLE: [KEEP_SCRAMBLE]}
        named |= dict(self._tactics.rules.items())
        named |= {rule.name: [rule] for rule in rules if rule.is_counted}
        pinned: set[Rule | str] = {rule for rule in rules if rule.is_pinned}
        for pin in pins:
            if not (name := find(pin, named)):
                raise InputError(f"{self.name}: can't pin: {unknown('rule', pin, named)}")
            pinned.update(named[name])
        return pinned

    def search(self, trials: Trials, rng: Random, tell: Tell) -> Variant:
        if failing := [it.name or it.place for it in self._tactics.trials if it not in self._tests]:
            tell(f"tests that fail already, and so hold nothing in place: {', '.join(failing)}")
        best = Climb(self._first, self, trials, rng).run(tell)
        changes = list(differences(self._first, best))
        if not changes:
            return self.original
        content = rewritten(self._content, self._first, best)
        # What is measured from here on is the very text that is saved.
        spec = AgentSpec(self._seated_as, content.decode("utf-8-sig") + self._embedded)
        return Variant(spec, changes, relocated(content, self.path.parent, self._out.parent))

    def edits(self, draft: Draft) -> Iterator[tuple[Edit, Draft]]:
        self._specs.clear()  # Those of the last draft's edits.
        return edits_of(draft, self._pinned)

    def spec(self, draft: Draft) -> AgentSpec:
        if draft not in self._specs:
            self._specs[draft] = AgentSpec(self._seated_as, self._bare_text(draft))
        return self._specs[draft]

    def allows(self, draft: Draft) -> bool:
        """It must pass the tests that the file passed, and leave no more rules that can't fire."""
        with closing(tactics_from_text(self.name, self._bare_text(draft))) as agent:
            if len(list(dead_rules(agent.chain[0]))) > self._dead:
                return False
            return all(self._passes(agent, test) for test in self._tests)

    def _passes(self, agent: TacticsAgent, test: FileTest) -> bool:
        with suppress(InputError, StrictFault):  # It may expect a rule that has been dropped.
            return not run_file_test(agent, test, self.path.parent).failures
        return False

    def _bare_text(self, draft: Draft) -> str:
        """Without comments or tests, it is much quicker to make and to load."""
        document = deepcopy(self._document)
        document.pop(spelling(document, "test"), None)
        document[spelling(document, KEEP_SCRAMBLE)] = draft.keep_scramble
        for kind in draft.kinds:
            tables, holder = written_rules(document, kind), holder_of(document, kind)
            for own in draft.kept(kind):
                for key, value in self._first.edits_to(own).items():
                    tables[own.index][spelling(tables[own.index], key)] = value
            holder[spelling(holder, kind)] = [tables[own.index] for own in draft.kept(kind)]
        return tomlkit.dumps(document) + self._embedded
