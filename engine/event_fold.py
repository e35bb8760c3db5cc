"""The fold of events into portraits: how everybody stands at any point in a fight's story.

It plays no rules, so it follows a log of any rules version, and it passes over what it doesn't
know. Where the rules change something and tell nobody, it catches up at the next event that
implies it. `tests/engine/test_event_fold.py` lists each such place.
"""

from collections.abc import Collection, Iterable

from . import events
from .events import Declared, EncounterStarted, Event, Roll
from .knowledge import as_seen_by_all
from .model.sheet import Mark, Pointing
from .portrait import Hiding, Portrait
from .records import replace
from .rules.actions import HOSTILE
from .rules.blow import perk_bonus
from .rules.deck import CARD_NAMES
from .rules.mechanics import traits_of
from .rules.seams import Order
from .scene_fold import opening_scene, scene_after


class EventFold:
    def __init__(self, header: EncounterStarted, sides: Collection[str] = ()) -> None:
        """It holds only what all of `sides` may know; with none, everything."""
        self.traits = traits_of(header.scenario["rules"])
        self.portraits: dict[str, Portrait] = {}
        self.scene = opening_scene(header)
        self.round = 0
        self.order: Order = ()
        self.declared: tuple[Declared, ...] = ()
        self._sides = sorted(sides)
        self._changed: dict[str, Portrait] = {}
        self._stances: dict[str, Pointing | None] = {}  # They hold if the beat ends with no shot.
        self._draws: dict[str, int] = {}  # Each duellist's Scramble, unless there is a tie.
        self._blast_zone = ""
        self._is_rolling_initiative = False
        self.correct(header.combatants)

    def correct(self, portraits: Iterable[Portrait]) -> None:
        """Go on from these, such as a view's. An enemy's secrets are left out."""
        for who in portraits:
            if who.secrets and any(side != who.side for side in self._sides):
                if hiding := who.secrets.hiding:
                    who = replace(who, zone=hiding.last_seen, pointing=None)
                who = replace(who, secrets=None)
            self.portraits[who.name] = who

    def apply(self, event: Event) -> list[Portrait]:
        """Take the next event, secret or not. Gives the portraits that it may have changed."""
        self._changed = {}
        if known := as_seen_by_all(self._sides, event):
            self.scene = scene_after(self.scene, known)
            self._follow_round(known)
            for roll in self._open_rolls(known):
                self._set(roll.actor, spin=False)
                self._set_secrets(roll.actor, spent_spin=False)
            if who := self.portraits.get(getattr(known, "actor", "")):
                self._follow_whereabouts(who, known)
                self._follow_wounds(who, known)
                self._follow_means(who, known)
                self._follow_aspects(who, known)
        return list(self._changed.values())

    def _set(self, name: str, **changes: object) -> None:
        if who := self.portraits.get(name):
            self.portraits[name] = self._changed[name] = replace(who, **changes)

    def _set_secrets(self, name: str, **changes: object) -> None:
        if (who := self.portraits.get(name)) and who.secrets:
            self._set(name, secrets=replace(who.secrets, **changes))

    def _side_of(self, name: str) -> str:
        return self.portraits[name].side if name in self.portraits else ""

    def _follow_round(self, event: Event) -> None:
        match event:
            case events.RoundStarted():
                self.round, self.order, self.declared = event.round, (), ()
                for who in self.portraits.values():
                    self._start_round(who)
                self._draws = {}
                self._end_defences()
            case events.Wounded(cause="bleeding"):
                self._end_defences()
            case events.Thrown() | events.Blast():
                self._blast_zone = event.zone
            case events.OrderSet():
                self.order, self._is_rolling_initiative = event.order, False
            case events.InitiativeRolled():
                self._is_rolling_initiative = True
            case events.CardDealt() if event.card in CARD_NAMES:
                for name in event.actors:
                    self._set(name, initiative=CARD_NAMES.index(event.card))
            case events.BeatStarted():
                for name, pointing in self._stances.items():
                    self._set(name, pointing=pointing)
                self._stances = {}
            case events.Outdrew():
                for name, scramble in self._draws.items():
                    self._set(name, scramble=scramble)

    def _start_round(self, who: Portrait) -> None:
        self._set(who.name, pointing=None)
        if not self.traits.uses_scramble:
            self._set(who.name, scramble=0)
        elif who.name in self._draws or (who.standing and who.initiative is not None):
            self._set(who.name, initiative=who.scramble)

    def _end_defences(self) -> None:
        """Under interrupts a defence lasts for the round; under turns, until his next turn."""
        for who in self.portraits.values():
            if self.traits.interrupts and who.standing:
                self._drop_guard(who)

    def _open_rolls(self, event: Event) -> tuple[Roll, ...]:
        """Those of 4dF that are made in the open, and so use up spin."""
        match event:
            case events.Attack(defence=Roll() as defence) if not self._is_blind(event):
                return event.roll, defence
            case events.Contested() | events.Intimidated() | events.Maneuvered():
                return event.roll, event.defence
            case events.InitiativeRolled():
                return (event.roll,)
            case events.ShowdownStep():
                return event.rolls
        return ()

    def _is_blind(self, attack: events.Attack) -> bool:
        target = self.portraits.get(attack.target)
        if attack.manner not in ("throw", "blast") or target is None:
            return False
        if target.secrets and (hiding := target.secrets.hiding):
            return hiding.last_seen != self._blast_zone or bool(hiding.missed_by)
        return target.zone != self._blast_zone

    def _follow_whereabouts(self, who: Portrait, event: Event) -> None:
        name, hiding = who.name, who.secrets and who.secrets.hiding
        match event:
            case events.Entered():
                self._set(name, zone=event.zone)
                self._set_secrets(name, entry=None)
                if who.arrives > max(self.round, 1):  # He has been brought.
                    self._set(name, arrives=max(self.round, 1))
                    self._set_secrets(name, hiding=hiding and replace(hiding, since=self.round))
            case events.Moved():
                self._set(name, zone=event.zone)
            case events.Seen():
                self._set(name, zone=event.zone)
                self._set_secrets(name, hiding=None, feigning=False, spent_spin=False)
            case events.Sneaked(unseen=True):
                self._set(name, spin=False)
                self._set_secrets(name, hiding=Hiding(self.round, who.zone), spent_spin=who.spin)
            case events.Sneaked():
                self._set(name, spin=False)
                self._drop_guard(who)
            case events.FoundGone() if who.secrets is None:
                self._set(name, zone=None)
            case events.FoundGone() if hiding and who.side in event.known_to:
                missed_by = (*hiding.missed_by, self._side_of(event.by))
                self._set_secrets(name, hiding=replace(hiding, missed_by=missed_by))
            case events.Declared():
                self._declare(who, event)
            case events.Winded():
                self._drop_guard(who)
            case events.Stance(action=aim) if aim.kind == "point":
                self._stances[name] = Pointing(aim.target, aim.weapon, aim.shots)
            case events.Stance(action=aim) if aim.kind == "back_down":
                self._stances[name] = None
            case events.TakenOut() | events.Fled() | events.Surrendered():
                self._set(name, status=event.event, pointing=None)

    def _declare(self, who: Portrait, event: Declared) -> None:
        kind = event.action.kind
        self.declared += (event,)
        self._set(who.name, defending=kind == "defend")
        feigning = bool(event.known_to) or (kind == "defend" and self._shares_moment(who))
        self._set_secrets(who.name, feigning=feigning)
        if kind == "sneak" or kind in HOSTILE:
            self._set_secrets(who.name, has_sneaked=kind == "sneak")

    def _shares_moment(self, who: Portrait) -> bool:
        """Whether he chose at the same time as another, who may have forfeited in doing so."""
        moment = next((moment for moment in self.order if who.name in moment), ())
        statuses = [self.portraits[name].status for name in moment if name in self.portraits]
        return statuses.count("standing") + statuses.count("surrendered") > 1

    def _drop_guard(self, who: Portrait) -> None:
        self._set(who.name, defending=False)
        self._set_secrets(who.name, feigning=False)

    def _follow_wounds(self, who: Portrait, event: Event) -> None:
        name = who.name
        match event:
            case events.Stress(track="health" | "composure"):
                boxes = tuple(sorted((*getattr(who, event.track), event.box)))
                self._set(name, **{event.track: boxes})
            case events.Consequence():
                self._set(name, consequences=(*who.consequences, event.severity))
                self._bear(who, Mark(event.aspect, event.severity, event.tag))
            case events.Wounded(pool="blood" | "brain" | "belly" | "endurance"):
                self._set(name, **{event.pool: event.left})
            case events.BleedingStarted() | events.Bandaged():
                self._set(name, bleeding=isinstance(event, events.BleedingStarted))
            case events.Recovered():
                self._set(name, health=tuple(box for box in who.health if box != event.box))
            case events.TakenOut():
                self._set(name, vigour=0.0)
        if isinstance(
            event, events.Stress | events.Consequence | events.Wounded | events.Recovered
        ):
            self._set(name, vigour=event.vigour)

    def _follow_means(self, who: Portrait, event: Event) -> None:
        name, stats = who.name, who.stats
        match event:
            case (
                events.Attack()
                | events.ShotWasted()
                | events.Thrown()
                | events.Reloaded()
                | events.PropShot()
            ):
                if event.ammo is not None:
                    self._set(name, ammo={**who.ammo, event.weapon: event.ammo})
            case events.InitiativeRolled() | events.Invoked() if self._is_rolling_initiative:
                self._set(name, initiative=event.roll.total)
            case events.ScrambleRolled(purpose="initiative"):
                self._set(name, scramble=event.total, initiative=event.total)
            case events.ScrambleRolled(purpose="winded"):
                self._set(name, scramble=event.total)
            case events.ScrambleRolled(purpose="duel"):  # A perk wins the draw, but can't be spent.
                self._draws[name] = event.total - perk_bonus(who, "duel")
            case events.ScrambleSpent():
                self._set(name, scramble=event.left)
            case events.Joker(use="banked" | "spent"):
                gain = 1 if event.use == "banked" else -1
                self._set(name, stats=replace(stats, jokers=stats.jokers + gain))
            case events.Disarmed():
                self._set(name, ammo={**who.ammo, event.weapon: 0})
            case events.PerkUsed(gain="scramble"):
                self._set(name, scramble=who.scramble + event.amount)
            case events.PerkUsed(gain="fate"):
                self._gain_fate(who, event.amount)
            case events.PerkUsed(gain="guard"):
                self._set(name, defending=True)
            case events.SpinGained():
                self._set(name, spin=True)
            case events.Reputation():
                honor, filth = stats.honor + event.honor, stats.filth + event.filth
                self._set(name, stats=replace(stats, honor=honor, filth=filth))

    def _follow_aspects(self, who: Portrait, event: Event) -> None:
        match event:
            case events.AspectPlaced():
                boon = event.by == who.name
                self._bear(who, Mark(event.aspect, event.source, self._side_of(event.by), boon))
            case events.Invoked():
                bearer = self.portraits.get(event.bearer or "")
                if not event.free:
                    self._gain_fate(who, -1)
                    if bearer and bearer.name != who.name:
                        self._set(bearer.name, fate_owed=bearer.fate_owed + 1)
                elif bearer:
                    self._untag(bearer, [event.aspect], who.side)
            case events.Staked():
                self._gain_fate(who, -event.fate)
                for bearer in self.portraits.values():
                    self._untag(bearer, event.tags, who.side)
            case events.FatePaid():
                self._gain_fate(who, event.points)
                self._set(who.name, fate_owed=0)

    def _bear(self, who: Portrait, mark: Mark) -> None:
        self._set(who.name, marks=(*who.marks, mark), aspects=(*who.aspects, mark.name))

    def _untag(self, bearer: Portrait, aspects: Collection[str | None], side: str) -> None:
        marks = tuple(
            replace(mark, tag=None) if mark.name in aspects and mark.tag == side else mark
            for mark in bearer.marks
        )
        self._set(bearer.name, marks=marks)

    def _gain_fate(self, who: Portrait, gain: int) -> None:
        points = who.fate_points + gain
        self._set(who.name, fate_points=points, stats=replace(who.stats, fate_points=points))
