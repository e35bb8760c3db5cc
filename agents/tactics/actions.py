"""What a turn rule can `do`: the plays that each action has, and which of them it settles on."""

from collections.abc import Callable
from functools import partial

import attrs

from sixgun.engine import Option, Portrait
from sixgun.engine.options import EXTRAS, FLEE

from ..view_queries import best_covered, distance_to, exits, offered, safe_ways, way_toward
from .aims import Aim, Destination, Party
from .context import Context, Play

HAND_OVER = Option("fallback")
_WAY_UNKNOWN = Option("")  # A movement's way is found once its targets are known.

Plays = Callable[[Context, Aim], list[Play]]


def _first(context: Context, aim: Aim, plays: list[Play]) -> Play | None:
    return plays[0]


@attrs.frozen(eq=False)
class RuleAction:
    word: str
    plays: Plays
    settle: Callable[[Context, Aim, list[Play]], Play | None] = _first
    lacking: str = "not on offer"  # Why it has no play, when it has none.
    keys: tuple[str, ...] = ()  # What else its rule may say.
    buys: tuple[str, ...] = ()
    party: Party | None = None  # Who its target is.
    needs: tuple[str, ...] = ()  # Conditions without which it has no play.
    is_sure: bool = False  # It always has one.


def on_offer(context: Context, kind: str) -> list[Option]:
    if kind in EXTRAS and not context.affords(kind):
        return []
    return offered(context.request, kind)


def _plain(kind: str, context: Context, aim: Aim) -> list[Play]:
    return [Play(option) for option in on_offer(context, kind)]


def at_enemies(kind: str, context: Context, aim: Aim) -> list[Play]:
    plays = context.against_enemies(kind)
    if aim.shots:
        options = set(_with_shots([play.option for play in plays], aim.shots))
        plays = [play for play in plays if play.option in options]
    if aim.trick:
        plays = [play for play in plays if play.option.trick == aim.trick]
    return plays


def _trick(trick: str, context: Context, aim: Aim) -> list[Play]:
    return at_enemies("maneuver", context, attrs.evolve(aim, trick=trick))


def _at_zones(kind: str, context: Context, aim: Aim) -> list[Play]:
    options = _with_shots(offered(context.request, kind), aim.shots)
    if kind == "throw" and not aim.reckless:
        ours = [context.here, *[ally.zone for ally in context.allies]]
        options = [option for option in options if option.zone not in ours]
    return [
        Play(option, it) for option in options for it in context.enemies if it.zone == option.zone
    ]


def _with_shots(options: list[Option], wanted: int) -> list[Option]:
    """Those that fire this many or, from a weapon that can't, as many as it can."""
    if not wanted:
        return options
    most = {option.weapon: option.shots for option in options if option.shots <= wanted}
    return [option for option in options if option.shots == most[option.weapon]]


def _for_allies(context: Context, aim: Aim) -> list[Play]:
    # Covering fire is offered even with no attacker in range, when it would only be lost.
    options = [each for each in offered(context.request, "cover") if context.odds(each).chance]
    return [Play(option, context.view[option.ally]) for option in options]


def most_harmful(context: Context, aim: Aim, plays: list[Play]) -> Play:
    return context.best(plays, context.harm)


def _most_harmful_blast(context: Context, aim: Aim, plays: list[Play]) -> Play:
    zones = [enemy.zone for enemy in context.enemies]
    return context.best(plays, lambda option: context.harm(option) * zones.count(option.zone))


def _likeliest(context: Context, aim: Aim, plays: list[Play]) -> Play:
    return context.best(plays, lambda option: context.odds(option).chance)


def _emptiest(context: Context, aim: Aim, plays: list[Play]) -> Play:
    def fullness(play: Play) -> float:
        return context.ammo[play.option.weapon] / context.view.weapons[play.option.weapon].ammo

    return min(plays, key=fullness)


