"""Running a tactics file's `[[test]]` tables."""

from pathlib import Path

import attrs

from sixgun.engine import InputError, Scenario
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.words import find, unknown

from ..testing import NotReached, Reply, position
from ..testing.orders import Order, names_in, verbs
from ..testing.scenarios import open_test_scenario
from .model import Expectation, FileTest
from .player import TacticsAgent, tells_of_firing


@attrs.frozen
class TestOutcome:
    scenario: Scenario
    failures: list[str]


def run_file_test(agent: TacticsAgent, trial: FileTest, folder: Path) -> TestOutcome:
    """Seat the tactics for all who are expected to do something, and see whether they do."""
    scenario = open_test_scenario(trial.scenario, trial.settings, folder)
    seats = {each.who: agent for each in trial.expectations}
    failures = []
    for expectation in trial.expectations:
        expected = _Expected.read(agent, expectation, scenario)
        for sheet in scenario.select(expectation.who):
            try:
                reply = position(
                    scenario,
                    sheet.name,
                    kind=trial.request or expected.kinds,
                    round=trial.round,
                    after=trial.after,
                    agents=seats,
                    seed=trial.seed,
                ).ask(agent)
            except NotReached as error:
                failures.append(str(error))
                continue
            if not expected.is_met_by(reply):
                complaint = f"{sheet.name}: expected {expectation.what}, but he chose: {reply}"
                failures.append("\n".join([complaint, *dict.fromkeys(reply.notes)]))
    return TestOutcome(scenario, list(dict.fromkeys(failures)))


@attrs.frozen
class _Expected:
    """A rule that should fire, or an order that the answer should fit. Words may be both."""

    rule: str | None
    order: Order | None
    kinds: tuple[RequestKind, ...]

    @classmethod
    def read(cls, agent: TacticsAgent, expectation: Expectation, scenario: Scenario) -> "_Expected":
        what, rules = expectation.what, agent.chain[0].rules
        kinds = {rule.name: kind for kind in rules for rule in rules[kind] if rule.is_counted}
        order = Order.parse(what).within(scenario) if Order.kinds_for(what) else None
        mistake = order and order.mistake(names_in(scenario))
        if rule := find(what, kinds):
            return cls(rule, None if mistake else order, (kinds[rule],))
        if mistake:
            raise InputError(f"expect: {mistake}")
        if order is None:
            raise InputError(f"expect: {unknown('action or rule', what, [*kinds, *verbs()])}")
        return cls(None, order, ("turn",) if "turn" in order.kinds else order.kinds)

    def is_met_by(self, reply: Reply) -> bool:
        if self.rule and tells_of_firing(reply.notes, self.rule):
            return True
        return self.order is not None and reply.does(self.order.text)
