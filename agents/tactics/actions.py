"""What a turn rule can `do`: the plays that each action has, and which of them it settles on."""

from collections.abc import Callable
from functools import cache, partial

import attrs

from sixgun.engine import Option, Portrait
from sixgun.engine.model.set_piece import Watch
from sixgun.engine.option_kinds import OptionKind
from sixgun.engine.options import FLEE
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, Action, on_register
from sixgun.engine.words import spaced

from ..purpose import stakes
from ..view_queries import best_covered, distance_to, exits, offered, safe_ways, way_toward
from .aims import Aim, Destination, Party
from .context import Context, Play

HAND_OVER = Option("pass")  # Known by its identity.
_WAY_UNKNOWN = Option("move")  # A movement's way is found once its targets are known.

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


def on_offer(context: Context, kind: OptionKind) -> list[Option]:
    if kind in EXTRAS and not context.affords(kind):
        return []
    return offered(context.request, kind)


def _plain(kind: OptionKind, context: Context, aim: Aim) -> list[Play]:
    return [Play(option) for option in on_offer(context, kind)]


def at_enemies(kind: OptionKind, context: Context, aim: Aim) -> list[Play]:
    plays = context.against_enemies(kind)
    if aim.shots:
        options = set(_with_shots([play.option for play in plays], aim.shots))
        plays = [play for play in plays if play.option in options]
    if aim.trick:
        plays = [play for play in plays if play.option.trick == aim.trick]
    return plays


def _trick(kind: OptionKind, trick: str, context: Context, aim: Aim) -> list[Play]:
    return at_enemies(kind, context, attrs.evolve(aim, trick=trick))


def _at_zones(kind: OptionKind, context: Context, aim: Aim) -> list[Play]:
    options = _with_shots(offered(context.request, kind), aim.shots)
    if kind == "throw" and not aim.reckless:
        ours = _our_zones(context)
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


def _for_allies(kind: OptionKind, context: Context, aim: Aim) -> list[Play]:
    options = on_offer(context, kind)
    if ACTIONS[kind].hostile:  # It is offered even with nobody in range, when it would be lost.
        options = [each for each in options if context.odds(each).chance]
    return [Play(option, context.view[option.ally]) for option in options]


def _with_props(kind: OptionKind, context: Context, aim: Aim) -> list[Play]:
    """A play for each enemy whom a prop's blast would catch, or one with no target."""
    plays = []
    for option in offered(context.request, kind):
        if aim.things and not any(thing.fits(context, option.prop) for thing in aim.things):
            continue
        if aim.reckless or context.view.effects(option).zone not in _our_zones(context):
            plays += [Play(option, it) for it in context.view.targets(option)] or [Play(option)]
    return plays


def _our_zones(context: Context) -> list[str | None]:
    return [context.here, *[ally.zone for ally in context.allies]]


def _best_prop(context: Context, aim: Aim, plays: list[Play]) -> Play:
    """The one whose blast does the most harm, or else one that a side must carry off."""

    def worth(option: Option) -> float:
        harm = context.harm(option) * len(context.view.targets(option))
        return harm or float(option.kind == "take" and option.prop in stakes.prizes(context.view))

    return context.best(plays, worth)


def _watches(context: Context, aim: Aim) -> list[Play]:
    options = offered(context.request, "watch")
    if aim.zone and not aim.zone.party:
        zones = aim.zone.zones(context)
        return [Play(option) for option in options if option.zone in zones]
    people = _people(context, aim.party or "enemy")
    return [Play(option, it) for option in options for it in people if it.zone == option.zone]


def _best_watch(context: Context, aim: Aim, plays: list[Play]) -> Play:
    """The zone and gun that would do the most harm to the nearest enemy, if he crossed it."""
    view = context.view
    mover = min(context.enemies or view.enemies, key=context.distance_to)

    def harm(option: Option) -> float:
        watch = Watch(context.me.name, option.zone, option.weapon)
        return view.watch_odds(watch, mover).mean_damage

    return context.best(plays, harm)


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


def _way(kind: OptionKind, context: Context, aim: Aim, plays: list[Play]) -> Play | None:
    """A way that goes as `toward` and `away` both ask: clear of enemies, and then by best cover."""
    if kind in EXTRAS and not context.affords(kind):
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


def _to_safety(context: Context, aim: Aim, plays: list[Play]) -> Play | None:
    held = [enemy.zone for enemy in context.enemies]

    def safety(zone: str) -> float:
        return -1 if zone in held else context.view.field.zones[zone].cover

    safer = [play for play in plays if safety(play.option.zone) > safety(context.here)]
    return context.best(safer, lambda option: safety(option.zone)) if safer else None


