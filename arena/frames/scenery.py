"""Objectives, props and triggers, with the words that a board shows for each."""

import attrs

from sixgun.agents.presentation.scene_words import still_to_come, terms_of, trigger_line
from sixgun.engine import Objective, Prop, View
from sixgun.engine.rules.effects import prop_line


@attrs.frozen
class ShownObjective:
    objective: Objective
    words: str


@attrs.frozen
class ShownProp:
    name: str
    zone: str
    bearer: str
    is_portable: bool
    is_explosive: bool
    is_spent: bool
    clock: str  # Such as "1/3", if it needs several uses.
    words: str


@attrs.frozen
class ShownTrigger:
    """Something that is still to come. One that waits for a round has its number."""

    words: str
    round: int
    blast: str  # The zone that it will blast, if any.


def objectives_in(view: View) -> list[ShownObjective]:
    return [ShownObjective(each, terms_of(each)) for each in view.objectives]


def props_in(view: View) -> list[ShownProp]:
    return [_shown(prop) for prop in view.props if prop.zone or prop.bearer]


def triggers_in(view: View) -> list[ShownTrigger]:
    return [
        ShownTrigger(trigger_line(each), each.when.round, each.zone if each.blast else "")
        for each in still_to_come(view)
    ]


def _shown(prop: Prop) -> ShownProp:
    return ShownProp(
        prop.name,
        prop.zone,
        prop.bearer,
        is_portable=prop.portable,
        is_explosive=any(effects and effects.blast for effects in (prop.use, prop.shot)),
        is_spent=bool(prop.use) and not prop.uses,
        clock=f"{prop.progress}/{prop.uses_needed}" if prop.uses_needed > 1 and prop.uses else "",
        words=prop_line(prop),
    )
