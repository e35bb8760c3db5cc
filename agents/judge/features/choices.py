"""The features of one option: what it is, and what it would do."""

from functools import cached_property, lru_cache
from typing import final

from sixgun.engine import Option
from sixgun.engine.rules.actions import EXTRAS, WITH_ODDS

from ...purpose.rules_of_thumb import favour_of
from ...tactician.harm_value import with_joker
from ...view_queries import friend_will
from .reading import Reading
from .rolls import NOTHING, RollOutcome, outcome_at, outcome_of_reroll
from .row import Row
from .zones import put_zone

# Trained weights depend on this list, so it is not read from the actions that are registered.
_KINDS = (
    "attack", "intimidate", "maneuver", "spray", "throw", "cover", "move", "sneak", "defend",
    "reload", "bandage", "step", "quick_reload", "steady", "extra_shot", "flee", "surrender",
    "invoke", "pass", "absorb", "finish", "drain", "play", "bank", "point", "shoot", "wait",
    "back_down", "accept", "refuse", "call", "stare", "place", "fire", "watch", "take", "use",
    "shoot_at",
)  # fmt: skip


def put_identity(row: Row, option: Option) -> None:
    """An action from outside the package passes for an attack or a use, by whether it has odds."""
    kind = option.kind if option.kind in _KINDS else "attack" if option.kind in WITH_ODDS else "use"
    for known in _KINDS:
        row.flag(f"kind:{known}", kind == known)
    row.put("shots", option.shots / 2)
    row.flag("aim", option.trick == "aim")
    row.flag("reroll", option.effect == "reroll")
    row.flag("free", bool(option.free))
    row.put("consequences", len(option.consequences or ()) / 2)
    row.flag("kills", option.how == "killed")
    row.flag("by_nerve", option.pool == "brain" or option.skill == "resolve" or option.on == "self")
    row.put("stake", ((option.tags or 0) + (option.fate or 0)) / 2)


@lru_cache(maxsize=4096)
def _identity(option: Option) -> list[int]:
    row = Row()
    put_identity(row, option)
    return row.levels


@final
class Choices:
    """Works out each zone and each roll once, for all of a request's options."""

    def __init__(self, reading: Reading, options: tuple[Option, ...]) -> None:
        self._reading, self._view, self._options = reading, reading.view, options
        self._zones: dict[str, list[int]] = {}

    def put(self, row: Row, option: Option) -> None:
        """An option that is about no zone has the features of the one that he is in."""
        zone = option.zone or self._reading.here
        if zone not in self._zones:
            features = Row()
            put_zone(features, self._reading, zone)
            self._zones[zone] = features.levels
        row.levels += _identity(option)
        row.levels += self._zones[zone]
        self.put_effects(row, option)

    def put_effects(self, row: Row, option: Option) -> None:
        self._harm(row, option)
        self._price(row, option)
        self._purpose(row, option)
        outcome = self._outcome(option)
        row.chance("succeeds", outcome.won)
        row.chance("roll_harm", outcome.harm)
        row.chance("roll_fells", outcome.fall)
        best = self._with_every_bonus if option.effect == "bonus" else NOTHING
        row.put("succeeds_at_best", best.won)
        row.chance("roll_harm_at_best", best.harm)
        row.put("roll_fells_at_best", best.fall)

    def _harm(self, row: Row, option: Option) -> None:
        reading, view = self._reading, self._view
        chance = share = fall = added = 0.0
        if option.kind in WITH_ODDS or option.kind in ("point", "shoot"):
            bullets = view.bullet_odds(option)
            chance = bullets[0].chance
            name = option.target or view.situation.opponent
            struck = ([view[name]] if name else view.targets(option)) if chance else []
            for target in struck[: len(reading.enemies)]:
                against = option.weapon or option.kind
                mine = with_joker(view, reading.me, target, bullets)
                harm = reading.harm(target, mine, against)
                share, fall = share + harm.share, fall + harm.fall
                if coming := reading.intentions.bullets_at(target):
                    added -= reading.harm(target, coming, against).share
                    added += reading.harm(target, coming + mine, against).share
                else:
                    added += harm.share
        row.chance("chance", chance)
        row.chance("harm", 1.5 * share)
        row.chance("fells", fall)
        row.chance("harm_added", 1.5 * added)

    def _price(self, row: Row, option: Option) -> None:
        view = self._view
        cost = view.extra_cost(option.kind) if option.kind in EXTRAS else 0
        left = view.me.scramble - cost
        row.put("scramble_left", left / 4 if cost else 0.0)
        row.flag("winds", cost > 0 and left <= 0)
        passed = 0.0
        for enemy in self._reading.enemies if cost else []:
            passed += view.chance_ahead_of(enemy, view.me.scramble)
            passed -= view.chance_ahead_of(enemy, left)
        row.put("places_lost", passed / 2)
        rounds = view.ammo.get(option.weapon, -1) if option.weapon else -1
        row.put("rounds_left", min(rounds, 6) / 3 if rounds >= 0 else -0.5)
        row.flag("empties", 0 <= rounds <= max(option.shots, 1))
        row.flag("pays_opponent", option.kind == "invoke" and view.contest.is_on_opponent(option))

    def _purpose(self, row: Row, option: Option) -> None:
        view = self._view
        row.flag("is_errand", any(errand.deed == option for errand in self._reading.errands))
        row.put("favour", favour_of(view, view.effects(option)) / 2 if option.prop else 0.0)
        is_shared = bool(option.prop or option.ally or option.trick)
        row.flag("friend_will", is_shared and friend_will(view, option))

    def _outcome(self, option: Option) -> RollOutcome:
        view = self._view
        match option.kind:
            case "invoke":
                return self._rerolled if option.effect == "reroll" else self._with_a_bonus
            case "pass" if view.situation.role:
                return outcome_at(view.contest, view.margin or 0)
            case "absorb":
                life = view.life(view.me, view.situation.track)
                cost = life.cost(view.stress or 0, option.consequences or ())
                if cost is None:
                    return RollOutcome(0.0, 1.0, 1.0)
                return RollOutcome(1.0, cost / life.left, 0.0)
            case "drain":
                frailty = 1 / view.life(view.me, option.pool).span
                return RollOutcome(float(view.survives_winding(option.pool)), frailty, 0.0)
            case "call" | "stare":
                stare = option.skill or "intimidation"
                win, lose = view.showdown.chances(option.step or "staredown", stare)
                return RollOutcome(win, lose, 0.0)
            case "accept":
                return RollOutcome(view.chance_to_outdraw(view[view.situation.opponent]), 0.0, 0.0)
            case "sneak":
                return RollOutcome(view.chance_to_sneak(option.zone), 0.0, 0.0)
        return NOTHING

    def _after_bonuses(self, count: int) -> RollOutcome:
        view = self._view
        return outcome_at(view.contest, (view.margin or 0) + count * view.rules.invoke_bonus)

    @cached_property
    def _with_a_bonus(self) -> RollOutcome:
        return self._after_bonuses(1)

    @cached_property
    def _with_every_bonus(self) -> RollOutcome:
        bonuses = [option for option in self._options if option.effect == "bonus"]
        free = sum(bool(option.free) for option in bonuses)
        return self._after_bonuses(free + min(len(bonuses) - free, self._view.me.fate_points))

    @cached_property
    def _rerolled(self) -> RollOutcome:
        return outcome_of_reroll(self._view.contest)
