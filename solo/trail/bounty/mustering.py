"""How strong a gang turns out, which is found by playing its fight against the real posse.

The boss alone is set for the posse that the rider would have had with no prizes and no wounds, so
all that he has gained and lost counts there.
"""

from functools import cached_property, lru_cache

import attrs

from sixgun.agents.lineup import fill_seats
from sixgun.agents.playouts.lineups import STAND_IN, assumed_for
from sixgun.agents.playouts.runner import Playouts
from sixgun.engine import Scenario
from sixgun.engine.agent import Lineup
from sixgun.engine.model.readonly import ReadOnly
from sixgun.engine.model.sheet import Sheet, StartingState
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.records import replace

from ..recasting import recast
from ..ride import Ride, Staging
from ..staging import by_difficulty, stage
from ..trail import Trail
from .assembly import Assembly, roll_call, with_edge
from .staircase import rung_for
from .state import Muster
from .territory import POSSE, Gang

# Whatever the posse's state, its chance is kept between these, unless the odds ask for more.
HOPELESS, FORMALITY = 0.35, 0.95
EASIEST = 0.99
# These are points of the odds. Gangs are bolder against a posse that is hurt or out of luck.
HARD_JOB, WEAKNESS, FATE_POINT = 15, 3, 1
CROWD = 5  # A gang grows seasoned before it grows past this many members.
MOST_EDGE = 4
TRIALS = 24  # Of the fight as it really stands. One that is never lost in these is made harder.
_DICE = 1  # Neither the fight's own dice, nor those that the odds on the map are taken from.
# Rides begun under earlier rules had guesses for odds, and lost this share of what those foretold.
_LOSSES_BEFORE_VERSION_3 = 0.4


def muster_for(fight: Assembly, ride: Ride) -> Muster:
    members = len(fight.territory.gangs[fight.place.gang].members)
    whole_gang = attrs.evolve(fight, muster=Muster(members, 0))
    expected = real = _Matchup.of(whole_gang, ride)
    if fight.place.kind == "boss":
        expected = attrs.evolve(real, scenario=_without_prizes(real.scenario, whole_gang, ride))
    return _muster(expected, real, _mark_for(fight, ride))


def _mark_for(fight: Assembly, ride: Ride) -> float:
    trail, kind = fight.trail, fight.place.kind
    odds = fight.territory.route[ride.stop].odds + trail.difficulty(ride.difficulty).odds
    if kind == "hard_job":
        odds -= HARD_JOB
    if kind != "boss":
        assert ride.hunt
        fate_at_first = trail.character(ride.character).sheet.stats.fate_points
        odds += FATE_POINT * (ride.tallies["fate_points"] - fate_at_first)
        odds -= WEAKNESS * (len(ride.wounds) + len(ride.hunt.laid_up))
    if trail.rules_version < 3:
        odds = round(100 - (100 - odds) * _LOSSES_BEFORE_VERSION_3)
    return min(max(odds / 100, 0.01), EASIEST)


@attrs.frozen
class _Matchup:
    """A matchup is a fight with the whole gang in it, which is played against any part of that."""

    trail: Trail = attrs.field(eq=id)
    scenario: Scenario
    casting: tuple[tuple[str, object], ...]
    fight: Assembly = attrs.field(eq=False)
    _playouts: dict[int, Playouts] = attrs.field(factory=dict, init=False, eq=False)

    @classmethod
    def of(cls, fight: Assembly, ride: Ride) -> "_Matchup":
        scenario = stage(fight.trail, replace(ride, staging=Staging()), fight.stop())
        assert scenario
        casting = {**by_difficulty(fight.trail, ride, scenario), ride.character: STAND_IN}
        return cls(fight.trail, scenario, tuple(casting.items()), fight)

    @cached_property
    def ladder(self) -> list[Muster]:
        return ladder_of(self.fight.territory.gangs[self.fight.place.gang])

    @cached_property
    def _lineup(self) -> Lineup:
        load = self.trail.files.agent
        return assumed_for(
            fill_seats(self.scenario, dict(self.casting), lambda it, _: load(str(it)))
        )

    def is_won(self, rung: int, run: int) -> bool:
        if rung not in self._playouts:
            scenario = _mustered(self.scenario, self.fight, self.ladder[rung])
            lineup = {sheet.name: self._lineup[sheet.name] for sheet in scenario.combatants}
            self._playouts[rung] = Playouts(scenario, lineup, seed=_DICE)
        return self._playouts[rung].play(run).game.winner == POSSE


@lru_cache(maxsize=6)  # The map's odds ask about each road, and then one of them is taken.
def _muster(expected: _Matchup, real: _Matchup, mark: float) -> Muster:
    ladder = real.ladder
    rung = rung_for(mark, len(ladder), expected.is_won)
    wins = 0
    for run in range(TRIALS):
        wins += real.is_won(rung, run)
        if HOPELESS * TRIALS <= wins <= run:  # It can be won, and it has been lost.
            return ladder[rung]
    if wins == TRIALS and mark > FORMALITY:
        return ladder[rung]
    if wins == TRIALS:
        return ladder[max(rung, rung_for(FORMALITY, len(ladder), real.is_won))]
    return ladder[min(rung, rung_for(min(HOPELESS, mark), len(ladder), real.is_won))]


def ladder_of(gang: Gang) -> list[Muster]:
    """List the ways that it may turn out, from the weakest up."""
    most = len(gang.members)
    crowd = min(max(CROWD, gang.fewest), most)
    return [
        Muster(gang.fewest, -1),
        *(Muster(members, 0) for members in range(gang.fewest, crowd + 1)),
        *(Muster(members, 1) for members in range(crowd, most + 1)),
        *(Muster(most, edge) for edge in range(2, MOST_EDGE + 1)),
    ]


def _without_prizes(scenario: Scenario, fight: Assembly, ride: Ride) -> Scenario:
    """The rider is as he began, each recruit is a hired hand, and nobody has got away."""
    usual = {recruit.name: fight.territory.hired_hand for recruit in fight.posse}
    usual[ride.character] = fight.trail.character(ride.character).sheet

    def plain(sheet: Sheet) -> Sheet:
        if like := usual.get(sheet.name):
            return attrs.evolve(
                like,
                name=sheet.name,
                side=sheet.side,
                zone=sheet.zone,
                agent=sheet.agent,
                start=StartingState(),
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
