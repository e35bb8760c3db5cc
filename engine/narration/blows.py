"""Telling bullets, blows and tricks."""

from .. import events
from ..events import Attack, Event
from ..model.weapons import FISTS
from ..rules.actions import ACTIONS
from .passage import Passage, Voice

# What the attacker does, by how it came about or else by the kind of weapon.
_DEEDS = {
    "charge": ("{actor} charges {target} with {weapon}", "{actor} rushes {target} with {weapon}"),
    "watch": ("{actor}'s held shot goes off at {target}",),
    "blast": ("The blast reaches for {target}", "{target} is in the blast"),
    "shot_back": ("{actor} shoots back at {target}",),
    "gun": (
        "{actor} fires the {weapon} at {target}",
        "{actor}'s {weapon} barks at {target}",
        "{actor} snaps a shot at {target}",
        "{actor} draws down on {target} and fires",
        "{actor} sends lead at {target}",
    ),
    "blade": (
        "{actor} goes for {target} with {weapon}",
        "{actor} strikes at {target} with {weapon}",
        "{actor} lunges at {target} with {weapon}",
    ),
    "fists": ("{actor} swings at {target}", "{actor} throws a fist at {target}"),
}
_HITS = ("a hit for {damage}", "it lands, for {damage}", "it finds its mark, for {damage}")
_HARD_HITS = ("a terrible hit, for {damage}", "it strikes square, for {damage}")
_MISSES = {
    "gun": ("a miss", "it goes wide", "it kicks up dirt", "it whines off into the distance"),
    "throw": ("no worse than a shower of dirt", "not a scratch"),
    "blast": ("no worse than a shower of dirt", "not a scratch"),
    "melee": ("a miss", "nothing but air", "turned aside"),
}
_TRICKS = {"aim": "takes aim at", "rattle": "tries to rattle", "trip": "tries to trip"}
_HARD_HIT = 6


def tell_blow(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case Attack():
            text = f"{_deed(voice, event)}: {_outcome(voice, event)}."
            return [Passage(text, _dice(voice, event), "hit" if event.hit else "miss")]
        case events.ShotWasted(target=""):
            return [Passage(f"{event.actor} fires, and hits nothing.", tone="miss")]
        case events.ShotWasted():
            return [Passage(f"{event.actor} puts a bullet where {event.target} was.", tone="miss")]
        case events.Swung():
            text = f"With {event.instead_of} out of it, {event.actor} swings on {event.target}."
            return [Passage(text, tone="aside")]
        case events.Thrown():
            text = voice.vary(
                "{actor} lobs {weapon} into {zone}.",
                "{actor}'s {weapon} turns end over end into {zone}.",
                actor=event.actor,
                weapon=event.weapon,
                zone=event.zone,
            )
            return [Passage(text)]
        case events.Suppressed():
            return [Passage(f"{event.actor} ducks, and will shoot the worse for it.", tone="aside")]
        case events.Intimidated():
            outcome = f"it tells, for {event.stress}" if event.stress else "it cuts no ice"
            text = f"{event.actor} tries to intimidate {event.target}: {outcome}."
            dice = voice.versus(event.roll, event.defence)
            return [Passage(text, dice, "hit" if event.stress else "miss")]
        case events.Maneuvered():
            deed = f"{event.actor} {_TRICKS.get(event.trick, event.trick)} {event.target}"
            text = f"{deed}: {'it works' if event.success else 'no good'}."
            dice = voice.versus(event.roll, event.defence)
            return [Passage(text, dice, "plain" if event.success else "miss")]
    return []


def _deed(voice: Voice, attack: Attack) -> str:
    arm = "gun" if attack.ammo is not None else "fists" if attack.weapon == FISTS else "blade"
    action = ACTIONS.get(attack.manner)
    phrasings = _DEEDS.get(attack.manner) or (action and action.told) or _DEEDS[arm]
    deed = voice.vary(*phrasings, actor=attack.actor, target=attack.target, weapon=attack.weapon)
    return f"Interrupt! {deed}, caught on the move" if attack.interrupts else deed


def _outcome(voice: Voice, attack: Attack) -> str:
    if attack.card == "joker":
        return "the joker, which takes all the Endurance that is left"
    if attack.hit:
        return voice.vary(
            *(_HARD_HITS if attack.damage >= _HARD_HIT else _HITS), damage=attack.damage
        )
    arm = "gun" if attack.ammo is not None else "melee"
    return voice.vary(*_MISSES.get(attack.manner, _MISSES[arm]))


def _dice(voice: Voice, attack: Attack) -> str:
    roll = attack.roll
    if attack.manner == "showdown":  # Told with the step, a moment ago.
        return ""
    if attack.defence:
        return voice.versus(roll, attack.defence)
    if attack.card == "joker":
        return "card joker"
    if attack.card:
        return f"{voice.sum_of(roll, f'card {attack.card}')}, needs {attack.needs}"
    natural = "natural " if roll.dice in (1, 6) else ""
    dice = f"{voice.sum_of(roll, f'd6 {natural}{roll.dice}')}, needs {attack.needs}"
    return f"{dice}; damage die {attack.damage_die}" if attack.damage_die else dice
