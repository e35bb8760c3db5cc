"""The facts that a condition can ask about."""

from collections.abc import Callable, Collection
from functools import partial
from math import inf
from typing import Any, Literal, get_args

import attrs

from sixgun.engine import Portrait
from sixgun.engine.model.set_piece import ObjectiveKind
from sixgun.engine.model.sheet import SHOWDOWN_STEPS
from sixgun.engine.rules.mechanics import FLOWS, HARMS, INITIATIVES
from sixgun.engine.words import fold, spaced

from ..purpose import stakes
from ..view_queries import exits, guns_of, pointing_at_me, zones_under_fire
from .context import Context, Play

Reading = Callable[[Context, Play], Any]

_LEAST_VIGOUR = 0.001  # Of anybody who is still standing.


@attrs.frozen(eq=False)
class Fact:
    name: str
    read: Reading
    unit: Literal["count", "share", "amount", "flag", "word"] = "count"
    low: float = 0
    high: float = inf
    words: Collection[str] = ()  # A word's choices; none if it is a name from the scenario.
    varies: bool = False  # It may differ from one of a rule's plays to the next.
    needs_target: bool = False
    recalls: bool = False  # It needs the seat's memory.
    only_in: tuple[str, ...] = ()  # The kinds of request in which it means anything, if not all.


def _all_ammo(context: Context, play: Play) -> int:
    return sum([context.ammo[gun] for gun in guns_of(context.view, context.me)])


def _weapon_ammo(context: Context, play: Play) -> int:
    weapon = play.option.weapon
    return context.ammo[weapon] if weapon in context.ammo else _all_ammo(context, play)


def _enemies(context: Context, play: Play) -> int:
    now = max(context.view.round, 1)
    return sum([enemy.standing and enemy.arrives <= now for enemy in context.view.enemies])


def _watched(context: Context, play: Play) -> bool:
    return context.here in [watch.zone for watch in context.enemy_watches]


def _we_must(kind: ObjectiveKind, context: Context, play: Play) -> bool:
    return any(each.kind == kind for each in stakes.open_objectives_of(context.view, ours=True))


def _they_must(kind: ObjectiveKind, context: Context, play: Play) -> bool:
    return any(each.kind == kind for each in stakes.open_objectives_of(context.view, ours=False))


def _has_bearer(context: Context, people: Collection[Portrait]) -> bool:
    return any(each.standing and stakes.bears_a_prize(context.view, each) for each in people)


def _under_fire(context: Context, play: Play) -> bool:
    actions = [declared.action for declared in context.view.declared]
    targets = [action.target for action in actions if action.kind == "attack"]
    return context.me.name in targets or bool(pointing_at_me(context.view))


def _zone_under_fire(context: Context, play: Play) -> bool:
    view = context.view
    if not view.interrupts:  # Nothing is heard beforehand, so he goes by what was last done.
        return any(context.memory.last_zone.get(it.name) == context.here for it in context.enemies)
    return context.here in zones_under_fire(view)


def _damage(context: Context, play: Play) -> float:
    return max(map(context.harm, context.measured_by(play)), default=0.0)


def _count_in(zone: str | None, people: list[Portrait]) -> int:
    return sum([each.zone == zone for each in people])


def _of_target(name: str, read: Callable[[Context, Portrait], object], **details: Any) -> Fact:
    def read_target(context: Context, play: Play) -> object:
        return read(context, play.target) if play.target else 0

    return Fact(name, read_target, varies=True, needs_target=True, **details)


