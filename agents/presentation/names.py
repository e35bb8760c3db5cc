"""What combatants are called for short: a letter, or a last name."""

from collections.abc import Iterator
from itertools import chain
from string import ascii_lowercase, ascii_uppercase

from sixgun.engine import Portrait, View


def letters(view: View) -> dict[str, str]:
    """Whose name each letter stands for: capitals for allies, and small letters for enemies."""
    return {letter: who.name for letter, who in _lettered(view)}


def letter_of(view: View, name: str) -> str:
    """The viewer is @, and a combatant for whom the alphabet has run out is *."""
    if name == view.me.name:
        return "@"
    return next((letter for letter, who in _lettered(view) if who.name == name), "*")


def _lettered(view: View) -> Iterator[tuple[str, Portrait]]:
    allies = zip(ascii_uppercase, view.allies, strict=False)
    return chain(allies, zip(ascii_lowercase, view.enemies, strict=False))


def last_name(view: View, name: str) -> str:
    """The last word of a combatant's name, if it is his alone, and otherwise all of it."""
    last = name.split()[-1]
    bearers = [each for each in view.everybody if each.name.split()[-1] == last]
    return name if last.isdecimal() or len(bearers) > 1 else last
