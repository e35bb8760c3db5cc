"""What a beat of the story does to a ride, and how that is put to the rider beforehand."""

from collections.abc import Mapping

from sixgun.engine.words import counted, find

from .conditions import title_of
from .model import Beat, Story
from .ride import TALLIES, Line, Ride, Staging
from .trail import Trail
from .wounds import heal, pass_days, suffer


def initial_ride(trail: Trail, character: str, difficulty: str, seed: int) -> Ride:
    stats = trail.character(character).sheet.stats
    tallies = {name: getattr(stats, name) for name in TALLIES}
    return Ride(seed=seed, character=character, difficulty=difficulty, tallies=tallies)


def tell(trail: Trail, ride: Ride, story: Story) -> None:
    """Play each beat whose condition holds when its turn comes, until one ends the ride."""
    for beat in story:
        if beat.when.holds(ride):
            play(trail, ride, beat)
            if beat.end:
                return


def play(trail: Trail, ride: Ride, beat: Beat) -> None:
    if beat.text:
        ride.page.append(Line(beat.text.replace("{name}", ride.character)))
    before = dict(ride.tallies)
    for name, gain in beat.gains.items():
        ride.set_tally(name, before[name] + gain)
    if changes := effects(beat, changed(before, ride.tallies)):
        ride.page.append(Line(", ".join(changes), "change"))
    ride.dollars = max(ride.dollars + beat.dollars, 0)
    ride.memories += [name for name in beat.remember if name not in ride.memories]
    ride.dead += [name for name in beat.kill if not find(name, ride.dead)]
    ride.weapons += [name for name in beat.weapons if name not in ride.weapons]
    ride.aspects += [name for name in beat.aspects if name not in ride.aspects]
    pass_days(ride, beat.days, trail.rules)
    for severity in beat.heal:
        heal(ride, severity)
    for severity in beat.wound:
        suffer(trail, ride, severity)
    restage(ride.staging, beat)
    ride.cut_short |= beat.end


def restage(staging: Staging, beat: Beat) -> None:
    staging.changes.update(beat.changes)
    staging.brought += beat.bring
    staging.absent += beat.without
    staging.no_fight |= beat.no_fight


def changed(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, int]:
    return {name: after[name] - before[name] for name in before if after[name] != before[name]}


def in_words(gains: Mapping[str, int]) -> list[str]:
    return [f"{title_of(name)} {gain:+}" for name, gain in gains.items()]


def effects(beat: Beat, gains: Mapping[str, int]) -> list[str]:
    """What it does to the rider, in a few words each."""
    words = in_words(gains)
    if beat.dollars:
        words.append(f"{'costs' if beat.dollars < 0 else 'pays'} ${abs(beat.dollars)}")
    if beat.days:
        words.append(f"costs {counted(beat.days, 'day')}")
    words += [f"a {severity} consequence" for severity in beat.wound]
    words += [f"gain {name}" for name in beat.weapons]
    words += [f'new aspect "{name}"' for name in beat.aspects]
    return words
