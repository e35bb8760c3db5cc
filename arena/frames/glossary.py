"""The rules that a page shows when one of the game's words is picked."""

import attrs

from sixgun.agents.presentation.rulebook import JARGON, topics
from sixgun.engine.model.ruleset import Rules


@attrs.frozen
class Topic:
    name: str
    paragraphs: list[str]
    words: tuple[str, ...]  # Those that it explains.


def glossary_of(rules: Rules) -> list[Topic]:
    texts = topics(rules)
    return [Topic(name, text.split("\n"), JARGON.get(name, ())) for name, text in texts.items()]
