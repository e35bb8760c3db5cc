"""What a turn rule can `do`: the plays that each action has, and which of them it settles on."""

from collections.abc import Callable
from functools import partial

import attrs

from sixgun.engine import Option, Portrait
from sixgun.engine.options import EXTRAS, FLEE

from ..bearings import best_covered, distance_to, exits, offered, safe_ways, way_toward
from .aims import Aim, Destination, Party
from .scene import Play, Scene

HAND_OVER = Option("fallback")
_WAY_UNKNOWN = Option("")  # A movement's way is found once its targets are known.

Plays = Callable[[Scene, Aim], list[Play]]


def _first(scene: Scene, aim: Aim, plays: list[Play]) -> Play | None:
    return plays[0]


@attrs.frozen(eq=False)
class Action:
    word: str
    plays: Plays
    settle: Callable[[Scene, Aim, list[Play]], Play | None] = _first
    lacking: str = "not on offer"  # Why it has no play, when it has none.
    keys: tuple[str, ...] = ()  # What else its rule may say.
    buys: tuple[str, ...] = ()
    party: Party | None = None  # Who its target is.
    needs: tuple[str, ...] = ()  # Conditions without which it has no play.
    is_sure: bool = False  # It always has one.


def on_offer(scene: Scene, kind: str) -> list[Option]:
    if kind in EXTRAS and not scene.affords(kind):
        return []
    return offered(scene.request, kind)


def _plain(kind: str, scene: Scene, aim: Aim) -> list[Play]:
    return [Play(option) for option in on_offer(scene, kind)]


def at_enemies(kind: str, scene: Scene, aim: Aim) -> list[Play]:
    plays = scene.against_enemies(kind)
    if aim.shots:
        options = set(_with_shots([play.option for play in plays], aim.shots))
        plays = [play for play in plays if play.option in options]
    if aim.trick:
        plays = [play for play in plays if play.option.trick == aim.trick]
    return plays


def _trick(trick: str, scene: Scene, aim: Aim) -> list[Play]:
    return at_enemies("maneuver", scene, attrs.evolve(aim, trick=trick))


def _at_zones(kind: str, scene: Scene, aim: Aim) -> list[Play]:
    options = _with_shots(offered(scene.request, kind), aim.shots)
    if kind == "throw" and not aim.reckless:
        ours = [scene.here, *[ally.zone for ally in scene.allies]]
        options = [option for option in options if option.zone not in ours]
    return [
        Play(option, it) for option in options for it in scene.enemies if it.zone == option.zone
    ]


def _with_shots(options: list[Option], wanted: int) -> list[Option]:
    """Those that fire this many or, from a weapon that can't, as many as it can."""
    if not wanted:
        return options
    most = {option.weapon: option.shots for option in options if option.shots <= wanted}
    return [option for option in options if option.shots == most[option.weapon]]


def _for_allies(scene: Scene, aim: Aim) -> list[Play]:
    # Covering fire is offered even with no attacker in range, when it would only be lost.
    options = [each for each in offered(scene.request, "cover") if scene.odds(each).chance]
    return [Play(option, scene.view[option.ally]) for option in options]


def most_harmful(scene: Scene, aim: Aim, plays: list[Play]) -> Play:
    return scene.best(plays, scene.harm)


def _most_harmful_blast(scene: Scene, aim: Aim, plays: list[Play]) -> Play:
    zones = [enemy.zone for enemy in scene.enemies]
    return scene.best(plays, lambda option: scene.harm(option) * zones.count(option.zone))


def _likeliest(scene: Scene, aim: Aim, plays: list[Play]) -> Play:
    return scene.best(plays, lambda option: scene.odds(option).chance)


def _emptiest(scene: Scene, aim: Aim, plays: list[Play]) -> Play:
    def fullness(play: Play) -> float:
        return scene.ammo[play.option.weapon] / scene.view.weapons[play.option.weapon].ammo

    return min(plays, key=fullness)


def _flight(scene: Scene, aim: Aim) -> list[Play]:
    if FLEE in scene.request.options:
        return [Play(FLEE)]
    way = way_toward(scene.request, offered(scene.request, "move"), exits(scene.view))
    return [Play(way)] if way else []


