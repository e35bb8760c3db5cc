"""The search player."""

from sixgun.engine.agent import Agent, PolicyAgent

from ..tactician import tactician


def search_agent(name: str) -> Agent:
    return PolicyAgent(name, tactician)