_HIMSELF = (
    Fact("vigour", lambda context, _: context.me.vigour, "share", _LEAST_VIGOUR, 1),
    Fact("ammo", _all_ammo),
    Fact("all ammo", _all_ammo),
    Fact("scramble", lambda context, _: context.me.scramble, low=-inf),
    Fact("fate", lambda context, _: context.me.fate_points),
    Fact("jokers", lambda context, _: context.me.stats.jokers),
    Fact("consequences", lambda context, _: len(context.me.consequences), high=3),
    Fact("blood", lambda context, _: context.me.blood),
    Fact("guns", lambda context, _: context.me.skills["guns"], low=-2, high=8),
    Fact("honor", lambda context, _: context.me.stats.honor, low=-inf),
    Fact("filth", lambda context, _: context.me.stats.filth, low=-inf),
    Fact("armed", lambda context, _: bool(guns_of(context.view, context.me)), "flag"),
    Fact("bleeding", lambda context, _: context.me.bleeding, "flag"),
    Fact(
        "unseen", lambda context, _: bool(context.me.secrets and context.me.secrets.hiding), "flag"
    ),
    Fact("escaping", lambda context, _: context.me.goal == "escape", "flag"),
    Fact("name", lambda context, _: fold(context.me.name), "word"),
)
_THE_FIELD = (
    Fact("cover", lambda context, _: context.field.zones[context.here].cover, high=2),
    Fact("zone", lambda context, _: fold(context.here), "word"),
    Fact("exit distance", lambda context, _: context.steps_to(exits(context.view))),
    Fact(
        "distance", lambda context, _: min(map(context.distance_to, context.enemies), default=inf)
    ),
    Fact("allies", lambda context, _: len(context.allies)),
    Fact("allies here", lambda context, _: _count_in(context.here, context.allies)),
    Fact(
        "allies lost", lambda context, _: sum([not ally.standing for ally in context.view.allies])
    ),
    Fact(
        "ally vigour",
        lambda context, _: min([ally.vigour for ally in context.allies], default=1.0),
        "share",
        _LEAST_VIGOUR,
        1,
    ),
    Fact("enemies", _enemies),
    Fact("enemies seen", lambda context, _: len(context.enemies)),
    Fact("enemies here", lambda context, _: _count_in(context.here, context.enemies)),
    Fact(
        "outnumbered",
        lambda context, play: _enemies(context, play) > len(context.allies) + 1,
        "flag",
    ),
    Fact("under fire", _under_fire, "flag"),
    Fact("zone under fire", _zone_under_fire, "flag", recalls=True),
    Fact("watched", _watched, "flag"),
)
_KINDS = get_args(ObjectiveKind)
_THE_OBJECTIVES = (
    *[Fact(f"must {spaced(kind)}", partial(_we_must, kind), "flag") for kind in _KINDS],
    *[Fact(f"enemy must {spaced(kind)}", partial(_they_must, kind), "flag") for kind in _KINDS],
    Fact("rounds to win", lambda context, _: stakes.rounds_to_win(context.view, ours=True), low=1),
    Fact(
        "rounds to lose", lambda context, _: stakes.rounds_to_win(context.view, ours=False), low=1
    ),
    Fact(
        "objective distance",
        lambda context, _: context.steps_to(stakes.ground_of(context.view, ours=True)),
    ),
    Fact(
        "enemy objective distance",
        lambda context, _: context.steps_to(stakes.ground_of(context.view, ours=False)),
    ),
    Fact("carrying", lambda context, _: _has_bearer(context, [context.me]), "flag"),
    Fact("ally carrying", lambda context, _: _has_bearer(context, context.view.allies), "flag"),
    Fact("enemy carrying", lambda context, _: _has_bearer(context, context.view.enemies), "flag"),
    Fact("marked", lambda context, _: stakes.is_marked(context.view, context.me), "flag"),
    Fact(
        "ward distance",
        lambda context, _: min(
            map(context.distance_to, stakes.marked_allies(context.view)), default=inf
        ),
    ),
    Fact(
        "ward vigour",
        lambda context, _: min(
            [ward.vigour for ward in stakes.marked_allies(context.view)], default=1.0
        ),
        "share",
        _LEAST_VIGOUR,
        1,
    ),
)
_THE_FIGHT = (
    Fact("round", lambda context, _: context.view.round),
    Fact(
        "quiet",
        lambda context, _: max(context.view.round - context.memory.last_hit - 1, 0),
        recalls=True,
    ),
    Fact("luck", lambda context, _: context.luck, "share", high=1),
    Fact("initiative", lambda context, _: context.view.rules.initiative, "word", words=INITIATIVES),
    Fact("flow", lambda context, _: context.view.rules.flow, "word", words=FLOWS),
    Fact("harm", lambda context, _: context.view.rules.harm, "word", words=HARMS),
)
_SHOOTING = ("turn", "standoff", "react", "return_fire", "duel")
_THE_PLAY = (
    Fact("chance", Context.chance, "share", high=1, varies=True, only_in=_SHOOTING),
    Fact("damage", _damage, "amount", varies=True, only_in=_SHOOTING),
    _of_target(
        "target vigour", lambda _, target: target.vigour, unit="share", low=_LEAST_VIGOUR, high=1
    ),
    _of_target("target distance", Context.distance_to),
    _of_target("target cover", Context.cover_of, high=2),
    _of_target(
        "target ammo", lambda context, it: sum([it.ammo[gun] for gun in guns_of(context.view, it)])
    ),
    _of_target("target guns", lambda _, target: target.skills["guns"], low=-2, high=8),
    _of_target(
        "target wanted alive",
        lambda context, it: stakes.is_wanted_alive(context.view, it),
        unit="flag",
    ),
    _of_target("crowd", lambda context, target: _count_in(target.zone, context.enemies)),
)
_THE_QUESTION = (
    Fact(
        "role",
        lambda context, _: context.view.situation.role,
        "word",
        words=("attack", "defence", "initiative"),
        only_in=("invoke",),
    ),
    Fact("margin", lambda context, _: context.view.margin, low=-inf, only_in=("invoke",)),
    Fact("short", lambda context, _: context.view.contest.short_by, only_in=("invoke",)),
    Fact(
        "dice", lambda context, _: context.view.situation.dice, low=-4, high=4, only_in=("invoke",)
    ),
    Fact("free", lambda _, play: bool(play.option.free), "flag", varies=True, only_in=("invoke",)),
    Fact("stress", lambda context, _: context.view.stress, low=1, only_in=("absorb",)),
    Fact(
        "beat", lambda context, _: context.view.situation.beat, low=1, only_in=("standoff", "react")
    ),
    Fact(
        "pointing",
        lambda context, _: context.me.pointing is not None,
        "flag",
        only_in=("standoff",),
    ),
    Fact("excess", lambda context, _: context.view.situation.excess, only_in=("duel",)),
    Fact(
        "step",
        lambda context, _: context.request.options[0].step,
        "word",
        words=SHOWDOWN_STEPS[:-1],
        only_in=("call",),
    ),
)

_EVERY_FACT = (*_HIMSELF, *_THE_FIELD, *_THE_OBJECTIVES, *_THE_FIGHT, *_THE_PLAY, *_THE_QUESTION)
FACTS = {fact.name: fact for fact in _EVERY_FACT}
# In a rule that reloads, or names a weapon, `ammo` is that one weapon's.
FACTS_WITH_A_WEAPON = FACTS | {"ammo": Fact("ammo", _weapon_ammo, varies=True)}
