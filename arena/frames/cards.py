"""A card holds what never changes about a combatant."""

from collections.abc import Mapping

import attrs

from sixgun.agents.presentation.board import cast_in
from sixgun.agents.presentation.names import last_name
from sixgun.agents.presentation.pages import sheet_facts
from sixgun.engine import Portrait, View, replace
from sixgun.engine.model.weapons import Weapon

from .initials import initials_of


@attrs.frozen
class Card:
    name: str
    short_name: str
    initials: str
    weapon: Weapon | None  # His first, which he is drawn with.
    facts: tuple[tuple[str, str], ...]  # Each has a heading.


def cards_in(view: View, habits: Mapping[str, str]) -> list[Card]:
    """Names are shortened among those who are shown, so that none hints at one who isn't."""
    cast = cast_in(view)
    initials = initials_of([who.name for who in cast])
    return [_card(view, who, initials[who.name], habits.get(who.name)) for who in cast]


def _card(view: View, who: Portrait, initials: str, habit: str | None) -> Card:
    sheet = sheet_facts(view, replace(who, marks=()))
    facts = [(each.lead.removesuffix(":"), each.text) for each in sheet]
    if habit:
        facts.insert(0, ("Habit", habit))
    weapon = view.weapons[who.weapons[0]] if who.weapons else None
    return Card(who.name, last_name(view, who.name), initials, weapon, tuple(facts))
