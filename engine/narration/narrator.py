"""The narrator: takes each event as its audience may know it, and finds the words."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any
from zlib import crc32

from ..event_fold import EventFold
from ..events import EncounterEnded, EncounterStarted, Event, Fault, OrderSet
from ..knowledge import as_seen_by_all
from ..rules.deck import CARD_NAMES
from ..rules.mechanics import traits_of
from ..rules.objectives import finish_for
from ..words import counted, listed, spaced
from .ambush import Ambush
from .blows import tell_blow
from .openings import tell_opening
from .passage import Passage, Voice
from .perks import tell_perk
from .set_piece import tell_set_piece, tell_stakes
from .turns import tell_initiative, tell_turn
from .wounds import tell_aspect, tell_wound

_TELLERS = (
    tell_blow,
    tell_wound,
    tell_aspect,
    tell_perk,
    tell_initiative,
    tell_opening,
    tell_set_piece,
    tell_turn,
)
_MOST_NAMED = 4


class Narrator:
    """Tells one fight, as all of its audience may know it."""

    def __init__(self, sides: Collection[str] | None = None) -> None:
        """It tells only what all of `sides` may know; with None, everything."""
        self._sides = sides or ()
        self._voice = Voice()
        self._ambush = Ambush(self._sides)
        self._fold: EventFold | None = None
        self._faults_told: set[Passage] = set()

    def tell(self, event: Event) -> list[Passage]:
        """Feed it every event in order, the header first."""
        if (known := as_seen_by_all(self._sides, event)) is None:
            return []
        self._ambush.follow(known)
        self._follow(known)
        if (known := self._ambush.left_out_of(known)) is None:
            return []
        event = known
        match event:
            case EncounterStarted():
                return self._set_scene(event)
            case EncounterEnded():
                return _ending(event)
            case Fault():
                return self._fault_if_new(event)
        for teller in _TELLERS:
            if passages := teller(self._voice, event):
                return passages
        return []

    def take_rules(self, rules: Mapping[str, Any]) -> None:
        """Learn the words that these rules use. The header has them, but a seat gets no header."""
        traits, voice = traits_of(rules), self._voice
        voice.interrupts, voice.uses_stress = traits.interrupts, traits.stress
        voice.spin_bonus = rules.get("spin_bonus", 0)

    def _follow(self, event: Event) -> None:
        if self._fold:
            if isinstance(event, OrderSet):
                with suppress(LookupError):  # A log that the rules don't bear out is still retold.
                    self._voice.ranks = _ranks_in(self._fold)
            self._fold.apply(event)

    def _fault_if_new(self, fault: Fault) -> list[Passage]:
        """A broken bot fails the same way at every request. The ending gives the count."""
        passage = _fault(fault)
        if passage in self._faults_told:
            return []
        self._faults_told.add(passage)
        return [passage]

    def _set_scene(self, header: EncounterStarted) -> list[Passage]:
        scenario, voice = header.scenario, self._voice
        name = str(scenario.get("name", ""))
        voice.salt = crc32(name.encode())
        if isinstance(rules := scenario.get("rules"), dict):
            self.take_rules(rules)
            self._fold = EventFold(header, self._sides)
        paragraphs = str(scenario.get("description", "")).split("\n\n")
        blurb = [Passage(" ".join(each.split())) for each in paragraphs if each.strip()]
        return [Passage(name, tone="title"), *blurb, *tell_stakes(header)]


def _ranks_in(fold: EventFold) -> dict[str, str]:
    ranks = {}
    for name, who in fold.portraits.items():
        if who.initiative is not None:
            is_a_card = fold.traits.deals_cards
            ranks[name] = CARD_NAMES[who.initiative] if is_a_card else str(who.initiative)
    return ranks


def _fault(fault: Fault) -> Passage:
    lines = fault.detail.splitlines() or [""]
    gist = lines[-1] if fault.cause == "crash" else lines[0].split(";")[0]
    outcome = "forfeits" if fault.forfeits else "gets the default"
    return Passage(f"Fault ({fault.cause}): {fault.actor} {outcome}. {gist[:200]}", tone="fault")


def _ending(result: EncounterEnded) -> list[Passage]:
    when = f"after {counted(result.rounds, 'round')}" if result.rounds else "in the opening"
    finish = finish_for(result.reason)
    sides: dict[str, list[str]] = {}
    victors = []
    for name, fate in result.combatants.items():
        status = spaced(fate.how or fate.status)
        if fate.side == result.winner and fate.status == finish.victors and not fate.how:
            victors.append(name)
            status = finish.victors_are
        sides.setdefault(fate.side, []).append(f"{name} {status}")
    named = listed(tuple(victors)) if len(victors) <= _MOST_NAMED else f"{len(victors)} of them"
    ending = finish.told.format(victors=named, winner=result.winner, when=when)
    passages = [Passage(ending, tone="result")]
    passages += [
        Passage(f"{side}: {', '.join(fates)}.", tone="aside") for side, fates in sides.items()
    ]
    for name, fate in result.combatants.items():
        if fate.faults:
            passages.append(
                Passage(f"{name}: {counted(fate.faults, 'fault')} in all.", tone="fault")
            )
    return passages
