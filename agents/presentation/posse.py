"""Who sits in each seat: the player, a standing order of his, or the combatant's own agent."""

from sixgun.engine import InputError, Scenario
from sixgun.engine.agent import Agent, Lineup
from sixgun.engine.events import EncounterStarted

from ..catalogue import load_agent, load_scenario_agent
from .standing_orders import ORDERED, order_from_text


class Posse:
    def __init__(self, scenario: Scenario, lineup: Lineup, person: Agent) -> None:
        self._scenario, self._cast, self.person = scenario, lineup, person
        self.lineup = dict(lineup)
        self._first_people = [name for name, agent in lineup.items() if agent.is_person]

    @property
    def people(self) -> list[str]:
        """The seats that are played by hand: first, those that were from the start."""
        seats = dict.fromkeys([*self._first_people, *self.lineup])
        return [name for name in seats if self.lineup[name].is_person]

    @property
    def orders(self) -> dict[str, str]:
        return orders_in(self.lineup)

    def play(self, name: str) -> None:
        self.lineup[name] = self.person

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
                agent = self.person
        self.lineup[name] = load_agent("gunslinger") if agent.is_person else agent

    def restore(self, header: EncounterStarted) -> None:
        """Seat the player's allies as they were when this log was left."""
        sheets = self._scenario.combatants
        sides = {each.side for each in sheets if each.name in self._first_people}
        for name in (each.name for each in sheets if each.side in sides):
            agent = header.agents.get(name, "")
            if agent == self.person.name:
                self.play(name)
            elif _is_an_order(agent) and agent in header.tactics:
                label = agent.removeprefix(ORDERED)
                self.give(name, order_from_text(label, header.tactics[agent]))


def orders_in(lineup: Lineup) -> dict[str, str]:
    """The label of each standing order, by the seat that is under it."""
    names = {seat: agent.name for seat, agent in lineup.items()}
    return {seat: it.removeprefix(ORDERED) for seat, it in names.items() if _is_an_order(it)}


def _is_an_order(agent: str) -> bool:
    return agent.startswith(ORDERED)
