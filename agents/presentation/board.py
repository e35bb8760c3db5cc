"""The board: who stands where, how he is, and what he is about to do."""

from collections.abc import Mapping, Sequence
from math import inf
from types import MappingProxyType
from typing import Literal

import attrs

from sixgun.engine import Objective, Option, Portrait, Prop, View, Watch, replace
from sixgun.engine.model.field import Zone
from sixgun.engine.model.sheet import Mark, Severity
from sixgun.engine.portrait import Status
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, HOSTILE, Action
from sixgun.engine.rules.deck import CARD_NAMES
from sixgun.engine.rules.mechanics import traits_of
from sixgun.engine.words import spaced

from .names import last_name, letter_of
from .scene_words import scene_lines

Orders = Mapping[str, str]  # The label of each ally's standing order.
NO_ORDERS: Orders = MappingProxyType({})
_NOBODY = "\0"  # No combatant can be called this.
_UNKNOWN = Action()  # A log may hold an action from outside the package.


@attrs.frozen
class Gauge:
    """Something that runs out: a track of boxes, a pool, or the rounds in a gun."""

    name: str
    left: int
    full: int
    marked: tuple[int, ...] | None = None  # Only a track has boxes, and they count from 1.


@attrs.frozen
class Deed:
    """Something that a combatant has declared or is holding, such as a shot or a watch."""

    action: Option
    verb: str  # As in "shoots".
    words: str  # As in "shoots YOU".
    is_after_me: bool
    manner: Literal["hostile", "move", "watch", "other"]
    zone: str  # The one that it leads to, watches or strikes, if any.
    is_extra: bool


@attrs.frozen(kw_only=True)
class Figure:
    """One combatant on the board."""

    name: str
    side: str
    relation: Literal["you", "ally", "enemy"] | None  # A spectator is nothing to anybody.
    letter: str
    zone: str | None  # None if he is not seen.
    status: Status
    is_standing: bool
    absence: str  # Why he takes no part, such as "taken out" or "comes in round 3".
    vigour: float  # It runs from 1 when he is unhurt down to 0.
    initiative: str  # The Scramble, total or card that set his place in this round.
    scramble: int | None  # What he has left to spend, under rules that have it.
    tracks: tuple[Gauge, ...]
    consequences: tuple[Severity, ...]
    ammo: tuple[Gauge, ...]
    fate_points: int
    jokers: int
    marks: tuple[Mark, ...]  # The aspects that the fight has left on him.
    deeds: tuple[Deed, ...]  # His action comes first.
    states: tuple[str, ...]  # Such as "full defence" or "bleeding".
    order: str  # His standing order, if he has one.


@attrs.frozen(kw_only=True)
class Board:
    """The fight as one seat sees it. `figures` are fastest first, with the fallen last."""

    round: int
    initiative_name: str  # "Scramble", "card" or "initiative".
    figures: tuple[Figure, ...]
    zones: tuple[Zone, ...]
    objectives: tuple[Objective, ...]
    props: tuple[Prop, ...]
    watches: tuple[Watch, ...]
    scene: tuple[str, ...]  # The last three in sentences, with what is still to come.


def board_of(view: View, orders: Orders = NO_ORDERS) -> Board:
    return Board(
        round=view.round,
        initiative_name=initiative_name(view),
        figures=tuple(figure_of(view, each, orders) for each in in_order(view)),
        zones=view.zones,
        objectives=view.objectives,
        props=view.props,
        watches=view.watches,
        scene=tuple(scene_lines(view)),
    )


def spectators_board(view: View) -> Board:
    """The board for somebody with no seat, from a view that holds only what every side knows."""
    return board_of(from_no_seat(view))


def from_no_seat(view: View) -> View:
    nobody = replace(view.me, name=_NOBODY, side="", zone=None)
    return replace(view, me=nobody, allies=(), enemies=view.everybody, turn=None)


def cast_in(view: View) -> list[Portrait]:
    """Those whom the viewer is shown. An enemy who is offstage is left out, unless all is known."""
    enemies = [each for each in view.enemies if each.secrets or not each.is_waiting]
    return enemies if view.me.name == _NOBODY else [view.me, *view.allies, *enemies]


def figure_of(view: View, who: Portrait, orders: Orders = NO_ORDERS) -> Figure:
    absence = _absence(view, who)
    has_rolled = who.standing and (who.initiative is not None or who.scramble > 0)
    return Figure(
        name=who.name,
        side=who.side,
        relation=_relation(view, who),
        letter=letter_of(view, who.name),
        zone=who.zone,
        status=who.status,
        is_standing=who.standing,
        absence=absence,
        vigour=who.vigour,
        initiative=_initiative(view, who),
        scramble=who.scramble if has_rolled and traits_of(view.rules).uses_scramble else None,
        tracks=_tracks(view, who),
        consequences=who.consequences,
        ammo=tuple(Gauge(gun, left, view.weapons[gun].ammo) for gun, left in who.ammo.items()),
        fate_points=who.fate_points if traits_of(view.rules).uses_fate else 0,
        jokers=who.stats.jokers,
        marks=who.marks,
        deeds=() if absence else tuple(deed_of(view, action) for action in _actions(view, who)),
        states=() if absence else _states(view, who),
        order=orders.get(who.name, "") if who.standing else "",
    )