def _people(scene: Scene, party: Party) -> list[Portrait]:
    return scene.enemies if party == "enemy" else scene.allies


def _journeys(scene: Scene, aim: Aim) -> list[Play]:
    if aim.party is None:
        return [Play(_WAY_UNKNOWN)]
    return [Play(_WAY_UNKNOWN, person) for person in _people(scene, aim.party)]


def _way(kind: str, scene: Scene, aim: Aim, plays: list[Play]) -> Play | None:
    """A way that goes as `toward` and `away` both ask: clear of enemies, and then by best cover."""
    if kind == "step" and not scene.affords(kind):
        return None
    view, ways = scene.view, safe_ways(scene.request, kind)
    for destination, sign in ((aim.toward, -1), (aim.away, +1)):
        if destination is None:
            continue
        goals = _zones_of(scene, destination, aim, plays)
        if not goals:
            return None
        now = distance_to(view, scene.here, goals)
        ways = [way for way in ways if distance_to(view, way.zone, goals) == now + sign]
    held = [enemy.zone for enemy in scene.enemies]
    way = best_covered(scene.request, [way for way in ways if way.zone not in held] or ways)
    return Play(way) if way else None


def _zones_of(scene: Scene, destination: Destination, aim: Aim, plays: list[Play]) -> list[str]:
    if destination.party is None:
        return destination.zones(scene)
    people = [play.target for play in plays]
    if destination.party != aim.party:
        people = list(_people(scene, destination.party))
    return [person.zone for person in people if person and person.zone]


def _strike(word: str, plays: Plays, lacking: str, *keys: str) -> Action:
    settle = _most_harmful_blast if word in ("spray", "throw") else most_harmful
    return Action(word, plays, settle, lacking, ("weapon", *keys), party="enemy")


def _under_stress(word: str, plays: Plays, *keys: str) -> Action:
    lacking, needs = "not on offer against anybody", ("harm = stress", "enemies seen >= 1")
    return Action(word, plays, _likeliest, lacking, keys, party="enemy", needs=needs)


def _movement(kind: str, *needs: str) -> Action:
    buys = ("step",) if kind == "move" else ()
    lacking = f"no such {kind} to make"
    return Action(
        kind, _journeys, partial(_way, kind), lacking, ("toward", "away"), buys, None, needs
    )


def _reloading(kind: str, *needs: str) -> Action:
    buys = ("quick_reload",) if kind == "reload" else ()
    lacking = "nothing to reload" if buys else "nothing to reload, or no Scramble for it"
    plays = partial(_plain, kind)
    return Action(kind, plays, _emptiest, lacking, ("weapon",), buys, needs=("armed", *needs))


_ACTIONS = (
    attrs.evolve(
        _strike("attack", partial(at_enemies, "attack"), "nobody in reach", "shots"),
        buys=("steady", "extra_shot"),
        needs=("enemies seen >= 1",),
    ),
    _strike("spray", partial(_at_zones, "spray"), "nobody to spray"),
    _strike("throw", partial(_at_zones, "throw"), "no throw to make", "shots", "reckless"),
    Action(
        "cover",
        _for_allies,
        _likeliest,
        "nobody to cover",
        ("weapon",),
        party="ally",
        needs=("flow = interrupts", "allies >= 1", "all ammo >= 1"),
    ),
    _under_stress("intimidate", partial(at_enemies, "intimidate")),
    _under_stress("maneuver", partial(at_enemies, "maneuver"), "trick"),
    *[_under_stress(trick, partial(_trick, trick)) for trick in ("aim", "rattle", "trip")],
    _movement("move"),
    _movement("step", "initiative = scramble"),
    _movement("sneak", "cover >= 1", "not unseen", "enemies here = 0"),
    Action("flee", _flight, lacking="no way out", buys=("step",)),
    _reloading("reload"),
    _reloading("quick_reload", "initiative = scramble"),
    Action("bandage", partial(_plain, "bandage"), lacking="not bleeding", needs=("bleeding",)),
    Action("defend", partial(_plain, "defend"), is_sure=True),
    Action("surrender", partial(_plain, "surrender"), is_sure=True),
    Action("fallback", lambda scene, aim: [Play(HAND_OVER)], is_sure=True),
)
ACTIONS = {action.word: action for action in _ACTIONS}
