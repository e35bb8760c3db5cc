"""The facts that a condition can ask about."""

from collections.abc import Callable, Collection
from math import inf
from typing import Any, Literal

import attrs

from sixgun.engine import Portrait
from sixgun.engine.model.sheet import SHOWDOWN_STEPS
from sixgun.engine.rules.mechanics import FLOWS, HARMS, INITIATIVES
from sixgun.engine.words import fold

from ..bearings import distance_to, exits
from .scene import Play, Scene

Reading = Callable[[Scene, Play], Any]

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


def _all_ammo(scene: Scene, play: Play) -> int:
    return sum([scene.ammo[gun] for gun in scene.guns_of(scene.me)])


def _weapon_ammo(scene: Scene, play: Play) -> int:
    weapon = play.option.weapon
    return scene.ammo[weapon] if weapon in scene.ammo else _all_ammo(scene, play)


def _enemies(scene: Scene, play: Play) -> int:
    now = max(scene.view.round, 1)
    return sum([enemy.standing and enemy.arrives <= now for enemy in scene.view.enemies])


def _exit_distance(scene: Scene, play: Play) -> float:
    ways_out = exits(scene.view)
    return distance_to(scene.view, scene.here, ways_out) if ways_out else inf


def _under_fire(scene: Scene, play: Play) -> bool:
    me = scene.me.name
    if any([enemy.pointing and enemy.pointing.target == me for enemy in scene.enemies]):
        return True
    actions = [declared.action for declared in scene.view.declared]
    return any([action.kind == "attack" and action.target == me for action in actions])


def _damage(scene: Scene, play: Play) -> float:
    return max(map(scene.harm, scene.measured_by(play)), default=0.0)


def short_by(scene: Scene) -> int:
    """What his roll lacks. An attack must win by 1, where a defence need only tie."""
    view = scene.view
    return max((view.situation.role != "defence") - (view.margin or 0), 0)


def _count_in(zone: str | None, people: list[Portrait]) -> int:
    return sum([each.zone == zone for each in people])


def _of_target(name: str, read: Callable[[Scene, Portrait], object], **details: Any) -> Fact:
    def read_target(scene: Scene, play: Play) -> object:
        return read(scene, play.target) if play.target else 0

    return Fact(name, read_target, varies=True, needs_target=True, **details)


