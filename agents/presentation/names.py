"""What combatants are called for short: a letter, or a last name."""

from string import ascii_lowercase, ascii_uppercase

from sixgun.engine import View


def letters(view: View) -> dict[str, str]:
    """Whose name each letter stands for: capitals for allies, and small letters for enemies."""
    allies = zip(ascii_uppercase, view.allies, strict=False)
    enemies = zip(ascii_lowercase, view.enemies, strict=False)
    return {letter: who.name for letter, who in (*allies, *enemies)}


def letter_of(view: View, name: str) -> str:
    """The viewer is @, and a combatant for whom the alphabet has run out is *."""
    if name == view.me.name:
        return "@"
    for alphabet, people in ((ascii_uppercase, view.allies), (ascii_lowercase, view.enemies)):
        for letter, who in zip(alphabet, people, strict=False):
            if who.name == name:
                return letter
    return "*"


def last_name(view: View, name: str) -> str:
    """The last word of a combatant's name, if it is his alone, and otherwise all of it."""
    last = name.split()[-1]
    bearers = [each for each in view.everybody if each.name.split()[-1] == last]
    return name if last.isdecimal() or len(bearers) > 1 else last
