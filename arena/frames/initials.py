"""Short labels for a crowded board, no two of them alike."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from wcwidth import iter_graphemes

_MOST_WORDS = 3
_MOST_LETTERS = 3  # Of the last word.
# Unicode categories. Modifier letters are left out, since some of them serve as apostrophes.
_LETTERS, _SYMBOLS = ("Lu", "Ll", "Lt", "Lo", "N"), ("S", "P")


def initials_of(names: Sequence[str]) -> dict[str, str]:
    """Trooper 12 is T12. Bart and Bill are Ba and Bi, and those that still agree get a number."""
    labels = {name: _initials(name, 1) for name in names}
    for letters in range(2, _MOST_LETTERS + 1):
        uses = Counter(labels.values())
        labels |= {name: _initials(name, letters) for name in names if uses[labels[name]] > 1}
    uses = Counter(labels.values())
    for number, name in enumerate(names, 1):
        if uses[labels[name]] > 1:
            labels[name] = f"{_initials(name, 1)}#{number}"
    return labels


def _initials(name: str, letters: int) -> str:
    words, number = name.split(), ""
    if len(words) > 1 and (digits := words[-1].strip("#()")).isdecimal():
        words, number = words[:-1], digits[-3:]
    spelled = _only(_LETTERS, words) or _only(_SYMBOLS, words) or [[]]
    *first, last = spelled[-_MOST_WORDS:]
    return "".join([*(word[0] for word in first), *last[:letters], number])


def _only(categories: tuple[str, ...], words: list[str]) -> list[list[str]]:
    """The words that have such characters, with no others. An accent or a flag is never split."""
    kept = [
        [it for it in iter_graphemes(word) if unicodedata.category(it[0]).startswith(categories)]
        for word in words
    ]
    return [word for word in kept if word]
