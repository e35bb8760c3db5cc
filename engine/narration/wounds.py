"""Telling harm, and the aspects that come of it and bear on it."""

from .. import events
from ..events import Event
from ..rules.harm.stress_life import track_for
from ..words import counted
from .passage import Passage, Voice

_FALLS: dict[str, tuple[str, ...]] = {
    "killed": ("{actor} is killed.", "{actor} falls, and will not get up: killed."),
    "knocked_out": (
        "{actor} goes down, knocked out.",
        "{actor} folds up in the dust, out cold.",
        "The lights go out for {actor}.",
    ),
    "out_of_action": (
        "{actor} is down, and out of the fight.",
        "{actor} drops, and is done fighting.",
        "That is the end of the fight for {actor}.",
    ),
}
_BROKEN = ("{actor}'s nerve breaks: out of the fight.",)


def tell_wound(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.Winded():
            cost = f"{event.loss} {event.pool.title()}"
            if voice.uses_stress:
                cost = f"a hit of {event.loss} on {track_for(event.pool).title()}"
            dice = "" if event.pool == "endurance" else f"d3 {event.loss}"
            return [Passage(f"{event.actor} is winded: no turn, and it costs {cost}.", dice, "hit")]
        case events.Consequence():
            return [
                Passage(f'{event.actor} takes a {event.severity} consequence: "{event.aspect}".')
            ]
        case events.Stress():
            rolled = f", rolled up from {event.stress}" if event.box > event.stress else ""
            text = f"{event.actor} marks {event.track.title()} box {event.box}{rolled}."
            return [Passage(text, tone="aside")]
        case events.Wounded(cause="bleeding"):
            return [Passage(f"{event.actor} bleeds: {event.left} Blood left.", tone="hit")]
        case events.Wounded(left=left) if left:
            return [Passage(f"{event.actor} has {left} {event.pool.title()} left.", tone="aside")]
        case events.BleedingStarted():
            return [Passage(f"{event.actor} is bleeding.", tone="hit")]
        case events.TakenOut():
            phrasings = _FALLS.get(event.how, _FALLS["out_of_action"])
            if event.cause == "composure":
                phrasings = _BROKEN
            return [Passage(voice.vary(*phrasings, actor=event.actor), tone="fall")]
    return []


def tell_aspect(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.Invoked():
            aspect = f'"{event.aspect}"' if event.aspect else "an aspect"
            verb = "tags" if event.free else "spends a fate point on"
            text = f"{event.actor} {verb} {aspect} for a {event.effect}."
            dice = f"4dF {event.roll.dice:+}, for a total of {event.roll.total}"
            return [Passage(text, dice if event.effect == "reroll" else "")]
        case events.FatePaid():
            text = f"{event.actor} collects {counted(event.points, 'fate point')}."
            return [Passage(text, tone="aside")]
        case events.AspectPlaced():
            if event.by == event.actor:
                return [Passage(f'{event.actor} gains "{event.aspect}", with a free tag.')]
            return [Passage(f'{event.by} puts "{event.aspect}" on {event.actor}, with a free tag.')]
        case events.SpinGained():
            worth = f": {voice.spin_bonus:+} on" if voice.spin_bonus else " for"
            text = f"{event.actor} dodges so well as to gain spin{worth} the next roll."
            return [Passage(text, tone="aside")]
    return []
