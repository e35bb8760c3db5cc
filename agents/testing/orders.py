"""Orders: an option put in a few words, such as "reload", "attack Sheriff" or "move to jail"."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

import attrs

from sixgun.engine import InputError, Option, Scenario
from sixgun.engine.model.sheet import SEVERITIES, SHOWDOWN_STEPS
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS
from sixgun.engine.words import fold_term, shown, unknown

from ..text.option_words import FILLERS, fit, own_verbs, stakes_in, words_in

_VERBS: dict[RequestKind, str] = {
    "invoke": "invoke bonus reroll pass",
    "absorb": "absorb take none mild major severe",
    "finish": "finish knocked_out out_of_action killed",
    "winded": "drain brain belly",
    "joker": "play bank",
    "many": "play pass",
    "standoff": "point shoot wait back_down",
    "react": "shoot pass",
    "return_fire": "shoot pass",
    "challenge": "accept refuse",
    "duel": "steady extra_shot add shoot",
    "call": "call pass",
    "staredown": "stare intimidation resolve",
    "clock": "place self foe",
    "shot": "fire",
}
_DETAILS = (*SHOWDOWN_STEPS, "no consequence", "yourself", "staking", "joker", "fate")
_OF_A_CONSEQUENCE = {*SEVERITIES, "no", "none", "consequence"}
_COUNT = re.compile(r"\d+|(shot|stick|tag|point)s?")


def _beginnings() -> dict[RequestKind, list[str]]:
    """The words that an order can begin with, by the request that it answers."""
    turn = [verb for action in ACTIONS.values() for verb in (action.kind, *action.tricks)]
    turn += [describe(action.option()) for action in ACTIONS.values() if not action.fields]
    return {"turn": turn, **{kind: verbs.split() for kind, verbs in _VERBS.items()}}


def verbs() -> list[str]:
    return [verb for each in _beginnings().values() for verb in each]


@attrs.frozen
class Order:
    text: str
    kinds: tuple[RequestKind, ...]  # The requests that it could answer.

    @classmethod
    def parse(cls, text: str, names: Sequence[str] = ()) -> "Order":
        """Given the `names` that there are, it refuses any other."""
        order = cls(text, cls.kinds_for(text))
        if not order.kinds:
            raise InputError(unknown("action", text.strip().partition(" ")[0], verbs()))
        if names and (mistake := order.mistake(names)):
            raise InputError(mistake)
        return order

    def within(self, scenario: Scenario) -> "Order":
        """Where there are no props, "take" and "shoot at" are never meant for a turn."""
        others = tuple(kind for kind in self.kinds if kind != "turn")
        is_for_props = any(
            action.needs_props and _begin_with(words_in(self.text), action.kind)
            for action in ACTIONS.values()
        )
        if is_for_props and others and not scenario.props:
            return attrs.evolve(self, kinds=others)
        return self

    @staticmethod
    def kinds_for(text: str) -> tuple[RequestKind, ...]:
        """The requests that these words could answer: none, if they aren't an order."""
        words = words_in(text)
        if _begin_with(words, "take") and (taken := set(words[1:]) - FILLERS):
            return ("absorb",) if taken <= _OF_A_CONSEQUENCE else ("turn",)
        return tuple(
            kind
            for kind, verbs in _beginnings().items()
            if any(_begin_with(words, it) for it in verbs)
        )

    def fits(self, option: Option) -> bool:
        """Whether all that it says is true of this option. It needn't say everything."""
        words = words_in(self.text)
        if option.kind != "fire":
            return fit(option, words, own_verbs(option), {}, exact=True) is not None
        stakes = stakes_in(words[1:]) if words[:1] == ["fire"] else None
        return (
            stakes is not None
            and stakes[0] in (None, option.tags)
            and stakes[1] in (None, option.fate)
        )

    def mistake(self, names: Sequence[str]) -> str | None:
        """What it says that no option could have, where there are only these names."""
        if "invoke" in self.kinds:  # Aspects get their names in play.
            return None
        parts = [*names, *verbs(), *FILLERS, *_DETAILS]
        parts.sort(key=len, reverse=True)
        rest = words_in(self.text)
        while rest and (known := _known_start(rest, parts)):
            rest = rest[known:]
        if not rest:
            return None
        name = " ".join(
            [rest[0], *takewhile(lambda word: not _known_start([word], parts), rest[1:])]
        )
        return f"{shown(self.text)}: {unknown('name', name, names)}"


def names_in(scenario: Scenario) -> tuple[str, ...]:
    """All that an order can name."""
    people = [sheet.name for sheet in scenario.combatants]
    zones, props = [it.name for it in scenario.zones], [it.name for it in scenario.props]
    return (*people, *zones, *props, *scenario.weapons, *WEAPONS)


def _begin_with(words: list[str], phrase: str) -> bool:
    start = words_in(fold_term(phrase))
    return list(map(fold_term, words[: len(start)])) == start


def _known_start(words: list[str], parts: Iterable[str]) -> int:
    """How many of the first words are one of these parts, or a count."""
    lengths = (len(words_in(part)) for part in parts if _begin_with(words, part))
    return next(lengths, 0) or bool(_COUNT.fullmatch(words[0]))
