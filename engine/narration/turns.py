"""Telling the order of play, what is declared, and where people go."""

from .. import events
from ..events import Event
from ..options import EXTRAS
from ..phrases import describe, spaced
from .passage import Passage, Voice, sum_of, versus

_WHY_LOST = {
    "target_gone": "there is nobody left to aim at",
    "out_of_range": "the range has opened too far",
    "no_attacker": "there is nobody to fire on",
    "blocked": "an enemy came the other way first",
    "no_exit": "there is no way out from here",
}
_JOKERS = {
    "played": "{actor} plays the joker, and beats every other card.",
    "banked": "{actor} palms the joker for later, and takes another card.",
    "spent": "{actor} turns up a banked joker: that hit does many, which is all that is left.",
}


def tell_initiative(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.RoundStarted():
            return [Passage(f"Round {event.round}", tone="heading")]
        case events.InitiativeRolled():
            voice.initiative[event.actor] = str(event.roll.total)
            voice.rolling_initiative = True
            return [Passage(f"{event.actor} rolls for initiative.", sum_of(event.roll), "aside")]
        case events.ScrambleRolled():
            voice.initiative[event.actor] = str(event.total)
            dice = f"d6 {event.die}, score {event.total - event.die:+} = {event.total}"
            again = " afresh" if event.purpose == "winded" else ""
            return [Passage(f"{event.actor} rolls Scramble{again}.", dice, "aside")]
        case events.CardDealt():
            voice.initiative.update(dict.fromkeys(event.actors, event.card))
        case events.Joker():
            return [Passage(_JOKERS.get(event.use, "").format(actor=event.actor))]
        case events.Reshuffled():
            return [Passage("The deck runs out, and is shuffled.", tone="aside")]
        case events.OrderSet(order=order) if order:
            voice.rolling_initiative = False
            moments = [" = ".join(_ranked(voice, name) for name in moment) for moment in order]
            return [Passage(f"Fastest first: {', '.join(moments)}.", tone="aside")]
    return []


def _ranked(voice: Voice, name: str) -> str:
    return f"{name} ({voice.initiative[name]})" if name in voice.initiative else name


def tell_turn(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.Entered():
            return [_entrance(event)]
        case events.Declared():
            return _declaration(voice, event)
        case events.ScrambleSpent():
            voice.initiative[event.actor] = str(event.left)
            extra = {"step": "a step", "steady": "a steady hand", "extra_shot": "an extra shot"}
            bought = extra.get(event.extra, f"a {spaced(event.extra)}")
            text = f"{event.actor} spends {event.cost} Scramble on {bought}, leaving {event.left}."
            return [Passage(text, tone="aside")]
        case events.Lost():
            why = _WHY_LOST.get(event.why, spaced(event.why))
            return [Passage(f"{event.actor} can't {describe(event.action)}: {why}.", tone="miss")]
        case events.Moved():
            return [Passage(_movement(voice, event))]
        case events.Reloaded():
            text = voice.vary(
                "{actor} thumbs fresh rounds into the {weapon}.",
                "{actor} shakes out the empties and reloads the {weapon}.",
                "{actor} reloads the {weapon}, eyes never leaving the fight.",
                actor=event.actor,
                weapon=event.weapon,
            )
            return [Passage(text)]
        case events.Bandaged():
            return [Passage(f"{event.actor} knots a rag over the wound, and the bleeding stops.")]
        case events.Fled():
            return [Passage(f"{event.actor} flees by way of {event.zone}.", tone="fall")]
        case events.Surrendered():
            return [Passage(f"{event.actor} surrenders.", tone="fall")]
        case events.Sneaked():
            outcome = "slips away unseen" if event.unseen else "tries to crawl away, and is spotted"
            return [Passage(f"{event.actor} {outcome}.", versus(event.roll, event.watch))]
        case events.Seen():
            return [Passage(f"There! {event.actor} is seen, at {event.zone}.")]
        case events.FoundGone():
            return [Passage(f"{event.by} finds {event.zone} empty: {event.actor} is long gone.")]
    return []


def _entrance(event: events.Entered) -> Passage:
    if event.zone is None:
        return Passage(f"{event.actor} is out there somewhere.", tone="aside")
    hidden = ", unseen" if event.known_to else ""
    return Passage(f"{event.actor} is at {event.zone}{hidden}.", tone="aside")


def _declaration(voice: Voice, event: events.Declared) -> list[Passage]:
    action = event.action
    if action.kind in EXTRAS and action.kind != "step":  # Paying for it is told next.
        return []
    if voice.interrupts:
        return [Passage(f"{event.actor} declares: {describe(action)}.", tone="aside")]
    if action.kind == "defend":  # Under turns, anything else is told as it happens.
        text = voice.vary(
            "{actor} keeps low, on full defence.",
            "{actor} goes on full defence.",
            "{actor} gives them nothing to hit: full defence.",
            actor=event.actor,
        )
        return [Passage(text)]
    return []


def _movement(voice: Voice, event: events.Moved) -> str:
    names = {"actor": event.actor, "origin": event.origin, "zone": event.zone}
    if event.manner == "sneak" or event.known_to:
        return f"{event.actor} creeps to {event.zone}."
    if event.manner == "step":
        return voice.vary("{actor} darts to {zone}.", "{actor} ducks across to {zone}.", **names)
    return voice.vary(
        "{actor} runs from {origin} to {zone}.",
        "{actor} breaks for {zone}, and gets there.",
        "{actor} crosses to {zone}.",
        **names,
    )
