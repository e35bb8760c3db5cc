"""Books kept from the events alone, to hold against what the combatants really have."""

from collections import Counter

from sixgun.engine import events as e

CARDS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "joker"]
POOLS = ("blood", "brain", "belly", "endurance")


class Ledger:
    """A listener. It fails as soon as anybody spends what he hasn't got."""

    def __init__(self, scenario):
        self.scenario = scenario
        self.books = {}
        self.undecided_jokers = 0
        self.tags = set()
        self.deck = Counter()

    def __call__(self, event):
        self._note_ammunition(event)
        self._note_harm(event)
        self._note_scramble(event)
        self._note_fate(event)
        self._note_cards(event)
        if isinstance(event, e.EncounterStarted):
            self.books = {each.name: _book_of(each) for each in event.combatants}
            self._shuffle()

    def check(self, combatants):
        assert {each.name: _book_of(each) for each in combatants} == self.books
        tags = {(each.name, mark.name) for each in combatants for mark in each.marks if mark.tag}
        assert tags == self.tags

    def check_deck(self, view):
        assert Counter(CARDS[rank - 1] for rank in view.unplayed_cards) == +self.deck

    def _add(self, name, what, amount):
        self.books[name][what] += amount
        assert self.books[name][what] >= 0, f"{name} has less than no {what}"

    def _note_ammunition(self, event):
        match event:
            case e.Attack() if self.scenario.weapons[event.weapon].is_gun:
                self._add(event.actor, event.weapon, -1)
            case e.ShotWasted() | e.Thrown() | e.PropShot():
                self._add(event.actor, event.weapon, -1)
            case e.Reloaded():
                gun = self.scenario.weapons[event.weapon]
                assert gun.is_gun
                self.books[event.actor][gun.name] = gun.ammo
            case e.Disarmed():
                assert self.books[event.actor][event.weapon] > 0
                self.books[event.actor][event.weapon] = 0

    def _note_harm(self, event):
        match event:
            case e.Wounded():
                assert event.loss > 0
                self._add(event.actor, event.pool, -event.loss)
            case e.Stress():
                _mark(self.books[event.actor][event.track], event.box)
            case e.Recovered():
                self.books[event.actor]["health"].remove(event.box)
            case e.Consequence():
                _mark(self.books[event.actor]["consequences"], event.severity)
            case e.TakenOut() | e.Fled() | e.Surrendered():
                assert self.books[event.actor]["status"] == "standing"
                self.books[event.actor]["status"] = event.event

    def _note_scramble(self, event):
        match event:
            case e.ScrambleRolled(purpose="initiative" | "winded"):
                self.books[event.actor]["scramble"] = event.total
            case e.ScrambleRolled(purpose="duel"):
                (sheet,) = self.scenario.select(event.actor)
                perks = sum(perk.bonus for perk in sheet.perks if perk.roll == "duel")
                self.books[event.actor]["scramble"] = event.total - perks
            case e.PerkUsed(gain="scramble"):
                self._add(event.actor, "scramble", event.amount)
            case e.ScrambleSpent():
                self._add(event.actor, "scramble", -event.cost)
            case e.RoundStarted() | e.EncounterEnded() if (
                self.scenario.rules.initiative != "scramble"
            ):
                for book in self.books.values():
                    book["scramble"] = 0

    def _note_fate(self, event):
        match event:
            case e.AspectPlaced() | e.Consequence(tag=str()):
                _mark(self.tags, (event.actor, event.aspect))
            case e.Invoked(free=True):
                self.tags.remove((event.bearer, event.aspect))
            case e.Invoked():
                self._add(event.actor, "fate_points", -1)
                if event.bearer not in (None, event.actor):
                    self._add(event.bearer, "fate_owed", 1)
            case e.PerkUsed(gain="fate"):
                self._add(event.actor, "fate_points", event.amount)
            case e.FatePaid():
                self._add(event.actor, "fate_owed", -event.points)
                self._add(event.actor, "fate_points", event.points)
            case e.Staked():
                self._add(event.actor, "fate_points", -event.fate)
                staked = {tag for tag in self.tags if tag[1] in event.tags}
                assert len(staked) == len(event.tags)
                self.tags -= staked

    def _note_cards(self, event):
        match event:
            case e.Reshuffled():
                assert not +self.deck
                self._shuffle()
                assert event.cards == self.deck.total()
            case e.CardDealt() | e.Attack(card=str(), known_to=()):
                self.deck[event.card] -= 1
                assert self.deck[event.card] >= 0, f"one {event.card} too many"
                self.undecided_jokers += isinstance(event, e.CardDealt) and event.card == "joker"
            case e.Joker():
                self.undecided_jokers -= event.use != "spent"
                self._add(event.actor, "jokers", {"banked": 1, "played": 0, "spent": -1}[event.use])

    def _shuffle(self):
        held = self.undecided_jokers + sum(book["jokers"] for book in self.books.values())
        assert held <= 2
        self.deck = Counter(CARDS[:-1] * 4 + ["joker"] * (2 - held))


def _mark(marked, new):
    assert new not in marked
    marked.add(new)


def _book_of(combatant):
    counts = (*POOLS, "scramble", "fate_points", "fate_owed", "status")
    return {
        **combatant.ammo,
        **{name: getattr(combatant, name) for name in counts},
        **{name: set(getattr(combatant, name)) for name in ("health", "composure", "consequences")},
        "jokers": combatant.stats.jokers,
    }