_HIMSELF = (
    Fact("vigour", lambda scene, _: scene.me.vigour, "share", _LEAST_VIGOUR, 1),
    Fact("ammo", _all_ammo),
    Fact("all ammo", _all_ammo),
    Fact("scramble", lambda scene, _: scene.me.scramble, low=-inf),
    Fact("fate", lambda scene, _: scene.me.fate_points),
    Fact("jokers", lambda scene, _: scene.me.stats.jokers),
    Fact("consequences", lambda scene, _: len(scene.me.consequences), high=3),
    Fact("blood", lambda scene, _: scene.me.blood),
    Fact("guns", lambda scene, _: scene.me.skills["guns"], low=-2, high=8),
    Fact("honor", lambda scene, _: scene.me.stats.honor, low=-inf),
    Fact("filth", lambda scene, _: scene.me.stats.filth, low=-inf),
    Fact("armed", lambda scene, _: bool(scene.guns_of(scene.me)), "flag"),
    Fact("bleeding", lambda scene, _: scene.me.bleeding, "flag"),
    Fact("unseen", lambda scene, _: bool(scene.me.secrets and scene.me.secrets.hiding), "flag"),
    Fact("escaping", lambda scene, _: scene.me.goal == "escape", "flag"),
    Fact("name", lambda scene, _: fold(scene.me.name), "word"),
)
_THE_FIELD = (
    Fact("cover", lambda scene, _: scene.field.zones[scene.here].cover, high=2),
    Fact("zone", lambda scene, _: fold(scene.here), "word"),
    Fact("exit distance", _exit_distance),
    Fact("distance", lambda scene, _: min(map(scene.distance_to, scene.enemies), default=inf)),
    Fact("allies", lambda scene, _: len(scene.allies)),
    Fact("allies here", lambda scene, _: _count_in(scene.here, scene.allies)),
    Fact("allies lost", lambda scene, _: sum([not ally.standing for ally in scene.view.allies])),
    Fact(
        "ally vigour",
        lambda scene, _: min([ally.vigour for ally in scene.allies], default=1.0),
        "share",
        _LEAST_VIGOUR,
        1,
    ),
    Fact("enemies", _enemies),
    Fact("enemies seen", lambda scene, _: len(scene.enemies)),
    Fact("enemies here", lambda scene, _: _count_in(scene.here, scene.enemies)),
    Fact("outnumbered", lambda scene, play: _enemies(scene, play) > len(scene.allies) + 1, "flag"),
    Fact("under fire", _under_fire, "flag"),
)
_THE_FIGHT = (
    Fact("round", lambda scene, _: scene.view.round),
    Fact(
        "quiet", lambda scene, _: max(scene.view.round - scene.memory.last_hit - 1, 0), recalls=True
    ),
    Fact("luck", lambda scene, _: scene.luck(), "share", high=1),
    Fact("initiative", lambda scene, _: scene.view.rules.initiative, "word", words=INITIATIVES),
    Fact("flow", lambda scene, _: scene.view.rules.flow, "word", words=FLOWS),
    Fact("harm", lambda scene, _: scene.view.rules.harm, "word", words=HARMS),
)
_SHOOTING = ("turn", "standoff", "react", "return_fire", "duel")
_THE_PLAY = (
    Fact("chance", Scene.chance, "share", high=1, varies=True, only_in=_SHOOTING),
    Fact("damage", _damage, "amount", varies=True, only_in=_SHOOTING),
    _of_target(
        "target vigour", lambda _, target: target.vigour, unit="share", low=_LEAST_VIGOUR, high=1
    ),
    _of_target("target distance", Scene.distance_to),
    _of_target("target cover", Scene.cover_of, high=2),
    _of_target("target ammo", lambda scene, it: sum([it.ammo[gun] for gun in scene.guns_of(it)])),
    _of_target("target guns", lambda _, target: target.skills["guns"], low=-2, high=8),
    _of_target("crowd", lambda scene, target: _count_in(target.zone, scene.enemies)),
)
_THE_QUESTION = (
    Fact(
        "role",
        lambda scene, _: scene.view.situation.role,
        "word",
        words=("attack", "defence", "initiative"),
        only_in=("invoke",),
    ),
    Fact("margin", lambda scene, _: scene.view.margin, low=-inf, only_in=("invoke",)),
    Fact("short", lambda scene, _: short_by(scene), only_in=("invoke",)),
    Fact("dice", lambda scene, _: scene.view.situation.dice, low=-4, high=4, only_in=("invoke",)),
    Fact("free", lambda _, play: bool(play.option.free), "flag", varies=True, only_in=("invoke",)),
    Fact("stress", lambda scene, _: scene.view.stress, low=1, only_in=("absorb",)),
    Fact("beat", lambda scene, _: scene.view.situation.beat, low=1, only_in=("standoff", "react")),
    Fact("pointing", lambda scene, _: scene.me.pointing is not None, "flag", only_in=("standoff",)),
    Fact("excess", lambda scene, _: scene.view.situation.excess, only_in=("duel",)),
    Fact(
        "step",
        lambda scene, _: scene.request.options[0].step,
        "word",
        words=SHOWDOWN_STEPS[:-1],
        only_in=("call",),
    ),
)

FACTS = {
    fact.name: fact for fact in (*_HIMSELF, *_THE_FIELD, *_THE_FIGHT, *_THE_PLAY, *_THE_QUESTION)
}
# In a rule that reloads, or names a weapon, `ammo` is that one weapon's.
FACTS_WITH_A_WEAPON = FACTS | {"ammo": Fact("ammo", _weapon_ammo, varies=True)}
