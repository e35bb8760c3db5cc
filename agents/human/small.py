"""Questions too small to stop the game for. Their answer is always the default, which is free."""

from sixgun.engine import Request, View
from sixgun.engine.phrases import spaced
from sixgun.engine.rules.harm.stress import free_box

from . import stakes

ANSWERED_FOR_HIM = "a small question, answered for the player"  # The note that the log keeps.
_WORST_WIND = 3


def why_small(request: Request) -> str | None:
    """What to tell the player, if this question can be answered for him."""
    view = request.view
    match request.kind:
        case "invoke":
            return _needless_invocation(request)
        case "absorb" if not stakes.survives(view, view.me, view.situation.track, view.stress or 0):
            return "no consequence could have soaked that"
        case "finish" if _is_small_fry(view):
            return f"{view.situation.opponent} is left {spaced(request.default.how)}"
        case "winded" if _can_spare(view, request.default.pool):
            return f"it came off {request.default.pool.title()}, which can best spare it"
    return None


def _needless_invocation(request: Request) -> str | None:
    view = request.view
    margin, role = view.margin or 0, view.situation.role
    if role == "initiative":
        # A pass is final here, so a lead is safe only if no enemy can add to his roll.
        rivals = [each for each in view.enemies if each.standing]
        if margin > 0 and not any(each.fate_points or each.marks for each in (view.me, *rivals)):
            return "no aspect was needed to go first"
        return None
    # Should the other man turn the roll around, the player is asked again.
    if stakes.wins_at(view, margin):
        more_would_tell = role == "attack" and stakes.stress_at(view, margin) is not None
        if more_would_tell and not stakes.takes_out_at(view, margin):
            return None
        return "no aspect was needed"
    best = _best_margin(request)
    if role == "attack" and not stakes.wins_at(view, best):
        return "no aspect could have saved that roll"
    return None


def _best_margin(request: Request) -> int:
    view = request.view
    aspects = len({option.aspect for option in request.options if option.aspect})
    free = len({option.aspect for option in request.options if option.free})
    uses = min(aspects, free + view.me.fate_points)
    bonus = view.rules.invoke_bonus
    rerolled = max(stakes.margins_after_reroll(view)) + (uses - 1) * bonus
    return max((view.margin or 0) + uses * bonus, rerolled)


def _is_small_fry(view: View) -> bool:
    """How the fight's last blow ends, or a notable's, is the player's story to tell."""
    victim = view[view.situation.opponent]
    is_the_last = sum(each.standing for each in view.enemies) == 1
    return not (victim.sheet_aspects or is_the_last)


def _can_spare(view: View, pool: str) -> bool:
    me = view.me
    if view.rules.harm == "stress":
        track = "composure" if pool == "brain" else "health"
        return free_box(me, track, _WORST_WIND) is not None
    return (me.brain if pool == "brain" else me.belly) > _WORST_WIND
