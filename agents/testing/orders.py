"""Orders: an option put in a few words, such as "reload", "attack Sheriff" or "move to jail"."""

import re

import attrs

from sixgun.engine import InputError, Option
from sixgun.engine.options import RequestKind
from sixgun.engine.phrases import describe
from sixgun.engine.words import fold_term, unknown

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


@attrs.frozen
class Order:
    text: str
    kinds: tuple[RequestKind, ...]  # The requests that it could answer.

    @classmethod
    def parse(cls, text: str) -> "Order":
        if kinds := cls.kinds_for(text):
            return cls(text, kinds)
        raise InputError(unknown("action", text.strip().partition(" ")[0], VERBS))

    @staticmethod
    def kinds_for(text: str) -> tuple[RequestKind, ...]:
        """The requests that these words could answer: none, if they aren't an order."""
        begins_with = _words(text).startswith
        return tuple(
            kind for kind, verbs in _VERBS.items() if begins_with(tuple(map(_words, verbs.split())))
        )

    def fits(self, option: Option) -> bool:
        """Whether all that it says is true of this option. It needn't say everything."""
        parts = sorted(map(_words, _parts_of(option)), key=len, reverse=True)
        rest = _words(self.text)
        while rest:
            part = next((part for part in parts if rest.startswith(part)), None)
            if part is None:
                return False
            rest = rest.removeprefix(part)
        return True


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
