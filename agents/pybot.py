"""An agent from a Python function, class or object."""

from inspect import isclass
from typing import Any

from sixgun.engine import InputError, Request
from sixgun.engine.agent import Agent, PolicyAgent, is_async
from sixgun.engine.player import Place, Player


class ClassAgent(Agent):
    """A class with a `decide` method, made once for each seat and fight."""

    def __init__(self, name: str, bot_class: type[Any]) -> None:
        super().__init__(name)
        self._class = bot_class

    def sit(self, place: Place) -> Player:
        bot = None

        # It is made at its first request, so that a failure there is a fault like any other.
        def decide(request: Request) -> Any:
            nonlocal bot
            if bot is None:
                bot = self._class()
            return bot.decide(request)

        async def decide_async(request: Request) -> Any:
            return await decide(request)

        return Player(decide_async, waits=True) if is_async(self._class.decide) else Player(decide)


def agent_from(bot: object, name: str | None = None) -> Agent:
    """An agent from a function, a class or an object with `decide`."""
    if isinstance(bot, Agent):
        return bot
    name = name or getattr(bot, "__name__", type(bot).__name__)
    decide = getattr(bot, "decide", None if isclass(bot) else bot)
    if not callable(decide):
        raise InputError(f"{name}: a bot is a function of the request, or has a `decide` method")
    return ClassAgent(name, bot) if isclass(bot) else PolicyAgent(name, decide)