def _flight(context: Context, aim: Aim) -> list[Play]:
    if FLEE in context.request.options:
        return [Play(FLEE)]
    way = way_toward(context.request, offered(context.request, "move"), exits(context.view))
    return [Play(way)] if way else []


def _people(context: Context, party: Party) -> list[Portrait]:
    return context.enemies if party == "enemy" else context.allies


def _journeys(context: Context, aim: Aim) -> list[Play]:
    if aim.party is None:
        return [Play(_WAY_UNKNOWN)]
    return [Play(_WAY_UNKNOWN, person) for person in _people(context, aim.party)]


def _way(kind: str, context: Context, aim: Aim, plays: list[Play]) -> Play | None:
    """A way that goes as `toward` and `away` both ask: clear of enemies, and then by best cover."""
    if kind == "step" and not context.affords(kind):
        return None
    view, ways = context.view, safe_ways(context.request, kind)
    for destination, sign in ((aim.toward, -1), (aim.away, +1)):
        if destination is None:
            continue
        goals = _zones_of(context, destination, aim, plays)
        if not goals:
            return None
        now = distance_to(view, context.here, goals)
        ways = [way for way in ways if distance_to(view, way.zone, goals) == now + sign]
    held = [enemy.zone for enemy in context.enemies]
    way = best_covered(context.request, [way for way in ways if way.zone not in held] or ways)
    return Play(way) if way else None


def _zones_of(context: Context, destination: Destination, aim: Aim, plays: list[Play]) -> list[str]:
    if destination.party is None:
        return destination.zones(context)
    people = [play.target for play in plays]
    if destination.party != aim.party:
        people = list(_people(context, destination.party))
    return [person.zone for person in people if person and person.zone]


def _strike(word: str, plays: Plays, lacking: str, *keys: str) -> RuleAction:
    settle = _most_harmful_blast if word in ("spray", "throw") else most_harmful
    return RuleAction(word, plays, settle, lacking, ("weapon", *keys), party="enemy")


def _under_stress(word: str, plays: Plays, *keys: str) -> RuleAction:
    lacking, needs = "not on offer against anybody", ("harm = stress", "enemies seen >= 1")
    return RuleAction(word, plays, _likeliest, lacking, keys, party="enemy", needs=needs)


def _movement(kind: str, *needs: str) -> RuleAction:
    buys = ("step",) if kind == "move" else ()
    lacking = f"no such {kind} to make"
    return RuleAction(
        kind, _journeys, partial(_way, kind), lacking, ("toward", "away"), buys, None, needs
    )


def _reloading(kind: str, *needs: str) -> RuleAction:
    buys = ("quick_reload",) if kind == "reload" else ()
    lacking = "nothing to reload" if buys else "nothing to reload, or no Scramble for it"
    plays = partial(_plain, kind)
    return RuleAction(kind, plays, _emptiest, lacking, ("weapon",), buys, needs=("armed", *needs))


_ACTIONS = (
    attrs.evolve(
        _strike("attack", partial(at_enemies, "attack"), "nobody in reach", "shots"),
        buys=("steady", "extra_shot"),
        needs=("enemies seen >= 1",),
    ),
    _strike("spray", partial(_at_zones, "spray"), "nobody to spray"),
    _strike("throw", partial(_at_zones, "throw"), "no throw to make", "shots", "reckless"),
    RuleAction(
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
    RuleAction("flee", _flight, lacking="no way out", buys=("step",)),
    _reloading("reload"),
    _reloading("quick_reload", "initiative = scramble"),
    RuleAction("bandage", partial(_plain, "bandage"), lacking="not bleeding", needs=("bleeding",)),
    RuleAction("defend", partial(_plain, "defend"), is_sure=True),
    RuleAction("surrender", partial(_plain, "surrender"), is_sure=True),
    RuleAction("fallback", lambda context, aim: [Play(HAND_OVER)], is_sure=True),
)
ACTIONS = {action.word: action for action in _ACTIONS}
