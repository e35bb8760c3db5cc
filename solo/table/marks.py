"""How a combatant is marked on the screen: a colour, a letter, and as much of a name as fits."""

from rich.cells import cell_len
from rich.text import Text

from sixgun.agents.presentation.names import last_name, letter_of
from sixgun.engine import Portrait, View

COVER, OBJECTIVE = "▒", "◆"  # These are their marks on the map.
_ENDING = 3  # The letters kept of a name that is cut in the middle.


def colour_of(view: View, combatant: Portrait) -> str:
    if not combatant.standing:
        return "dim"
    if combatant.side == view.me.side:
        return "bold green" if combatant is view.me else "green"
    sides = list(dict.fromkeys(enemy.side for enemy in view.enemies))
    return ("red", "magenta", "blue")[sides.index(combatant.side) % 3]


def token(view: View, combatant: Portrait) -> Text:
    return Text.assemble((letter_of(view, combatant.name), colour_of(view, combatant)))


def named(view: View, combatant: Portrait, name: str = "") -> Text:
    return token(view, combatant).append(f" {name or combatant.name}", colour_of(view, combatant))


def short_name(view: View, name: str, width: int) -> str:
    """A name in this width, keeping what tells him from the others: "N. Hand 2"."""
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
