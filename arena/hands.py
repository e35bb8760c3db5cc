"""Hired hands: agents in a form that can be sent to a worker, and loaded afresh there."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, chdir, closing, contextmanager
from pathlib import Path

import attrs

from sixgun.agents.catalogue import is_code, is_command, load_agent, load_scenario_agent
from sixgun.agents.lineup import Casting, assign
from sixgun.agents.pybot import agent_from
from sixgun.engine import InputError, Scenario
from sixgun.engine.agent import Agent
from sixgun.engine.words import find

from .belongings import is_installed, own_modules
from .luggage import Luggage


@attrs.frozen(eq=False)
class Hand:
    """One agent. Seats that hold the same `Hand` share one copy of it."""

    reference: str
    tactics: str | None = None  # Read once, so that editing the file can't change a run halfway.
    live: Agent | None = None  # Made by a caller in Python. It stays in the caller's process.
    hosted: bool = False  # Python code is run in a child process of its own.
    luggage: Luggage | None = None  # Its files, when it is to run on another machine.

    @property
    def is_code(self) -> bool:
        return self.live is None and self.tactics is None and is_code(self.reference)

    @property
    def shares_process(self) -> bool:
        """Whether it is somebody's code that would take the fight's process down with it."""
        return self.is_code and not self.hosted and not is_command(self.reference)

    @property
    def is_slow(self) -> bool:
        return self.is_code or bool(find(self.reference.partition(":")[0], ["search"]))

    @contextmanager
    def at_work(self, on_stderr: Callable[[bytes], None] | None = None) -> Iterator[Agent]:
        """The agent, remembering nothing of any earlier time."""
        with ExitStack() as stack:
            if self.live:
                yield self.live
            else:
                yield stack.enter_context(closing(self._load(stack, on_stderr)))

    def _load(self, stack: ExitStack, on_stderr: Callable[[bytes], None] | None) -> Agent:
        if self.tactics is not None:
            from sixgun.agents.tactics import tactics_from_text

            return tactics_from_text(self.reference, self.tactics)
        if self.shares_process:
            stack.enter_context(_imports_forgotten())
            stack.enter_context(chdir(Path.cwd()))  # It may move, and its path may be relative.
        if self.shares_process or not self.is_code:
            return load_agent(self.reference)

        from sixgun.agents.child import command_agent, hosted_agent

        reference, folder = self.reference, None
        if self.luggage:
            reference, folder = stack.enter_context(self.luggage.unpacked(reference))
        start = command_agent if is_command(reference) else hosted_agent
        agent = start(reference, cwd=folder, on_stderr=on_stderr)
        agent.name = self.reference
        return agent


Seating = Mapping[str, Hand]  # By combatant.


def hire(wanted: object, folder: Path | None = None) -> Hand:
    """Check an agent without running its code. `folder` is that of a scenario that names it."""
    if isinstance(wanted, Hand):
        return wanted
    if not isinstance(wanted, str | Path):
        agent = agent_from(wanted)
        _refuse_people(agent.is_person)
        return Hand(agent.name, live=agent)
    reference = str(wanted).strip()
    _refuse_people(bool(find(reference.partition(":")[0], ["human"])))
    if folder is None and is_code(reference) and not is_command(reference):
        own_modules(reference)  # Which refuses a file or a module that isn't there.
        return Hand(reference)
    agent = load_agent(reference) if folder is None else load_scenario_agent(reference, folder)
    agent.close()
    return Hand(agent.name, agent.tactics)


def _refuse_people(is_person: bool) -> None:
    if is_person:
        raise InputError(
            "`human` can sit only in play, run and trail; "
            "for many fights, seat a bot with --agent WHO=AGENT"
        )


def seat(scenario: Scenario, casting: Casting) -> Seating:
    """A hand for every seat: the casting's, or else the scenario's own."""
    chosen = assign(scenario, casting)
    hands: dict[tuple[object, Path | None], Hand] = {}
    seating = {}
    for sheet in scenario.combatants:
        wanted = chosen.get(sheet.name, sheet.agent)
        folder = None if sheet.name in chosen else scenario.folder
        key = (wanted if isinstance(wanted, str) else id(wanted), folder)
        if key not in hands:
            hands[key] = hire(wanted, folder)
        seating[sheet.name] = hands[key]
    return hosted(seating) if _imports_collide(seating) else seating


def changed(seating: Seating, change: Callable[[Hand], Hand]) -> Seating:
    """The seating with each piece of code in it changed."""
    new = {hand: change(hand) for hand in set(seating.values()) if hand.is_code}
    return {name: new.get(hand, hand) for name, hand in seating.items()}


def hosted(seating: Seating) -> Seating:
    return changed(seating, lambda hand: attrs.evolve(hand, hosted=True))


def _imports_collide(seating: Seating) -> bool:
    """Whether two bots have a `helpers.py` each, say, of which one process can hold only one."""
    bots = {hand.reference for hand in seating.values() if hand.shares_process}
    homes: dict[str, Path] = {}
    return any(
        homes.setdefault(module, path) != path
        for bot in bots
        for module, path in own_modules(bot).items()
    )


@contextmanager
def _imports_forgotten() -> Iterator[None]:
    """Drop a bot's own modules afterwards, and with them whatever it has kept."""
    modules, path = set(sys.modules), list(sys.path)
    try:
        yield
    finally:
        _forget(sys.modules.keys() - modules)
        sys.path[:] = path


def _forget(modules: set[str]) -> None:
    """But for libraries, which are slow to import, and compiled packages, which can't be twice."""
    kept = {"sixgun"}
    for name in modules:
        file = getattr(sys.modules[name], "__file__", None)
        if file and (not file.endswith(".py") or is_installed(file)):
            kept.add(name.partition(".")[0])
    for name in modules:
        if name.partition(".")[0] not in kept and hasattr(sys.modules[name], "__file__"):
            del sys.modules[name]
