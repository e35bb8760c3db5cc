"""Whether skill, builds and picks matter in `sixgun trail bounty`.

python bench/bounty.py levels|skill|builds|picks|fights|sparing [RIDES]
"""

import sys
from collections import defaultdict
from functools import cache, partial
from multiprocessing import Pool
from statistics import fmean, quantiles

from sixgun.agents.judge import who_wins
from sixgun.agents.lineup import line_up
from sixgun.agents.tactician import tactician
from sixgun.arena.statistics.intervals import share_interval
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.game import stream
from sixgun.engine.terms import Terms
from sixgun.solo.trail import Journey, load_trail
from sixgun.solo.trail.bot_rides import bots_way, fight_casting, ride_out
from sixgun.solo.trail.staging import perks_of

FIRST_SEED = 200_000
REPLAYS, PICK_REPLAYS = 200, 60
NOTHING = "no prizes"  # But the partner whom he starts with.
TERMS = Terms(deadline=0)


@cache
def bounty():
    return load_trail("bounty")


def begin(seed, level=None):
    trail = bounty()
    character = trail.characters[seed % len(trail.characters)].name
    return Journey.begin(trail, character, level or trail.default_difficulty, seed)


def ride(seed, rider="tactician", build=None, level=None):
    journey, prizes = begin(seed, level), bounty().territory.prizes

    def choose(journey):
        if build == NOTHING:
            del journey.ride.hunt.prizes[1:], journey.ride.weapons[:]
        way = bots_way(journey)
        if way.label not in prizes:
            return way
        ways = [each for each in journey.ways() if not each.lacking and each.label in prizes]
        if liked := [each for each in ways if prizes[each.label].build == build]:
            way = stream(seed, f"build/{journey.ride.scene}").choice(liked)
        return way

    ride_out(journey, rider, {}, TERMS, choose=choose)
    return journey.ride


def share(rides):
    done = sum(ride.completed for ride in rides)
    low, high = share_interval(done, len(rides))
    return f"{done / len(rides):4.0%} ({low:.0%} to {high:.0%})"


def tell(label, rides):
    riders = sorted({ride.character for ride in rides})
    each = [fmean(it.completed for it in rides if it.character == name) for name in riders]
    by_rider = ", ".join(f"{name} {done:.0%}" for name, done in zip(riders, each, strict=True))
    print(f"{label:12} {share(rides)}  {by_rider}", flush=True)


def levels(pool, seeds):
    for level in bounty().difficulties:
        rides = pool.map(partial(ride, level=level.name), seeds, chunksize=1)
        tell(level.name, rides)
        done = [it for it in rides if it.completed]
        if done:
            print(f"{'':12} buys off {fmean(it.hunt.bought_off for it in done):.1f} on the way")


def skill(pool, seeds):
    for rider in ("random", "gunslinger", "expert"):
        tell(rider, pool.map(partial(ride, rider=rider), seeds, chunksize=1))


def builds(pool, seeds):
    named = {prize.build for prize in bounty().territory.prizes.values() if prize.build}
    for build in [*sorted(named), NOTHING]:
        tell(build, pool.map(partial(ride, build=build), seeds, chunksize=1))


def fights_of(seed):
    """Stop the tactician's ride at each fight."""
    journey = begin(seed)
    while journey.ride.phase != "over":
        gunfight = journey.gunfight()
        if gunfight is None:
            journey.choose(bots_way(journey))
            continue
        yield journey
        journey.settle(gunfight, results_of(journey, 1)[0])


def results_of(journey, count, rider="tactician"):
    gunfight = journey.gunfight()
    scenario, seeds = gunfight.scenario, range(gunfight.seed, gunfight.seed + count)
    with fight_casting(journey, gunfight, rider, {}) as seats, line_up(scenario, seats) as lineup:
        return [run_in_bulk(Encounter(scenario, dice, lineup, TERMS)) for dice in seeds]


def share_won(results):
    return fmean(it.winner == "posse" for it in results)


def worth_of_perks(seed):
    """At one fight of a ride, what each perk that he lacks would add to his chance."""
    for journey in fights_of(seed):
        if journey.ride.stop >= seed % 8:
            break
    else:
        return {}
    held, worth = journey.ride.hunt.prizes, {}
    without = share_won(results_of(journey, PICK_REPLAYS))
    for prize in bounty().territory.prizes.values():
        if prize.perk and prize.perk not in perks_of(bounty(), journey.ride):
            held.append(prize.name)
            worth[prize.name] = share_won(results_of(journey, PICK_REPLAYS)) - without
            held.pop()
    return worth


def picks(pool, seeds):
    """A perk that is always right would be the best of any three in every fight."""
    fights = list(filter(None, pool.map(worth_of_perks, seeds, chunksize=1)))
    gains, bests = defaultdict(list), defaultdict(list)
    for worth in fights:
        for name, gain in worth.items():
            beaten = fmean(gain > other for rival, other in worth.items() if rival != name)
            gains[name].append(gain)
            bests[name].append(beaten**2)
    print(f"{len(fights)} fights: mean gain, best gain, and how often it is the best of three")
    for name in sorted(gains, key=lambda it: -fmean(gains[it])):
        gain = gains[name]
        print(f"  {name:22} {fmean(gain):+4.0%} {max(gain):+4.0%} {fmean(bests[name]):4.0%}")


def finishing(how):
    def decide(request):
        if request.kind != "finish":
            return tactician(request)
        return next(option for option in request.options if option.how == how)

    return decide


def spared_or_not(seed):
    """For each fight: the shares won, and with the rider down, if he kills and if he spares."""
    found = []
    for journey in fights_of(seed):
        row = []
        for how in ("killed", "knocked_out"):
            results = results_of(journey, PICK_REPLAYS, finishing(how))
            fates = [it.combatants[journey.ride.character] for it in results]
            down = fmean(it.status == "taken_out" for it in fates)
            row += [share_won(results), down, fmean(len(it.consequences) for it in fates)]
        found.append(row)
    return found


def sparing(pool, seeds):
    found = [row for each in pool.map(spared_or_not, seeds, chunksize=1) for row in each]
    means = [fmean(column) for column in zip(*found, strict=True)]
    for label, (won, down, wounds) in (("kills", means[:3]), ("spares", means[3:])):
        print(f"{label:7} wins {won:.1%}, is taken out {down:.1%}, has {wounds:.2f} consequences")


def replayed(seed):
    """For each fight of a ride: its place, its odds, and the shares of replays won and hurt."""
    found = []
    for journey in fights_of(seed):
        gunfight, results = journey.gunfight(), results_of(journey, REPLAYS)
        with (
            fight_casting(journey, gunfight, "tactician", {}) as seats,
            line_up(gunfight.scenario, seats) as lineup,
        ):
            said = who_wins(gunfight.scenario, lineup)
        hunt, wounds = journey.ride.hunt, len(journey.ride.wounds)
        rider = [it.combatants[gunfight.rider] for it in results]
        hurt = fmean(len(it.consequences) > wounds or it.status != "standing" for it in rider)
        found.append((hunt.place, said, share_won(results), hurt))
    return found


def fights(pool, seeds):
    found = [fight for each in pool.map(replayed, seeds, chunksize=1) for fight in each]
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
    measures = (levels, skill, builds, picks, fights, sparing)
    measure = {each.__name__: each for each in measures}[sys.argv[1]]
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 300
    with Pool() as workers:
        measure(workers, range(FIRST_SEED, FIRST_SEED + count))
