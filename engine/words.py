"""Words as people type them: comparing them, suggesting them and printing them safely."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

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
_MOST_LISTED = 16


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


def unknown(what: str, typed: str, known: Iterable[str]) -> str:
    """Say that `typed` is no known `what`, and what might have been meant."""
    by_identity = {fold(word): word for word in known}
    complaint = f"unknown {what} {shown(typed)}"
    if close := difflib.get_close_matches(fold(typed[:100]), by_identity, n=1):
        return f"{complaint}; did you mean {by_identity[close[0]]!r}?"
    if not by_identity:
        return complaint
    words = list(by_identity.values())
    more = ", ..." if len(words) > _MOST_LISTED else ""
    return f"{complaint}; choose from {', '.join(words[:_MOST_LISTED])}{more}"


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
