"""How strong a gang turns out, which the judge decides.

It is set against the rider as he began and plain hired hands, so that what he has gained and lost
since still counts. Only if that would make it a formality or hopeless does it go by the real posse.
"""

from collections.abc import Sequence
from itertools import product
from statistics import fmean

import attrs

from sixgun.agents.judge.network import opinions
from sixgun.engine import Game, Scenario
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
HARD_JOB = 15  # Points off the odds.
EDGES = (0, 1, -1)
EDGE_COST = 0.03  # Of chance: how much nearer the mark it must come to be worth an edge.
SEEDS = range(3)  # Of the first rolls. They are never the fight's own.


def muster_for(fight: Assembly, ride: Ride, leg: int) -> Muster:
    trail, territory = fight.trail, fight.territory
    gang = territory.gangs[fight.place.gang]
    odds = territory.route[leg].odds + trail.difficulty(ride.difficulty).odds
    mark = (odds - HARD_JOB * (fight.place.kind == "hard_job")) / 100
    whole_gang = attrs.evolve(fight, muster=Muster(len(gang.members), 0))
    real = stage(trail, replace(ride, staging=Staging()), whole_gang.stop())
    assert real
    sizes = range(gang.fewest, len(gang.members) + 1)
    musters = [Muster(size, edge) for edge, size in product(EDGES, sizes)]
    usual = _as_he_began(real, fight, ride)
    chances = _chances([_mustered(usual, fight, muster) for muster in musters])
    misses = {
        it: abs(chance - mark) + EDGE_COST * abs(it.edge)
        for it, chance in zip(musters, chances, strict=True)
    }
    beyond: dict[Muster, float] = {}
    for muster in sorted(musters, key=misses.__getitem__):
        (chance,) = _chances([_mustered(real, fight, muster)])
        muster = replace(muster, chance=round(100 * chance))
        if HOPELESS <= chance <= FORMALITY:
            return muster
        beyond[muster] = max(HOPELESS - chance, chance - FORMALITY)
    return min(beyond, key=beyond.__getitem__)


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
    return recast(attrs.evolve(scenario, combatants=tuple(sheets)), rider, rider, absent)


def _chances(scenarios: Sequence[Scenario]) -> list[float]:
    games = [[Game.start(scenario, seed) for seed in SEEDS] for scenario in scenarios]
    views = [(game.pending[0].view, ()) for each in games for game in each if game.pending]
    judged = iter(opinions(views))

    def chance(game: Game) -> float:
        return next(judged).chances[POSSE] if game.pending else float(game.winner == POSSE)

    return [fmean(map(chance, each)) for each in games]
