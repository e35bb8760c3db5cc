"""Words as people type them: comparing them, suggesting them and printing them safely."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_OTHER_SPELLINGS = {
    "armor": "armour",
    "ax": "axe",
    "defense": "defence",
    "honour": "honor",
    "manoeuvre": "maneuver",
    "saber": "sabre",
    "vigor": "vigour",
}
_LONGEST_LIST = 900  # In characters: room for any vocabulary of the game's own.
_SHORTEST_WITH_TWO_SLIPS = 8  # Below this, two slips make another word: closest, slowest.
_SHORTEST_BEGINNING = 3


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name's identity: letter case is ignored, and spaces, hyphens and underscores are alike."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return _SEPARATORS.sub("_", plain).strip("_")


@lru_cache(maxsize=4096)
def fold_term(term: str) -> str:
    """Like `fold`, for the game's own words, which have American and British spellings."""
    return "_".join(_OTHER_SPELLINGS.get(word, word) for word in fold(term).split("_"))


def find(typed: str, known: Iterable[str]) -> str | None:
    """The known word that was meant, if any."""
    known = tuple(known)
    for identity in (fold, fold_term):
        wanted = identity(typed)
        for word in known:
            if identity(word) == wanted:
                return word
    return None


def unknown(
    what: str, typed: str, known: Iterable[str], synonyms: Mapping[str, str] | None = None
) -> str:
    """Say that `typed` is no known `what`, and what was likely meant or else what there is.

    `synonyms` leads from words that people try to what they should write.
    """
    words = {fold(word): word for word in known}
    others = {fold(word): meant for word, meant in (synonyms or {}).items()}
    complaint, identity = f"unknown {what} {shown(typed)}", fold(typed[:200])
    if meant := mistyped(identity, words | others) or _cut_short(identity, words):
        return f"{complaint}; did you mean {meant!r}?"
    return f"{complaint}; choose from {_listed(list(words.values()))}" if words else complaint


def mistyped(typed: str, meanings: Mapping[str, str]) -> str | None:
    """Only a near miss counts, since a wrong suggestion that is taken does more harm than none."""
    from rapidfuzz.distance import OSA  # Only errors need it.

    # A slip is a letter that is wrong, added, left out or swapped with the next.
    for slips in range(3 if len(typed) >= _SHORTEST_WITH_TWO_SLIPS else 2):
        for word, meant in meanings.items():
            if slips < len(word) and OSA.distance(typed, word, score_cutoff=slips) <= slips:
                return meant
    return None


def _cut_short(typed: str, words: Mapping[str, str]) -> str | None:
    """The word that begins so, if only one does."""
    begun = [word for identity, word in words.items() if identity.startswith(typed)]
    return begun[0] if len(begun) == 1 and len(typed) >= _SHORTEST_BEGINNING else None


def _listed(words: list[str]) -> str:
    lengths = accumulate(len(word) + len(", ") for word in words)
    room_for = sum(length <= _LONGEST_LIST for length in lengths)
    return ", ".join(words if room_for == len(words) else [*words[:room_for], "..."])


def shown(value: object) -> str:
    """A value as an error message quotes it: short, however long the value."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 80
    return brief.repr(value)


def printable(text: str) -> str:
    """One line of somebody's text, with whatever would steer a terminal spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_lines(text: str) -> str:
    return "\n".join([printable(line) for line in text.split("\n")])


def slug(text: str, for_punctuation: str = "-") -> str:
    """Its letters, marks and digits, in any script, joined by hyphens: safe in a file's name."""
    words = _SEPARATORS.sub("-", text)
    is_kept = [each == "-" or unicodedata.category(each)[0] in "LMN" for each in words]
    kept = [each if keep else for_punctuation for each, keep in zip(words, is_kept, strict=True)]
    return re.sub("-+", "-", "".join(kept)).strip("-")


def storable(text: str) -> str:
    """Text from an agent, less any stray surrogates, which UTF-8 can't hold."""
    return text.encode(errors="replace").decode()


def spaced(identifier: str) -> str:
    return identifier.replace("_", " ")


def as_chance(chance: float) -> str:
    """In whole percents, but never 0% or 100% unless it is so."""
    if 1e-9 < chance < 1 - 1e-9:
        chance = min(max(chance, 0.01), 0.99)
    return f"{chance:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: tuple[str, ...]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def names_of(who: Sequence[str], most: int = 4) -> str:
    return listed(tuple(who)) if len(who) <= most else f"{who[0]} and {len(who) - 1} more"
