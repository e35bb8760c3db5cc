"""A tactics file once it has been read: its rules, and how one of them is applied."""

from collections.abc import Mapping
from functools import cached_property, partial

import attrs

from sixgun.engine.option_kinds import OptionKind, RequestKind
from sixgun.engine.options import PASS

from ..lots import highest
from .actions import RuleAction
from .aims import Aim, Preference
from .conditions import Condition, FactTest
from .context import Context, Play

_NO_PLAY = Play(PASS)  # For conditions that don't depend on the play.


@attrs.frozen(eq=False)
class Rule:
    name: str
    place: str  # Where it stands in its file, such as "turn[2]".
    action: RuleAction
    aim: Aim
    conditions: tuple[Condition, ...]  # These are about the request,
    play_conditions: tuple[Condition, ...]  # and these sort out its plays.
    buys: tuple[OptionKind, ...] = ()
    is_counted: bool = True
    is_pinned: bool = False  # `tune` leaves it alone.

    @property
    def every_condition(self) -> tuple[Condition, ...]:
        return self.conditions + self.play_conditions

    @property
    def comparisons(self) -> list[FactTest]:
        return [comparison for condition in self.every_condition for comparison in condition]

    @property
    def recalls(self) -> bool:
        by_target = any(requirement.recalls for requirement in self.aim.requirements)
        return by_target or any(comparison.fact.recalls for comparison in self.comparisons)

    @cached_property
    def _asks_about_the_target(self) -> bool:
        return any(comparison.fact.needs_target for comparison in self.comparisons)

    def apply(self, context: Context) -> Play | str:
        """Its play or, if it has none, why not. Some reasons are given only if they are wanted."""
        for condition in self.conditions:
            if not condition.holds(context, _NO_PLAY):
                return condition.shortfall(context, _NO_PLAY) if context.explains else ""
        action, aim = self.action, self.aim
        plays = action.plays(context, aim)
        if not plays:
            return action.lacking
        if aim.arms and not (plays := [each for each in plays if self._arm_rank(context, each)]):
            return "not with that weapon"
        for requirement in aim.requirements:
            plays = [it for it in plays if it.target and requirement.met_by(context, it.target)]
            if not plays:
                return f"no target is {requirement.word}"
        if action.party and self._asks_about_the_target:
            plays = [play for play in plays if play.target]
            if not plays:
                return "it would catch nobody"
        for condition in self.play_conditions:
            fit = [play for play in plays if condition.holds(context, play)]
            if not fit:
                best = max(plays, key=context.chance) if context.explains else None
                return condition.shortfall(context, best) if best else ""
            plays = fit
        return action.settle(context, aim, self._favourites(context, plays)) or action.lacking

    def _favourites(self, context: Context, plays: list[Play]) -> list[Play]:
        for preference in self.aim.preferences:
            plays = highest(plays, partial(_score, preference, context))
        if len(self.aim.arms) > 1:
            plays = highest(plays, partial(self._arm_rank, context))
        return plays

    def _arm_rank(self, context: Context, play: Play) -> float:
        """Higher for a weapon listed earlier, and 0 for one that isn't listed."""
        weapon, arms = context.view.weapons[play.option.weapon], self.aim.arms
        for index, arm in enumerate(arms):
            if arm.fits(weapon):
                return len(arms) - index
        return 0


def _score(preference: Preference, context: Context, play: Play) -> float:
    return preference.score(context, play.target, play) if play.target else 0


@attrs.frozen
class Expectation:
    who: str
    what: str  # An order, or the name of a rule.


@attrs.frozen(kw_only=True)
class FileTest:
    """One `[[test]]`."""

    place: str
    name: str
    scenario: str | Mapping[str, object]
    settings: Mapping[str, object]
    after: Mapping[str, list[str]]
    request: str
    round: int | None
    seed: int | None
    expectations: tuple[Expectation, ...]


@attrs.frozen(kw_only=True)
class Tactics:
    source: str  # What messages call the file.
    name: str
    description: str
    fallback: str
    keep_scramble: int
    rules: Mapping[RequestKind, tuple[Rule, ...]]
    trials: tuple[FileTest, ...]
    embedded: tuple[tuple[str, str], ...]  # In a log's copy: each fallback file's name and text.

    @property
    def every_rule(self) -> list[Rule]:
        return [rule for rules in self.rules.values() for rule in rules]
