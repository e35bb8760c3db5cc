"""Whether skill, builds and picks matter in `sixgun trail bounty`.

python bench/bounty.py skill|builds|picks|fights [RIDES]
"""

import sys
from collections import Counter, defaultdict
from functools import cache, partial
from multiprocessing import Pool
from statistics import fmean, quantiles

from sixgun.agents.judge import who_wins
from sixgun.agents.lineup import line_up
from sixgun.arena.statistics.intervals import share_interval
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.game import stream
from sixgun.engine.terms import Terms
from sixgun.solo.trail import Journey, load_trail
from sixgun.solo.trail.bot_rides import bots_way, fight_casting, ride_out

FIRST_SEED = 100_000  # The trail was tuned on lower ones.
REPLAYS = 200
NOTHING = "no prizes"  # But the partner whom he starts with.
TERMS = Terms(deadline=0)


@cache
def bounty():
    return load_trail("bounty")


def begin(seed):
    trail = bounty()
    character = trail.characters[seed % len(trail.characters)].name
    return Journey.begin(trail, character, trail.default_difficulty, seed)


def ride(seed, rider="tactician", build=None):
    """The ride, and each free pick in it: what was offered, and what was taken by lot."""
    journey, prizes, picks = begin(seed), bounty().territory.prizes, []

    def choose(journey):
        if build == NOTHING:
            del journey.ride.hunt.prizes[1:], journey.ride.weapons[:]
        way = bots_way(journey)
        if way.label not in prizes:
            return way
        ways = [each for each in journey.ways() if not each.lacking and each.label in prizes]
        if liked := [each for each in ways if prizes[each.label].build == build]:
            way = stream(seed, f"build/{journey.ride.scene}").choice(liked)
        if journey.ride.phase == "after":
            picks.append(([each.label for each in ways], way.label))
        return way

    ride_out(journey, rider, {}, TERMS, choose=choose)
    return journey.ride, picks


def share(rides):
    done = sum(ride.completed for ride in rides)
    low, high = share_interval(done, len(rides))
    return f"{done / len(rides):4.0%} ({low:.0%} to {high:.0%})"


def tell(label, rides):
    riders = sorted({ride.character for ride in rides})
    each = [fmean(it.completed for it in rides if it.character == name) for name in riders]
    by_rider = ", ".join(f"{name} {done:.0%}" for name, done in zip(riders, each, strict=True))
    print(f"{label:12} {share(rides)}  {by_rider}", flush=True)


def skill(pool, seeds):
    for rider in ("random", "gunslinger", "tactician", "expert"):
        tell(rider, [each for each, _ in pool.map(partial(ride, rider=rider), seeds)])


def builds(pool, seeds):
    named = {prize.build for prize in bounty().territory.prizes.values() if prize.build}
    for build in [*sorted(named), NOTHING]:
        tell(build, [each for each, _ in pool.map(partial(ride, build=build), seeds)])


def picks(pool, seeds):
    """Picks are by lot, so taking a prize against passing it over is a randomised trial."""
    rides = pool.map(ride, seeds)
    tell("by lot", [each for each, _ in rides])
    taken, passed = defaultdict(list), defaultdict(list)
    for each, made in rides:
        for offer, pick in made:
            for name in offer:
                (taken if name == pick else passed)[name].append(each.completed)
    gains = {name: fmean(taken[name]) - fmean(passed[name]) for name in taken}
    for name in sorted(gains, key=gains.get, reverse=True):
        error = 1.96 * (0.25 / len(taken[name]) + 0.25 / len(passed[name])) ** 0.5
        print(f"  {name:22} {gains[name]:+4.0%} ± {error:.0%}  taken {len(taken[name])} times")
    fights = [fight for each, _ in rides for fight in each.fights]
    rounds = Counter(fight.rounds for fight in fights)
    print(f"{len(fights) / len(rides):.1f} fights a ride, by rounds: {sorted(rounds.items())}")
    print("endings:", dict(Counter(each.ending for each, _ in rides)))


def replayed(seed):
    """For each fight of a ride: its place, its odds, and the shares of replays won and hurt."""
    journey, found = begin(seed), []
    while journey.ride.phase != "over":
        gunfight = journey.gunfight()
        if gunfight is None:
            journey.choose(bots_way(journey))
            continue
        scenario, seeds = gunfight.scenario, range(gunfight.seed, gunfight.seed + REPLAYS)
        with (
            fight_casting(journey, gunfight, "tactician", {}) as seats,
            line_up(scenario, seats) as lineup,
        ):
            results = [run_in_bulk(Encounter(scenario, dice, lineup, TERMS)) for dice in seeds]
            said = who_wins(scenario, lineup)
        hunt, wounds = journey.ride.hunt, len(journey.ride.wounds)
        won = fmean(it.winner == "posse" for it in results)
        rider = [it.combatants[gunfight.rider] for it in results]
        hurt = fmean(len(it.consequences) > wounds or it.status != "standing" for it in rider)
        found.append((hunt.place, said, won, hurt))
        journey.settle(gunfight, results[0])
    return found


def fights(pool, seeds):
    found = [fight for each in pool.map(replayed, seeds) for fight in each]
    shown = [(said.win["posse"], won) for _, said, won, _ in found if said.is_reliable]
    gaps, won = [abs(said - won) for said, won in shown], [it[2] for it in found]
    print(f"{len(found)} fights, of which {fmean(won):.0%} are won; {len(shown)} have odds")
    print(f"those are off by {100 * fmean(gaps):.1f} points, and at worst by {100 * max(gaps):.0f}")
    print("deciles of the share won:", " ".join(f"{it:.0%}" for it in quantiles(won, n=10)))
    print(f"won under a fifth of the time: {fmean(it < 0.2 for it in won):.1%}")
    formalities = fmean(won == 1 and hurt < 0.1 for _, _, won, hurt in found)
    print(f"always won, with a wound under a tenth of the time: {formalities:.1%}")
    for part in ("job", "gang"):
        for name in sorted({getattr(place, part) for place, *_ in found}):
            some = [it for it in found if getattr(it[0], part) == name]
            won, hurt = fmean(it[2] for it in some), fmean(it[3] for it in some)
            print(f"  {name:22} won {won:.0%}, hurt {hurt:.0%}")


if __name__ == "__main__":
    measure = {each.__name__: each for each in (skill, builds, picks, fights)}[sys.argv[1]]
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 300
    with Pool() as workers:
        measure(workers, range(FIRST_SEED, FIRST_SEED + count))
