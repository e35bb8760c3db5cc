"""Each combatant's card: the facts that it starts with, and how each event changes them.

A change sets one fact outright, so the page can step either way and needs to work nothing out.
"""

import msgspec

from sixgun.engine import Portrait, events
from sixgun.engine.event_fold import EventFold
from sixgun.engine.events import EncounterStarted, Event
from sixgun.engine.rules.deck import CARD_NAMES
from sixgun.engine.scene_fold import Scene
from sixgun.engine.words import spaced

from ...number_format import agent_label
from .initials import initials_of

Fact = str | int | float | bool | None
Change = tuple[str, str, Fact]  # Whose, which, and what it now is.


class Card(msgspec.Struct):
    name: str
    initials: str
    side: str
    agent: str
    tracks: list[tuple[str, int]]  # How many boxes each has.
    pools: list[tuple[str, int]]  # The most in each.
    facts: dict[str, Fact]


class CardChanges:
    def __init__(self, header: EncounterStarted) -> None:
        self._fold = EventFold(header)
        self._how_out: dict[str, str] = {}
        self._new_aims: dict[str, str] = {}  # The fold takes these up only when the beat is over.
        initials = initials_of([who.name for who in header.combatants])
        self.starting_cards = [
            self._card(who, initials[who.name], agent_label(header.agents.get(who.name, "")))
            for who in header.combatants
        ]
        self._shown = {card.name: card.facts for card in self.starting_cards}

    @property
    def scene(self) -> Scene:
        return self._fold.scene

    def made_by(self, event: Event) -> list[Change]:
        if isinstance(event, events.TakenOut):
            self._how_out[event.actor] = spaced(event.how)
        aiming = self._follow_aims(event)
        changed = self._fold.apply(event)
        changed += [self._fold.portraits[name] for name in aiming if name in self._fold.portraits]
        changes = []
        for who in changed:
            before, now = self._shown[who.name], self._facts(who)
            keys = [key for key in now | before if now.get(key) != before.get(key)]
            changes += [(who.name, key, now.get(key)) for key in keys]
            self._shown[who.name] = now
        return changes

    def _follow_aims(self, event: Event) -> list[str]:
        """Gives those whose aim may have changed."""
        match event:
            case events.Stance(action=stance) if stance.kind in ("point", "back_down"):
                self._new_aims[event.actor] = stance.target
                return [event.actor]
            case events.BeatStarted() | events.FirstShot() | events.RoundStarted():
                names, self._new_aims = list(self._new_aims), {}
                return names
        return []

    def _card(self, who: Portrait, initials: str, agent: str) -> Card:
        pools = [(pool, who.stats[pool]) for pool in self._fold.traits.pools]
        tracks = [("health", who.health_boxes), ("composure", who.composure_boxes)]
        facts = self._facts(who)
        return Card(who.name, initials, who.side, agent, [] if pools else tracks, pools, facts)

    def _facts(self, who: Portrait) -> dict[str, Fact]:
        traits = self._fold.traits
        held_on = who.pointing.target if who.pointing else ""
        facts: dict[str, Fact] = {
            "zone": who.zone,
            "unseen": bool(who.secrets and who.secrets.hiding),
            "out": None if who.standing else self._how_out.get(who.name, who.status),
            "vigour": round(who.vigour, 2),
            "scramble": who.scramble or None,  # A duel has Scramble under any initiative.
            "fate": who.fate_points,
            "jokers": who.stats.jokers,
            "pointing": self._new_aims.get(who.name, held_on) or None,
            "bleeding": who.bleeding,
            **{pool: getattr(who, pool) for pool in traits.pools},
            **{f"ammo/{weapon}": rounds for weapon, rounds in who.ammo.items()},
            **{f"health/{box}": True for box in who.health},
            **{f"composure/{box}": True for box in who.composure},
            **{f"mark/{mark.name}": mark.source for mark in who.marks},
        }
        if who.initiative is None:
            return facts
        if traits.uses_scramble:
            return facts | {"scramble": who.scramble}
        if traits.deals_cards and who.initiative in range(len(CARD_NAMES)):
            return facts | {"card": CARD_NAMES[who.initiative]}
        return facts | {"initiative": who.initiative}
