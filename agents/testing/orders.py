"""Orders: an option put in a few words, such as "reload", "attack Sheriff" or "move to jail"."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

import attrs

from sixgun.engine import InputError, Option, Scenario
from sixgun.engine.model.sheet import SHOWDOWN_STEPS
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.options import RequestKind
from sixgun.engine.phrases import describe, spaced
from sixgun.engine.words import fold_term, shown, unknown

# The words that an order can begin with, by the request that it answers.
_VERBS: dict[RequestKind, str] = {
    "turn": "attack spray throw cover move sneak defend reload intimidate maneuver aim rattle trip "
    "bandage flee surrender step steady extra_shot quick_reload full_defence add",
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
VERBS = " ".join(_VERBS.values()).split()
_FILLERS = ("a", "and", "at", "for", "into", "on", "the", "to", "with")
_DETAILS = (*SHOWDOWN_STEPS, "no consequence", "it", "yourself", "staking", "points")
_COUNT = re.compile(r"\d+_(shot|stick|tag|fate)s?_")


@attrs.frozen
class Order:
    text: str
    kinds: tuple[RequestKind, ...]  # The requests that it could answer.

    @classmethod
    def parse(cls, text: str, names: Sequence[str] = ()) -> "Order":
        """Given the `names` that there are, it refuses any other."""
        order = cls(text, cls.kinds_for(text))
        if not order.kinds:
            raise InputError(unknown("action", text.strip().partition(" ")[0], VERBS))
        if names and (mistake := order.mistake(names)):
            raise InputError(mistake)
        return order

    @staticmethod
    def kinds_for(text: str) -> tuple[RequestKind, ...]:
        """The requests that these words could answer: none, if they aren't an order."""
        begins_with = _words(text).startswith
        return tuple(
            kind for kind, verbs in _VERBS.items() if begins_with(tuple(map(_words, verbs.split())))
        )

    def fits(self, option: Option) -> bool:
        """Whether all that it says is true of this option. It needn't say everything."""
        return not _left_over(_words(self.text), _parts_of(option))

    def mistake(self, names: Sequence[str]) -> str | None:
        """What it says that no option could have, where there are only these names."""
        if "invoke" in self.kinds:  # Aspects get their names in play.
            return None
        bare = [describe(Option(verb)) for verb in VERBS]
        bare += [describe(Option("maneuver", trick=verb)) for verb in VERBS]
        parts = [*names, *VERBS, *bare, *_FILLERS, *_DETAILS]
        rest = _left_over(_words(self.text), parts)
        while count := _COUNT.match(rest):
            rest = _left_over(rest[count.end() :], parts)
        if not rest:
            return None
        first, *others = spaced(rest).split() or [""]
        name = " ".join([first, *takewhile(lambda word: _left_over(f"{word}_", parts), others)])
        return f"{shown(self.text)}: {unknown('name', name, names)}"


def names_in(scenario: Scenario) -> tuple[str, ...]:
    """All that an order can name."""
    people = [sheet.name for sheet in scenario.combatants]
    return (*people, *[zone.name for zone in scenario.zones], *scenario.weapons, *WEAPONS)


def _left_over(words: str, parts: Iterable[str]) -> str:
    """The words from the first that is none of these parts."""
    longest_first = sorted(map(_words, parts), key=len, reverse=True)
    while part := next(filter(words.startswith, longest_first), None):
        words = words.removeprefix(part)
    return words


def _words(text: str) -> str:
    """Folded words, each with a mark after it, so that a prefix is always of whole words."""
    return fold_term(re.sub(r"[(),+\"]", " ", text)) + "_"


def _parts_of(option: Option) -> list[str]:
    parts = [describe(option), option.kind, *_FILLERS]
    parts += [option.target, option.zone, option.ally, option.weapon]
    parts += [option.trick, option.aspect, option.effect, option.how, option.pool]
    parts += [option.step, option.skill, option.on]
    if option.consequences is not None:
        parts += option.consequences or ["none"]
    counts = {"shot": option.shots, "stick": option.shots, "tag": option.tags, "fate": option.fate}
    for noun, count in counts.items():
        if count is not None:
            parts += [f"{count} {noun}", f"{count} {noun}s"]
    return [part for part in parts if part]
