"""Who or what sits in each seat on a player's side: he, a standing order, or the ally's own agent.

An order is a tactics file, and takes the seat as any agent would. So the log's first line holds
it, and a fight that is carried on gets it back.
"""

import json
from collections.abc import Mapping
from pathlib import Path

from sixgun.engine import InputError, Scenario
from sixgun.engine.agent import Agent, Lineup
from sixgun.engine.events import EncounterStarted
from sixgun.engine.loading.files import bundled, read_text
from sixgun.engine.words import find

from ..catalogue import load_agent, load_scenario_agent

ORDERED = "ordered to "  # How the name of an order's agent begins.


class Posse:
    def __init__(self, scenario: Scenario, lineup: Lineup, person: Agent) -> None:
        self._scenario, self._cast, self._person = scenario, lineup, person
        self.lineup = {name: person if it.is_person else it for name, it in lineup.items()}
        self._first_people = [name for name, agent in lineup.items() if agent.is_person]

    @property
    def people(self) -> list[str]:
        """The seats that are played by hand: first, those that were from the start."""
        seats = dict.fromkeys([*self._first_people, *self.lineup])
        return [name for name in seats if self.lineup[name].is_person]

    @property
    def orders(self) -> dict[str, str]:
        names = {seat: agent.name for seat, agent in self.lineup.items()}
        return {seat: it.removeprefix(ORDERED) for seat, it in names.items() if _is_an_order(it)}

    def play(self, name: str) -> None:
        self.lineup[name] = self._person

    def give(self, name: str, order: Agent) -> None:
        """A log holds one text for each name, so this replaces any older order of the same."""
        for seat, agent in self.lineup.items():
            if seat == name or agent.name == order.name:
                self.lineup[seat] = order

    def release(self, name: str) -> None:
        """Leave him to his own judgment: the agent that he began with, or else the scenario's."""
        agent = self._cast[name]
        if agent.is_person or _is_an_order(agent.name):
            (sheet,) = [each for each in self._scenario.combatants if each.name == name]
            try:
                agent = load_scenario_agent(sheet.agent, self._scenario.folder)
            except InputError:  # A log's scenario has lost the files that were beside it.
                agent = self._person
        self.lineup[name] = load_agent("gunslinger") if agent.is_person else agent

    def restore(self, header: EncounterStarted) -> None:
        """Seat the player's allies as they were when this log was left."""
        sheets = self._scenario.combatants
        sides = {each.side for each in sheets if each.name in self._first_people}
        for name in (each.name for each in sheets if each.side in sides):
            agent = header.agents.get(name, "")
            if agent == self._person.name:
                self.play(name)
            elif _is_an_order(agent) and agent in header.tactics:
                self.give(name, _order(agent.removeprefix(ORDERED), header.tactics[agent]))


def standing_order(file: str, label: str, names: Mapping[str, str]) -> Agent:
    """A bundled order. `names` has this fight's words for those that its file stands in for."""
    text = read_text(bundled("orders")[file])
    for stand_in, words in names.items():
        text = text.replace(json.dumps(stand_in), json.dumps(words, ensure_ascii=False))
    return _order(label, text)


def order_from_file(reference: str) -> Agent | None:
    """A personality or a tactics file, as an order. Raises `InputError` if the file is bad."""
    if not (find(reference, bundled("tactics")) or reference.lower().endswith(".toml")):
        return None
    text = load_scenario_agent(reference, Path()).tactics
    return _order(f"play as {Path(reference).stem}", text) if text else None


def _order(label: str, text: str) -> Agent:
    from ..tactics import tactics_from_text  # Most fights have none.

    return tactics_from_text(ORDERED + label, text)


def _is_an_order(agent: str) -> bool:
    return agent.startswith(ORDERED)
