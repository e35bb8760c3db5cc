"""A request as plain text, for a reader who has seen nothing else of the fight or its rules."""

from sixgun.engine import Request, View
from sixgun.engine.events import CardDealt, Entered, InitiativeRolled, OrderSet, ScrambleRolled
from sixgun.engine.narration import Narrator
from sixgun.engine.records import asdict

from ..presentation.board import board_of
from ..presentation.board_words import board_lines
from ..presentation.choices import Choice
from ..presentation.menus import menu_of
from ..presentation.pages import how_to_win, zone_paragraph
from ..presentation.rulebook import rules_in_brief

_MOST_NEWS = 500  # Characters.
_ON_THE_BOARD = (CardDealt, Entered, InitiativeRolled, OrderSet, ScrambleRolled)


def prompt_for(request: Request) -> str:
    """A prompt that stands alone: the rules in brief, the board, the news and the choices.

    The choices are `request.options`, numbered from 1. It holds only what the seat may know.
    """
    view, menu = request.view, menu_of(request)
    when = f"It is round {view.round}." if view.round else "The fight is about to begin."
    opening = f"You are {view.me.name}, of the side {view.me.side}, in a Western gunfight."
    choices = [_choice_line(number, each) for number, each in enumerate(menu.choices, 1)]
    sections = [
        [f"{opening} {how_to_win(view)} {when}", rules_in_brief(view)],
        _section("The ground:", _ground(view)),
        _section(
            "Who is here, fastest first:" if view.order else "Who is here:",
            board_lines(board_of(view)),
        ),
        _section("Since your last choice:", _news(request)),
        [menu.question, *choices],
        [f"Reply with the number of one choice, from 1 to {len(choices)}."],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _section(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"- {line}" for line in lines)] if lines else []


def _ground(view: View) -> list[str]:
    return [str(zone_paragraph(view, zone)).strip() for zone in view.zones]


def _news(request: Request) -> list[str]:
    """The latest of what the seat has seen. The board shows what came of the rest."""
    narrator = Narrator()
    narrator.take_rules(asdict(request.view.rules))
    events = [each for each in request.events if not isinstance(each, _ON_THE_BOARD)]
    told = [passage.text for event in events for passage in narrator.tell(event)]
    news: list[str] = []
    while told and sum(map(len, news)) + len(told[-1]) <= _MOST_NEWS:
        news.insert(0, told.pop())
    return news


def _choice_line(number: int, choice: Choice) -> str:
    terms = "; ".join(filter(None, (choice.gist, choice.detail)))
    return f"{number}. {choice.label}: {terms}" if terms else f"{number}. {choice.label}"
