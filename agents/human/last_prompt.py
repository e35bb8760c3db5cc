"""The prompt after the fight: look around, go back, or leave."""

import attrs

from sixgun.engine import View
from sixgun.engine.words import fold, shown

from ..presentation.audience import Audience
from ..presentation.look_back import LookBack
from ..presentation.names import letters
from .commands import QUIT, UNDO, Undo
from .look_ups import looked_up
from .phrasebook import look_up_phrases
from .prompt import Display, Entry, Prompt


async def linger(
    display: Display, view: View, audience: Audience, review: LookBack, may_undo: bool
) -> None:
    """Prompt until he leaves. Raises `Undo` if he goes back."""
    entries = []
    may_go_back = may_undo and review.seq is not None
    if may_go_back:
        when = f"round {review.round}" if review.round else "the opening"
        entries.append(Entry((), "back", f"to that decision, in {when}", command="back"))
    if may_undo:
        entries.append(Entry((), "undo", "your last decision", command="undo"))
    entries.append(Entry((), "story", "read it all again", command="story"))
    prompt = Prompt(
        view=view,
        question="The fight is over. `look` and `rules` still work.",
        entries=entries,
        enter="walk away",
        phrases=["back", *look_up_phrases(view)],
    )
    commands = {str(number): entry.command for number, entry in enumerate(entries, 1)}
    await display.before_question(prompt)
    while line := await display.read(prompt):
        line = commands.get(line, line)
        if fold(line) in (*QUIT, "leave"):
            return
        if fold(line) in ("back", "b") and may_go_back:
            raise Undo(review.seq)
        if fold(line) in UNDO and may_undo:
            raise Undo
        page = looked_up(line, view, "turn", letters(view) if display.is_screen else {}, audience)
        if page is not None and not isinstance(page, str):
            await display.show(page)
            page = ""
        complaint = f"{shown(line)} does nothing now that the fight is over."
        prompt = attrs.evolve(prompt, remark=complaint if page is None else page)
