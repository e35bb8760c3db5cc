"""Telling what perks bring."""

from .. import events
from ..events import Event
from ..words import counted
from .passage import Passage, Voice


def tell_perk(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.PerkUsed():
            return [Passage(f'"{event.perk}"{_outcome(event)}', tone="aside")]
        case events.Recovered():
            return [Passage(f"{event.actor} clears Health box {event.box}.", tone="aside")]
        case events.Disarmed():
            return [Passage(f"{event.actor}'s {event.weapon} spills its load in the dirt.")]
    return []


def _outcome(event: events.PerkUsed) -> str:
    outcomes = {
        "scramble": f"gains {event.amount} Scramble",
        "fate": f"gains {counted(event.amount, 'fate point')}",
        "guard": "is on full defence",
        "recovery": "gets a second wind",
        "shot": "has a free shot",
        "last_shot": "gets off a last shot as he goes down",
        "threat": "turns on the rest",
    }
    outcome = outcomes.get(event.gain)
    return f": {event.actor} {outcome}." if outcome else " comes into play."
