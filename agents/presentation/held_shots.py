"""What an enemy's held shot means for a choice that would cross it."""

from collections.abc import Sequence
from math import prod

from sixgun.engine import Option, View
from sixgun.engine.model.set_piece import Watch
from sixgun.engine.rules.actions import action_of
from sixgun.engine.words import as_chance, listed

from .names import last_name


def watches_crossed(view: View, option: Option) -> list[Watch]:
    """The enemy's watches on the zone that this option leaves or the one that it enters."""
    action = action_of(option)
    is_a_way = option.zone and (action.exposing or action.secret)
    if not is_a_way or (action.keeps_hidden and view.me.secrets and view.me.secrets.hiding):
        return []
    return [
        watch
        for watch in view.watches
        if view[watch.actor].side != view.me.side and watch.zone in (view.standpoint, option.zone)
    ]


def chance_to_be_hit(view: View, watches: Sequence[Watch]) -> float:
    return 1 - prod(1 - view.watch_odds(each, view.me).chance for each in watches)


def warning(view: View, option: Option, watches: Sequence[Watch]) -> tuple[str, str]:
    """The chance of being hit on the way, and who would fire, in words."""
    chance = as_chance(chance_to_be_hit(view, watches))
    who = listed(tuple(last_name(view, each.actor) for each in watches))
    if action_of(option).secret:
        return f"if seen, {chance} hit!", f"watched by {who}"
    if all(_acts_before_me(view, each.actor) for each in watches):
        return f"if watched, {chance} hit!", f"{who} may keep the watch up"
    return f"watched, {chance} hit!", f"by {who}"


def _acts_before_me(view: View, name: str) -> bool:
    """Whether his turn, which ends a watch unless he renews it, is yet to come before mine."""
    mine = next((moment for moment in view.order if view.me.name in moment), None)
    if mine is None:
        return False
    earlier = view.order[: view.order.index(mine)] if view.interrupts else ()
    return any(name in moment for moment in (*earlier, mine))