def in_order(view: View) -> list[Portrait]:
    """The fastest come first, then those with no turn, then the fallen."""
    places = {name: place for place, moment in enumerate(view.order) for name in moment}
    return sorted(cast_in(view), key=lambda each: (not each.standing, places.get(each.name, inf)))


def distances_from_me(view: View) -> Mapping[str, int]:
    """The distances are empty while it isn't known where the viewer is."""
    return view.field.distances[view.standpoint] if view.standpoint else {}


def initiative_name(view: View) -> str:
    if traits_of(view.rules).uses_scramble:
        return "Scramble"
    return "card" if traits_of(view.rules).deals_cards else "initiative"


def is_after_me(view: View, action: Option) -> bool:
    if action.target == view.me.name:
        return True
    if action.kind not in HOSTILE or not view.standpoint:
        return False
    return _zone_of(view, action) == view.standpoint


def _zone_of(view: View, action: Option) -> str:
    """A prop's blast goes off where it lies, or where its bearer stands."""
    prop = next((each for each in view.props if each.name == action.prop), None)
    if prop is None:
        return action.zone
    if prop.bearer in view and prop.bearer != view.me.name:
        view = replace(view, me=view[prop.bearer], turn=None)
    return view.effects(action).zone


def threats(view: View) -> list[str]:
    """Those whose declared attacks on the viewer are still to come."""
    if not view.interrupts:
        return []
    return [each.actor for each in view.declared if is_after_me(view, each.action)]


def _relation(view: View, who: Portrait) -> Literal["you", "ally", "enemy"] | None:
    if view.me.name == _NOBODY:
        return None
    if who.name == view.me.name:
        return "you"
    return "ally" if who.side == view.me.side else "enemy"


def _absence(view: View, who: Portrait) -> str:
    if not who.standing:
        return spaced(who.status)
    if who.is_waiting:
        return "offstage"
    return f"comes in round {who.arrives}" if who.arrives > max(view.round, 1) else ""


def _initiative(view: View, who: Portrait) -> str:
    if who.initiative is None or not who.standing:
        return ""
    return CARD_NAMES[who.initiative] if traits_of(view.rules).deals_cards else str(who.initiative)


def _tracks(view: View, who: Portrait) -> tuple[Gauge, ...]:
    if pools := traits_of(view.rules).pools:
        return tuple(Gauge(pool.title(), getattr(who, pool), who.stats[pool]) for pool in pools)
    return (
        _boxes("Health", who.health, who.health_boxes),
        _boxes("Composure", who.composure, who.composure_boxes),
    )


def _boxes(name: str, marked: Sequence[int], boxes: int) -> Gauge:
    return Gauge(name, boxes - len(marked), boxes, tuple(marked))


def _actions(view: View, who: Portrait) -> list[Option]:
    actions = []
    if traits_of(view.rules).interrupts:
        actions = [each.action for each in view.declared if each.actor == who.name]
    if not any(ACTIONS.get(action.kind, _UNKNOWN).holds_a_shot for action in actions):
        actions += [Option("watch", zone=it.zone) for it in view.watches if it.actor == who.name]
    if who.pointing:
        actions.append(Option("point", target=who.pointing.target))
    return sorted([action for action in actions if action.kind != "defend"], key=_precedence)


def _precedence(action: Option) -> int:
    """A combatant's action comes first, then where he steps, and last his other extras."""
    if action.kind not in EXTRAS:
        return 0
    return 1 if action.zone else 2


def deed_of(view: View, action: Option) -> Deed:
    verb = "gun on" if action.kind == "point" else spaced(action.kind)
    if action.kind in ACTIONS:
        verb = ACTIONS[action.kind].doing_of(action)
    is_a_threat = is_after_me(view, action)
    if is_a_threat and action.prop:
        aim = f"{action.prop} by YOU"
    elif is_a_threat:
        aim = "YOU" if action.target else "YOUR zone"
    elif other := action.target or action.ally:
        aim = last_name(view, other)
    else:
        aim = action.subject
    words = f"{verb} {aim}".strip()
    zone = _zone_of(view, action)
    return Deed(action, verb, words, is_a_threat, _manner(action), zone, action.kind in EXTRAS)


def _manner(option: Option) -> Literal["hostile", "move", "watch", "other"]:
    action = ACTIONS.get(option.kind, _UNKNOWN)
    if action.holds_a_shot:
        return "watch"
    if action.hostile or option.target:
        return "hostile"
    return "move" if action.exposing or action.secret else "other"


def _states(view: View, who: Portrait) -> tuple[str, ...]:
    has_turn = any(who.name in moment for moment in view.order)
    states = {
        **{f"has {prop.name}": prop.bearer == who.name for prop in view.props},
        "unseen": who.zone is None or (who.secrets and who.secrets.hiding),
        "full defence": who.defending,
        "winded": view.order and not has_turn and who.initiative is not None,
        "bleeding": who.bleeding,
        f"spin {view.rules.spin_bonus:+}": who.spin,
    }
    return tuple(state for state, holds in states.items() if holds)
