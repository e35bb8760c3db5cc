"""The rows over the street that say what each side must do, and how the clock stands."""

from collections.abc import Sequence

from rich.text import Text

from sixgun.agents.presentation.names import last_name
from sixgun.agents.presentation.scene_words import progress_of, still_to_come, trigger_line
from sixgun.engine import View
from sixgun.engine.model.set_piece import Objective
from sixgun.engine.records import replace
from sixgun.engine.rules.objectives.kinds import aim_of

from .layout import wrapped
from .marks import colour_of

_GAP = Text("   ")
_MOST_ROWS = 3


def objective_rows(view: View, width: int) -> list[Text]:
    """Mine and then theirs, in one row if they fit. What a round will bring gets any room left."""
    rows = [_mine(view), _theirs(view)] if view.objectives else []
    if rows and _GAP.join(rows).cell_len <= width:
        rows = [_GAP.join(rows)]
    timed = [each for each in still_to_come(view) if each.when.round]
    if timed:
        deciding = [each for each in timed if each.win or each.lose]
        soonest = min(deciding or timed, key=lambda each: each.when.round)
        note = Text.assemble((trigger_line(soonest), "yellow"))
        roomy = [row for row in rows if _GAP.join([row, note]).cell_len <= width]
        if roomy:
            roomy[-1].append(_GAP + note)
        elif deciding or not rows:
            rows.append(note)
    return [part for row in rows for part in wrapped(row, width)][:_MOST_ROWS]


def _mine(view: View) -> Text:
    return Text.assemble(("You: ", "bold green"), _aims(view, view.me.side))


def _theirs(view: View) -> Text:
    colours = {each.side: colour_of(view, each) for each in view.enemies if each.standing}
    sides = dict.fromkeys(each.side for each in view.enemies)
    return _GAP.join(
        Text.assemble((f"{side}: ", colours.get(side, "dim")), _aims(view, side)) for side in sides
    )


def _aims(view: View, side: str) -> Text:
    """Those with a clock come first, since they are the most pressing."""
    own: Sequence[Objective] = [each for each in view.objectives if each.side == side]
    if not own:
        return Text(
            "stop them" if side == view.me.side else "stop you" if _has_any(view) else "fight"
        )
    return Text("; ").join(_aim(view, each) for each in sorted(own, key=lambda it: not it.rounds))


def _has_any(view: View) -> bool:
    return any(each.side == view.me.side for each in view.objectives)


def _aim(view: View, objective: Objective) -> Text:
    who = tuple(last_name(view, name) for name in objective.who)
    words = aim_of(replace(objective, who=who))
    mine = [aim_of(each) for each in view.objectives if each.side == view.me.side]
    if objective.side != view.me.side and mine == [aim_of(objective)]:
        words = "the same"
    aim = Text.assemble((words, "dim" if objective.status == "failed" else ""))
    if progress := progress_of(objective):
        aim.append(f" ({progress})", "bold yellow")
    return aim
