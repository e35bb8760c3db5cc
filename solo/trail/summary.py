"""A summary says how the rider stands and how his ride went, in words or in JSON."""

from collections.abc import Sequence

from sixgun.agents.presentation.pages import best_first
from sixgun.engine.rules.perks.wording import effect_of
from sixgun.engine.words import counted

from .changes import changes_to
from .journey import Journey
from .ride import Ride, Wound
from .saves import Save
from .staging import perks_of
from .trail import Trail
from .wounds import heals_on


def standing(journey: Journey) -> str:
    """This is the one line that the rider chooses by."""
    return " | ".join(standing_parts(journey))


def standing_parts(journey: Journey) -> list[str]:
    if journey.trail.practice:
        return [f"Won {len(journey.ride.stops_where('won'))} of {len(journey.trail.fights)}"]
    ride, tallies, deadline = journey.ride, journey.ride.tallies, journey.trail.deadline
    day = f"Day {ride.day} of {deadline}" if deadline else f"Day {ride.day}"
    if (spare := journey.course.days_to_spare) is not None and ride.phase != "over":
        day += f", {spare} to spare" if spare >= 0 else f", {-spare} behind"
    parts = [day, f"Honor {tallies['honor']}", f"Filth {tallies['filth']}"]
    parts.append(f"fate {tallies['fate_points']}")
    if ride.hunt or ride.dollars:
        parts.append(f"${ride.dollars}")
    if ride.hunt and ride.hunt.prisoners:
        parts.append(counted(len(ride.hunt.prisoners), "prisoner"))
    if tallies["jokers"]:
        parts.append(counted(tallies["jokers"], "joker"))
    if journey.undos_left:
        parts.append(counted(journey.undos_left, "undo"))
    if ride.wounds:
        parts.append(f"hurt: {', '.join(ride.consequences)}")
    return parts


def wounds(journey: Journey) -> list[str]:
    def clock(wound: Wound) -> str:
        day = heals_on(wound, journey.trail.rules)
        return f"on day {day}" if day else "after a rest, or after the next whole stop"

    return [f"Your {each.in_words} heals {clock(each)}." for each in journey.ride.wounds]


def sheet(journey: Journey) -> list[str]:
    ride = journey.ride
    if journey.trail.practice:  # He has none but that of each fight.
        return []
    character = journey.trail.character(ride.character)
    written, stats = character.sheet, character.sheet.stats
    twist = journey.trail.difficulty(ride.difficulty).twist
    lists = {
        "Weapons": list(dict.fromkeys([*written.weapons, *ride.weapons])),
        "Aspects": [*(aspect.name for aspect in written.aspects), *ride.aspects],
        "Dead": ride.dead,
    }
    return [
        f"{ride.character} ({ride.difficulty}). {character.description}",
        *([twist.in_words] if twist else []),
        f"Skills: {', '.join(best_first(written.skills)) or 'none'}",
        f"Scramble {stats.scramble:+}, Speed {stats.speed}, Blood {stats.blood}, "
        f"Endurance {stats.endurance}, armour {stats.armour}",
        *(f"{title}: {', '.join(names)}" for title, names in lists.items() if names),
        *(f"{perk.name}: {effect_of(perk)}" for perk in perks_of(journey.trail, ride)),
        *journey.course.company(),
        *wounds(journey),
    ]


def reckoning(journey: Journey) -> list[str]:
    ride = journey.ride
    changed = [f"Changed by: {'; '.join(changes)}."] if (changes := changes_to(ride)) else []
    if journey.trail.practice:
        return [f"{standing(journey)}, in {counted(len(ride.fights), 'attempt')}.", *changed]
    fights = ", ".join(f"{fight.stop} ({fight.outcome})" for fight in ride.fights)
    return [
        f"{ride.character}, {ride.difficulty}, seed {ride.seed}. {standing(journey)}",
        f"Fights: {fights or 'none'}.",
        *([f"Picked: {', '.join(ride.hunt.prizes)}."] if ride.hunt and ride.hunt.prizes else []),
        *([f"Earned: ${ride.hunt.earned}."] if ride.hunt else []),
        *([f"Dead: {', '.join(ride.dead)}."] if ride.dead else []),
        *changed,
    ]


def endings_found(trail: Trail, rides: Sequence[Ride]) -> str:
    seen = {ride.ending for ride in rides}
    found = [ending.name for ending in trail.endings if ending.name in seen]
    if trail.practice or not found:
        return ""
    return f"Endings found, {len(found)} of {len(trail.endings)}: {'; '.join(found)}."


def as_json(trail: str, ride: Ride, save: Save) -> dict[str, object]:
    return {
        "trail": trail,
        "character": ride.character,
        "difficulty": ride.difficulty,
        "seed": ride.seed,
        "over": ride.phase == "over",
        "completed": ride.completed,
        "ending": ride.ending or None,
        "day": ride.day,
        **ride.tallies,
        "consequences": ride.consequences,
        "dead": ride.dead,
        "fights": ride.fights,
        "dollars": ride.dollars,
        "earned": ride.hunt.earned if ride.hunt else 0,
        "prizes": ride.hunt.prizes if ride.hunt else [],
        "went_back": ride.went_back,
        "begun": ride.begun or None,
        "daily": ride.daily,
        "changed_by": changes_to(ride),
        "save": str(save.folder),
    }
