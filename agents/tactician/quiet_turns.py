"""Turns that aren't a matter of odds: making an escape, and having nobody to shoot at."""

from sixgun.engine import Option, Request
from sixgun.engine.model.field import CUT_OFF

from ..purpose.errands import errands
from ..purpose.ground import is_mined
from ..purpose.rules_of_thumb import get_clear, helpful_prop, run_errand
from ..purpose.stakes import hangs_back, is_pressed, is_running
from ..view_queries import Reasoned, best_covered, distance_to, exits, offered, way_toward

WORTH_WAITING = 4  # Rounds. An enemy who can stay hidden for longer has to be looked for.


def escape(request: Request) -> Reasoned | None:
    view = request.view
    if view.me.goal != "escape" or not (ways_out := exits(view)):
        return None
    if distance_to(view, view.standpoint, ways_out) == CUT_OFF:
        return None
    if flights := offered(request, "flee"):
        return flights[0], "getting away wins the fight"
    cost, scramble = view.rules.step_cost, view.me.scramble
    all_the_way = distance_to(view, view.standpoint, ways_out) * cost <= scramble
    if (all_the_way or scramble > cost) and (
        step := way_toward(request, offered(request, "step"), ways_out)
    ):
        return step, "Scramble buys ground toward the exit"
    if sneak := way_toward(request, offered(request, "sneak"), ways_out):
        return sneak, "toward the exit, and out of sight with luck"
    move = way_toward(request, offered(request, "move"), ways_out)
    return (move, "toward the exit") if move else None


def no_enemy_in_sight(request: Request) -> Reasoned:
    """No enemy is in sight: they are hiding, or yet to arrive."""
    view = request.view
    errand = next(iter(errands(view)), None)
    if reasoned := (errand and run_errand(request, errand)) or get_clear(request):
        return reasoned
    if bandages := offered(request, "bandage"):
        return bandages[0], "a quiet moment to stop the bleeding"
    if reloads := offered(request, "reload"):
        return reloads[0], "a quiet moment to reload"
    if reasoned := helpful_prop(request):
        return reasoned
    if errand:
        return request.default, f"staying here, {errand.reason}"
    moves = [move for move in offered(request, "move") if not is_mined(view, move.zone)]
    zones = view.field.zones
    hiders = [each for each in view.enemies if each.standing and each.arrives <= view.round]
    if any(is_running(view, hider) for hider in hiders) and exits(view):
        move = way_toward(request, moves, exits(view))
        return (move, "to head off the escape") if move else (request.default, "guarding the exit")
    cannot_wait = view.rules.max_unseen > WORTH_WAITING or is_pressed(view)
    if hiders and cannot_wait and moves and not hangs_back(view):
        return _search(request, moves), "somebody is hiding, and won't come out by himself"
    shelter = best_covered(request, moves)
    if shelter and zones[shelter.zone].cover > zones[view.standpoint].cover:
        return shelter, "nobody in sight, so take better cover"
    return request.default, "nobody in sight, so be ready for them"


def _search(request: Request, moves: list[Option]) -> Option:
    """Make for each zone in turn, allowing each the rounds that it takes to cross the field."""
    view = request.view
    distances = view.field.distances
    width = max([far for row in distances.values() for far in row.values() if far < CUT_OFF])
    within_reach = [it.name for it in view.zones if distances[view.standpoint][it.name] < CUT_OFF]
    goal = within_reach[view.round // width % len(within_reach)]
    return way_toward(request, moves, [goal]) or moves[view.round % len(moves)]
