"""Short labels for a crowded map, no two of them alike."""

from collections import Counter
from collections.abc import Sequence

_MOST_WORDS = 3
_MOST_LETTERS = 3  # Of the last word.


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
    words = name.split() or [""]
    number = words.pop()[-3:] if len(words) > 1 and words[-1].isdecimal() else ""
    *first, last = words[-_MOST_WORDS:]
    return "".join(word[0] for word in first) + last[:letters] + number
