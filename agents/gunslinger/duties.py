"""The gunslinger's priorities in a fight that is about something."""

from sixgun.engine import Request, View
from sixgun.engine.model.set_piece import Watch

from ..lots import Lots
from ..purpose.crossings import likely_crossings
from ..purpose.errands import SUPPORTING, Errand
from ..purpose.ground import is_mined
from ..purpose.rules_of_thumb import get_clear, helpful_prop, run_errand
from ..purpose.stakes import is_running, open_objectives, prices, wards
from ..view_queries import Reasoned, offered, on_the_field, safe_ways

MARKED = 2.0  # Added to what harm counts for, on a man whose fall would settle it.


def appeal_of_targets(view: View) -> dict[str, float]:
    """How many times over harm counts, on those who matter to an objective."""
    appeal = {name: 1 + MARKED * share for name, share in prices(view).items()}
    held = [objective.zone for objective in open_objectives(view, "hold")]
    for enemy in on_the_field(view.enemies):
        if is_running(view, enemy):
            appeal[enemy.name] = 1 + MARKED
        elif enemy.zone in held:
            appeal.setdefault(enemy.name, 1 + MARKED / 4)
    return appeal


def do_duty(request: Request, errand: Errand | None, has_a_shot: bool) -> Reasoned | None:
    """An errand that falls to him comes before shooting; one that is a friend's comes after."""
    if errand and errand.urgency > SUPPORTING and (reasoned := run_errand(request, errand)):
        return reasoned
    if reasoned := get_clear(request) or helpful_prop(request) or _keep_safe(request, errand):
        return reasoned
    return run_errand(request, errand) if errand and not has_a_shot else None


def is_posted(view: View, errand: Errand | None) -> bool:
    """Whether he is where an objective wants him."""
    return errand is not None and view.standpoint in errand.goals


def _keep_safe(request: Request, errand: Errand | None) -> Reasoned | None:
    view = request.view
    if view.me.name not in wards(view) or not on_the_field(view.allies) or is_posted(view, errand):
        return None
    moves = [move for move in safe_ways(request, "move") if not is_mined(view, move.zone)]
    safer = [move for move in moves if _danger(view, move.zone) < _danger(view, view.standpoint)]
    if not safer:
        return None
    best = Lots(request).best(safer, lambda move: -_danger(view, move.zone))
    return best, "his fall would lose the fight, so he keeps out of the way"


def _danger(view: View, zone: str) -> float:
    """How many enemies can reach the zone, with cover halving those outside it."""
    danger, cover = 0.0, view.field.zones[zone].cover
    for enemy in on_the_field(view.enemies):
        distance = view.field.ranges[zone][enemy.zone or ""]
        if any(view.weapons[name].reaches(distance) for name in enemy.weapons):
            danger += 1 / (1 + cover) if distance else 1
    return danger


def lie_in_wait(request: Request) -> Reasoned | None:
    view, watches = request.view, offered(request, "watch")
    chances = dict.fromkeys(watches, 0.0)
    for enemy in on_the_field(view.enemies) if watches else ():
        crossings = likely_crossings(view, enemy)
        for option in watches:
            if share := crossings.get(option.zone):
                odds = view.watch_odds(Watch(view.me.name, option.zone, option.weapon), enemy)
                chances[option] = max(chances[option], share * odds.chance)
    if not any(chances.values()):
        return None
    return Lots(request).best(watches, chances.__getitem__), "they have to come this way"
