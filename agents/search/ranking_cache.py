"""The tactician's ranking of a turn, worked out once for each way that the field can stand."""

from typing import NamedTuple, final

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.records import replace
from sixgun.engine.rules.actions import EXTRAS

from ..lots import Lots
from ..tactician.assessment import Firepower
from ..tactician.turn import Scored, ScoredTurn

KEPT_OPTIONS = 5
WORTH_A_STEP = 0.6  # The score of a move, in turns, above which it is bought as a step.
_NOT_CACHED = {*EXTRAS, "cover", "bandage", "sneak"}  # These depend on more than who stands where.


class Ranking(NamedTuple):
    ranked: list[Scored]  # The best option of each kind against each target, best first.
    step: Option | None  # One that is worth its Scramble.


def _scene(view: View) -> object:
    """What else a ranking depends on, in a fight that is about something."""
    if not (view.objectives or view.props or view.triggers):
        return None
    props = tuple([(prop.zone, prop.bearer, prop.uses) for prop in view.props])
    allies = tuple([each.zone if each.standing else None for each in view.allies])
    return view.zones, view.objectives, props, allies


@final
class RankingCache:
    """Everybody is taken to be as hurt as when the search began, and to have heard nothing."""

    def __init__(self, view: View) -> None:
        self.firepower = Firepower(view)
        self._firepowers = {view.zones: self.firepower}
        self.at_first = {
            each.name: replace(each, defending=False, spin=False) for each in view.everybody
        }
        self._known: dict[object, Ranking] = {}

    def of(self, request: Request, view: View) -> Ranking | None:
        """None if this is no ordinary turn: he is making his escape, or has nobody in sight."""
        turn = view.turn
        if turn is None or view.me.goal:
            return None
        zones = tuple([each.zone if each.status == "standing" else None for each in view.enemies])
        loaded = tuple(rounds > 0 for rounds in turn.ammo.values())
        key = request.actor, turn.zone, zones, loaded, _scene(view)
        ranking = self._known.get(key)
        if ranking is None and any(zones) and not (turn.steady or turn.extra_shot):
            ranking = self._known[key] = self._form(request, view)
        return ranking

    def _form(self, request: Request, view: View) -> Ranking:
        baseline = replace(
            view,
            me=replace(self._baseline(view.me), zone=view.standpoint),
            allies=tuple(map(self._baseline, view.allies)),
            enemies=tuple(map(self._baseline, view.enemies)),
            order=(),
            declared=(),
            watches=(),
            turn=view.turn and replace(view.turn, ambush=False),
            unplayed_cards=self.firepower.view.unplayed_cards,
        )
        options = [option for option in request.options if option.kind not in _NOT_CACHED]
        best: dict[tuple[str, str], Scored] = {}
        if view.zones not in self._firepowers:
            self._firepowers[view.zones] = Firepower(baseline)
        firepower = self._firepowers[view.zones]
        for each in ScoredTurn(baseline, options, Lots(request), firepower).ranked():
            best.setdefault((each.option.kind, each.option.target), each)
        move, step = best.get(("move", "")), None
        if move and not move.strike and move.score > WORTH_A_STEP:
            step = replace(move.option, kind="step")
        return Ranking(list(best.values())[:KEPT_OPTIONS], step)

    def _baseline(self, who: Portrait) -> Portrait:
        return replace(self.at_first[who.name], zone=who.zone, status=who.status)
