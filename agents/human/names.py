"""What people are called on a screen: a colour, a letter, and as much of a name as fits."""

from string import ascii_lowercase, ascii_uppercase

from rich.cells import cell_len
from rich.text import Text

from sixgun.engine import Portrait, View

PROP, WATCHED, COVER, OBJECTIVE = "*", "!", "▒", "◆"  # Their marks on the map.
_ENDING = 3  # The letters kept of a name that is cut in the middle.


def colour_of(view: View, combatant: Portrait) -> str:
    if not combatant.standing:
        return "dim"
    if combatant.side == view.me.side:
        return "bold green" if combatant is view.me else "green"
    sides = list(dict.fromkeys(enemy.side for enemy in view.enemies))
    return ("red", "magenta", "blue")[sides.index(combatant.side) % 3]


def letters(view: View) -> dict[str, str]:
    """Whose name each letter stands for: capitals for allies, and small letters for enemies."""
    allies = zip(ascii_uppercase, view.allies, strict=False)
    enemies = zip(ascii_lowercase, view.enemies, strict=False)
    return {letter: who.name for letter, who in (*allies, *enemies)}


def token(view: View, combatant: Portrait) -> Text:
    """His mark on the street: @ for you, or his letter, or * when the alphabet has run out."""
    his = (letter for letter, name in letters(view).items() if name == combatant.name)
    mark = "@" if combatant is view.me else next(his, "*")
    return Text.assemble((mark, colour_of(view, combatant)))


def named(view: View, combatant: Portrait, name: str = "") -> Text:
    return token(view, combatant).append(f" {name or combatant.name}", colour_of(view, combatant))


def last_name(view: View, name: str) -> str:
    """What he is called for short, if it is his alone."""
    last = name.split()[-1]
    bearers = [each for each in view.everybody if each.name.split()[-1] == last]
    return name if last.isdecimal() or len(bearers) > 1 else last


def short_name(view: View, name: str, width: int) -> str:
    """His name in this width, keeping what tells him from the others: "N. Hand 2"."""
    short = _abbreviated(last_name(view, name), width)
    if cell_len(short) <= width:
        return short
    last, side = name.split()[-1], view[name].side
    namesakes = [it for it in view.everybody if it.side == side and it.name.split()[-1] == last]
    if cell_len(last) <= width and len(namesakes) == 1 and not last.isdecimal():
        return last  # His colour and his letter tell him from one on another side.
    others = [last_name(view, each.name) for each in view.everybody if each.name != name]
    if _cut(short, width) not in [_cut(_abbreviated(each, width), width) for each in others]:
        return _cut(short, width)
    return _cut(short, width - cell_len(short[-_ENDING:])) + short[-_ENDING:]


def _abbreviated(name: str, width: int) -> str:
    """With as many of its first words shortened as it takes, down to their initials."""
    words = name.split()
    for index in range(len(words) - 1):
        if (excess := cell_len(" ".join(words)) - width) > 0:
            words[index] = f"{words[index][: -excess - 1] or words[index][0]}."
    return " ".join(words)


def _cut(name: str, width: int) -> str:
    text = Text(name)
    text.truncate(width, overflow="ellipsis")
    return text.plain
