"""How strong a gang turns out, which the judge's network decides by its guess between experts.

It is set against the rider as he began and plain hired hands, so that what he has gained and lost
since still counts. Only if that would make it a formality or hopeless does it go by the real posse.
"""

from bisect import bisect
from statistics import fmean

import attrs

from sixgun.agents.playouts.chances import chances_in
from sixgun.agents.playouts.lineups import all_as
from sixgun.agents.playouts.runner import Playouts
from sixgun.engine import Scenario
from sixgun.engine.model.readonly import ReadOnly
from sixgun.engine.model.sheet import Sheet, StartingState
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.records import replace

from ..recasting import recast
from ..ride import Ride, Staging
from ..staging import stage
from .assembly import Assembly, roll_call, with_edge
from .state import Muster
from .territory import POSSE

HOPELESS, FORMALITY = 0.3, 0.92
MARGIN = 0.05  # How far inside those two a fight is then set.
HARD_JOB = 15  # Points off the odds.
EDGE_COST = 0.03  # Of chance: how much nearer the mark it must come to be worth an edge.
RUNS = range(3)  # Of the first rolls. They are never the fight's own.


def muster_for(fight: Assembly, ride: Ride, leg: int) -> Muster:
    trail, territory = fight.trail, fight.territory
    gang = territory.gangs[fight.place.gang]
    odds = territory.route[leg].odds + trail.difficulty(ride.difficulty).odds
    mark = (odds - HARD_JOB if fight.place.kind == "hard_job" else odds) / 100
    whole_gang = attrs.evolve(fight, muster=Muster(len(gang.members), 0))
    real = stage(trail, replace(ride, staging=Staging()), whole_gang.stop())
    assert real
    ladder = range(gang.fewest, len(gang.members) + 1)
    usual = _Judged(_as_he_began(real, fight, ride), fight).nearest_to(mark, ladder)
    judged = _Judged(real, fight)
    chance = judged.chance(usual)
    if not HOPELESS <= chance <= FORMALITY:
        usual = judged.nearest_to(
            HOPELESS + MARGIN if chance < HOPELESS else FORMALITY - MARGIN, ladder
        )
    return usual


@attrs.frozen
class _Judged:
    """A fight with the whole gang in it, and the posse's chance against each part of that."""

    scenario: Scenario
    fight: Assembly
    _known: dict[Muster, float] = attrs.Factory(dict)

    def chance(self, muster: Muster) -> float:
        if muster not in self._known:
            self._known[muster] = _posses_chance(_mustered(self.scenario, self.fight, muster))
        return self._known[muster]

    def nearest_to(self, mark: float, sizes: range) -> Muster:
        """Of the two sizes on either side of the mark, each also with an edge toward the other."""
        enough = bisect(sizes, False, key=lambda size: self.chance(Muster(size, 0)) <= mark)
        musters = [Muster(size, edge) for size in sizes[:enough][-1:] for edge in (0, 1)]
        musters += [Muster(size, edge) for size in sizes[enough:][:1] for edge in (0, -1)]
        return min(musters, key=lambda it: abs(self.chance(it) - mark) + EDGE_COST * abs(it.edge))


def _as_he_began(scenario: Scenario, fight: Assembly, ride: Ride) -> Scenario:
    hand = fight.territory.hired_hand
    usual = {recruit.name: hand for recruit in fight.posse}
    usual[ride.character] = fight.trail.character(ride.character).sheet

    def plain(sheet: Sheet) -> Sheet:
        if like := usual.get(sheet.name):
            return attrs.evolve(
                like, name=sheet.name, side=sheet.side, zone=sheet.zone, start=StartingState()
            )
        return sheet

    plainer = attrs.evolve(
        scenario,
        combatants=tuple(map(plain, scenario.combatants)),
        weapons=ReadOnly({**WEAPONS, **scenario.weapons}),
    )
    return recast(plainer, ride.character, ride.character, {it.name for it in fight.fugitives})


def _mustered(scenario: Scenario, fight: Assembly, muster: Muster) -> Scenario:
    outlaws, rider = attrs.evolve(fight, muster=muster).outlaws(), scenario.players[0].name
    absent = roll_call(fight.territory.gangs[fight.place.gang]).keys() - outlaws.keys()
    sheets = [
        attrs.evolve(it, skills=ReadOnly(with_edge(it.skills, muster.edge)))
        if it.name in outlaws
        else it
        for it in scenario.combatants
    ]
    # With a name of its own, it is quick to tell from the others in the engine's caches.
    changed = attrs.evolve(scenario, name=repr(muster), combatants=tuple(sheets))
    return recast(changed, rider, rider, absent)


def _posses_chance(scenario: Scenario) -> float:
    playouts = Playouts(scenario, all_as("expert", [it.name for it in scenario.combatants]))
    games = [playouts.play(run, until=lambda playout: True).game for run in RUNS]
    return fmean(chances.get(POSSE, 0.0) for chances in chances_in(games))
