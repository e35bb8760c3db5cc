"""The board in plain lines, for a front end that draws nothing."""

from .board import Board, Figure, Gauge


def board_lines(board: Board) -> list[str]:
    """A line for each combatant who still stands, and then what the fight is about."""
    standing = [each for each in board.figures if each.is_standing]
    return [*(figure_line(each, board.initiative_name) for each in standing), *board.scene]


def figure_line(figure: Figure, initiative_name: str) -> str:
    facts = [f"at {figure.zone}"] if figure.zone else []
    if figure.initiative:
        now = f", now {figure.scramble}" if has_spent_scramble(figure) else ""
        facts.append(f"{initiative_name} {figure.initiative}{now}")
    facts += map(_gauge, figure.tracks)
    facts += [f"{severity} consequence" for severity in figure.consequences]
    facts += map(_gauge, figure.ammo)
    if figure.fate_points:
        facts.append(f"fate {figure.fate_points}")
    if figure.jokers:
        facts.append(f"jokers {figure.jokers}")
    doing = [*(deed.words for deed in figure.deeds), *figure.states]
    facts.append(figure.absence or ", ".join(doing))
    if figure.order:
        facts.append(f"ordered to {figure.order}")
    whose = "you" if figure.relation == "you" else figure.side
    return f"{figure.name} ({whose}): {'; '.join(filter(None, facts))}"


def has_spent_scramble(figure: Figure) -> bool:
    """Whether his Scramble has changed since it set his place in this round."""
    return figure.scramble is not None and str(figure.scramble) != figure.initiative


def _gauge(gauge: Gauge) -> str:
    marks = f" (marked {', '.join(map(str, gauge.marked))})" if gauge.marked else ""
    return f"{gauge.name} {gauge.left}/{gauge.full}{marks}"