def _zones_of(context: Context, destination: Destination, aim: Aim, plays: list[Play]) -> list[str]:
    if destination.party is None:
        return destination.zones(context)
    people = [play.target for play in plays]
    if destination.party != aim.party:
        people = list(_people(context, destination.party))
    return [person.zone for person in people if person and person.zone]


def _from_record(action: Action) -> RuleAction:
    """How a rule plays an action, as far as that follows from its options' fields."""
    kind, fields = action.kind, action.fields
    keys = tuple(key for key in ("weapon", "shots", "trick") if key in fields)
    buys = tuple(extra.kind for extra in EXTRAS.values() if extra.same_as == kind)
    played = partial(RuleAction, kind, keys=keys, buys=buys)
    nobody = f"nobody to {spaced(kind)}"
    if "target" in fields:
        return played(
            partial(at_enemies, kind),
            most_harmful if "weapon" in fields else _likeliest,
            party="enemy",
            lacking="not on offer against anybody",
            needs=("enemies seen >= 1",),
        )
    if "prop" in fields:
        return played(
            partial(_with_props, kind),
            _best_prop,
            keys=("prop", "reckless"),
            party="enemy",
            lacking=f"nothing to {spaced(kind)}",
        )
    if "ally" in fields:
        settle = _to_safety if "zone" in fields else _likeliest
        return played(partial(_for_allies, kind), settle, party="ally", lacking=nobody)
    if "zone" in fields and action.hostile:
        return played(partial(_at_zones, kind), _most_harmful_blast, party="enemy", lacking=nobody)
    if "zone" in fields:
        no_way = f"no such {spaced(kind)} to make"
        return played(_journeys, partial(_way, kind), keys=("toward", "away"), lacking=no_way)
    return played(partial(_plain, kind))


_STRESS = ("harm = stress", "enemies seen >= 1")
# What a record doesn't say: better reasons, and the needs by which `check` finds dead rules.
_REFINEMENTS: dict[OptionKind, Callable[[RuleAction], RuleAction]] = {
    "attack": partial(attrs.evolve, lacking="nobody in reach", buys=("steady", "extra_shot")),
    "throw": partial(
        attrs.evolve, lacking="no throw to make", keys=("weapon", "shots", "reckless")
    ),
    "cover": partial(attrs.evolve, needs=("flow = interrupts", "allies >= 1", "all ammo >= 1")),
    "intimidate": partial(attrs.evolve, needs=_STRESS),
    "maneuver": partial(attrs.evolve, needs=_STRESS),
    "step": partial(attrs.evolve, needs=("initiative = scramble",)),
    "sneak": partial(attrs.evolve, needs=("cover >= 1", "not unseen", "enemies here = 0")),
    "flee": partial(attrs.evolve, plays=_flight, lacking="no way out", buys=("step",)),
    "reload": partial(
        attrs.evolve, settle=_emptiest, lacking="nothing to reload", needs=("armed",)
    ),
    "quick_reload": partial(
        attrs.evolve,
        settle=_emptiest,
        lacking="nothing to reload, or no Scramble for it",
        needs=("armed", "initiative = scramble"),
    ),
    "watch": partial(
        attrs.evolve,
        plays=_watches,
        settle=_best_watch,
        lacking="no such zone within reach of a loaded gun",
        keys=("zone", "weapon"),
        needs=("all ammo >= 1",),
    ),
    "take": partial(attrs.evolve, keys=("prop",), party=None),
    "shoot_at": partial(attrs.evolve, needs=("all ammo >= 1",)),
    "bandage": partial(attrs.evolve, lacking="not bleeding", needs=("bleeding",)),
    "defend": partial(attrs.evolve, is_sure=True),
    "surrender": partial(attrs.evolve, is_sure=True),
}
AIMING = ("steady", "extra_shot")  # A rule buys these for its attack, and can't `do` them.


@cache
def rule_actions() -> dict[str, RuleAction]:
    """By the word that follows `do`: each of the engine's actions, each trick, and `fallback`."""
    found: dict[str, RuleAction] = {}
    for action in ACTIONS.values():
        if action.kind in AIMING:
            continue
        usual = _from_record(action)
        if refine := _REFINEMENTS.get(action.kind):
            usual = refine(usual)
        found[action.kind] = usual
        for trick in action.tricks:
            plays = partial(_trick, action.kind, trick)
            found[trick] = attrs.evolve(usual, word=trick, plays=plays, keys=())
    found["fallback"] = RuleAction("fallback", lambda context, aim: [Play(HAND_OVER)], is_sure=True)
    return found


on_register.append(rule_actions.cache_clear)
