"""Questions too small to stop the game for. Their answer is always the default, which is free."""

from sixgun.engine import Life, Request, View
from sixgun.engine.rules.perks.last_shot import last_shot_of_the_victim
from sixgun.engine.words import spaced

from .roll_outcomes import pool_name
from .spending import HOPELESS, affordable, chance_with_everything, outlays

ANSWERED_FOR_HIM = "a small question, answered for the player"  # The log keeps this note.
_SCRATCH = 2


def why_small(request: Request) -> str | None:
    """What to tell the player, if this question can be answered for him."""
    view = request.view
    match request.kind:
        case "invoke":
            return _needless_invocation(request)
        case "absorb":
            life, stress = view.life(view.me, view.situation.track), view.stress or 0
            if not life.survives(stress):
                return "no consequence could have soaked that"
            if _is_a_scratch(life, stress):
                return "too slight for a consequence"
        case "finish" if _is_minor_victim(view):
            return f"{view.situation.opponent} is left {spaced(request.default.how)}"
        case "winded" if view.survives_winding(request.default.pool):
            return f"it came off {pool_name(view, request.default)}, which can best spare it"
    return None


def can_save_fate(request: Request) -> bool:
    """Whether an `invoke` offers no free tag, and nobody's being taken out hangs on it."""
    view = request.view
    if _has_a_tag(request):
        return False
    margins = [view.margin or 0, *(outlay.margin for outlay in outlays(request))]
    return not any(view.contest.takes_out_at(margin) for margin in margins)


def _has_a_tag(request: Request) -> bool:
    return any(option.free for option in affordable(request, "bonus"))


def _is_a_scratch(life: Life, stress: int) -> bool:
    """Whether it would mark one of my two lowest boxes, and leave a higher one free."""
    box = life.box_for(stress)
    return box is not None and box <= _SCRATCH and life.box_for(box + 1) is not None


def _needless_invocation(request: Request) -> str | None:
    view = request.view
    contest, margin, role = view.contest, view.margin or 0, view.situation.role
    if role == "initiative":
        # A pass is final here, so a lead is safe only if no enemy can add to his roll.
        rivals = [each for each in view.enemies if each.standing]
        if margin > 0 and not any(each.fate_points or each.marks for each in rivals):
            return "no aspect was needed to go first"
        return None
    # Should the other man turn the roll around, the player is asked again.
    if contest.wins_at(margin):
        more_would_tell = role == "attack" and contest.stress_at(margin) is not None
        if more_would_tell and not contest.takes_out_at(margin):
            return None
        return "no aspect was needed"
    if role == "attack" and (chance := chance_with_everything(request)) < HOPELESS:
        return f"no aspect {'was likely to save' if chance else 'could have saved'} that roll"
    if role == "defence" and not _has_a_tag(request):
        stress = contest.stress_at(margin)
        if stress and _is_a_scratch(contest.life_at_stake(), stress):
            return "too slight for a fate point"
    return None


def _is_minor_victim(view: View) -> bool:
    """How the fight's last blow ends, or a notable's, is the player's story to tell."""
    victim = view[view.situation.opponent]
    is_the_last = sum(each.standing for each in view.enemies) == 1
    return not (victim.sheet_aspects or is_the_last or last_shot_of_the_victim(view))
