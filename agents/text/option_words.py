"""Reading an option from a few words, such as `shoot rustler`, for people and for tests alike."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sixgun.engine import Option
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.option_kinds import OptionKind
from sixgun.engine.phrases import describe
from sixgun.engine.records import replace
from sixgun.engine.rules.actions import ACTIONS
from sixgun.engine.words import fold, fold_term

FILLERS = frozenset(
    {"a", "an", "and", "at", "for", "from", "into", "it", "on", "the", "to", "with"}
)
# For answers that are not actions, whose records have their own.
_OTHER_VERBS: dict[OptionKind, str] = {
    "invoke": "use tag",
    "pass": "no skip hold",
    "play": "yes joker spend",
    "point": "aim draw",
    "shoot": "fire",
    "wait": "hold",
    "back_down": "holster",
    "accept": "yes",
    "refuse": "no decline",
    "finish": "leave put",
    "call": "yes",
    "fire": "shoot stake",
}
_OTHER_DETAILS = {
    "self": "me myself",
    "foe": "him her",
    "killed": "kill",
    "brain": "composure",
    "belly": "health",
}
_NUMBERS = {
    "once": "1",
    "one": "1",
    "twice": "2",
    "two": "2",
    "thrice": "3",
    "three": "3",
    "four": "4",
}
_NICKNAMES = {
    "revolver": "pistol sixgun",
    "derringer": "pistol",
    "winchester": "rifle",
    "carbine": "rifle",
}


class Fit(NamedTuple):
    """How well some words fit an option. A greater one is better."""

    whole_verb: bool
    has_verb: bool
    names_begun: int
    names_whole: int
    is_named_in_full: bool


def words_in(text: str) -> list[str]:
    return [word for word in re.split(r"[\s_,.:;!\"()+]+", fold(text)) if word]


def number_in(word: str) -> int | None:
    """The number of shots that a word such as `twice`, `3` or `x3` asks for."""
    digits = _NUMBERS.get(word, word.removeprefix("x"))
    return int(digits) if digits.isdecimal() else None


def own_verbs(option: Option) -> list[str]:
    """The words that its kind and its description begin with."""
    described = describe(option) if option.kind != "finish" else ""
    return [words[0] for words in map(words_in, (option.kind, described)) if words]


def verbs_for(option: Option, weapon: Weapon | None = None) -> list[str]:
    """With those that a person may say instead."""
    if action := ACTIONS.get(option.kind):
        return [*own_verbs(option), *action.verbs_with(weapon)]
    return [*own_verbs(option), *_OTHER_VERBS.get(option.kind, "").split()]


def fit(
    option: Option,
    words: list[str],
    verbs: list[str],
    weapons: Mapping[str, Weapon],
    exact: bool = False,
) -> Fit | None:
    """None unless every word fits. Unless `exact`, words and names may be cut short."""
    if not words:
        return None
    verb = _take(fold_term(words[0]), list(verbs), exact)
    if verb is None and option.kind in ACTIONS:
        return None  # An action needs its verb: "dob" could be anything.
    unused = words_in(option.subject or option.aspect)
    details, named, whole = _details(option, weapons), 0, 0
    for word in words[1:] if verb else words:
        if word in FILLERS and word not in unused:
            continue
        if found := _take(word, unused, exact):
            named, whole = named + 1, whole + (found == word)
        elif word.isdecimal() and named and any(each.isdecimal() for each in unused):
            return None  # "bandit 2" is a name, and never two shots at Bandit 1.
        elif not _take(_NUMBERS.get(word, fold_term(word)), details, exact):
            return None
    if (not verb and FILLERS.issuperset(words)) or (exact and named and unused):
        return None
    return Fit(verb == fold_term(words[0]), bool(verb), named, whole, bool(named) and not unused)


def _take(word: str, among: list[str], exact: bool) -> str | None:
    """Remove the word that this is, or is the start of. Numbers must be whole."""
    starts = [] if exact or word.isdecimal() else [each for each in among if each.startswith(word)]
    found = word if word in among else next(iter(starts), None)
    if found:
        among.remove(found)
    return found


def _details(option: Option, weapons: Mapping[str, Weapon]) -> list[str]:
    """All else that may be said of it, apart from its verb and its subject."""
    unnamed = replace(option, target="", zone="", ally="", prop="", aspect="", shots=0)
    words = words_in(describe(unnamed))
    if option.kind != "finish":
        del words[:1]
    synonyms = _OTHER_DETAILS.get(option.on or option.how or option.pool, "")
    words += words_in(f"{option.trick} {option.on} {synonyms}")
    if option.weapon in weapons and weapons[option.weapon].is_gun:
        words += ["gun", *_NICKNAMES.get(option.weapon, "").split()]
    if option.shots:
        words += [str(option.shots), f"x{option.shots}", "shot", "shots", "stick", "sticks"]
    if option.effect == "bonus":
        words.append("2")
    if option.consequences is not None:
        words.append("consequence" if option.consequences else "none")
    return words


def stakes_in(words: list[str]) -> tuple[int | None, int | None] | None:
    """The tags and the fate in `2 1`, or in `2 tags 1 fate` in either order, if given."""
    text = " ".join(word for word in words if word not in {*FILLERS, "staking", "point", "points"})
    if bare := re.fullmatch(r"(\d+)(?: (\d+))?", text):
        return int(bare[1]), int(bare[2]) if bare[2] else None
    if not re.fullmatch(r"(\d+ ?(tags?|fate) ?)*", text):
        return None
    given = {what: int(number) for number, what in re.findall(r"(\d+) ?(tag|fate)", text)}
    return given.get("tag"), given.get("fate")
