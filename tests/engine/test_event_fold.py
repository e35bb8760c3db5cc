"""The fold, held to the engine's own fighters as each event is emitted."""

from copy import copy
from functools import partial
from random import Random

import pytest

from sixgun.engine import Game, events
from sixgun.engine.event_fold import EventFold
from sixgun.engine.game import starting_portraits, stream
from sixgun.engine.knowledge import portray
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.records import replace
from sixgun.engine.rules.deck import Deck
from sixgun.engine.rules.muster import muster
from sixgun.engine.rules.rounds import play_fight
from support.brawls import COMBINATIONS, any_legal, brawl, label
from support.corral import melee_scenario, scenario_of

SEEDS = range(8)
FORFEIT_RATE = 0.02  # In every third fight.
LEAVING = ("surrendered", "watch_ended", "prop_dropped", "objective_changed")


def header_of(scenario):
    return events.EncounterStarted(
        1, 1, 0, as_document(scenario), {}, {}, starting_portraits(scenario)
    )


class Recorder:
    """Copies the real fighters at each event.

    The copies are altered only by the methods that end this class, which are all the places where
    the rules change a fighter at another moment than they tell of it.
    """

    def __init__(self, fight):
        self.fight = fight
        self.records = []
        self._before = {name: copy(fighter) for name, fighter in fight.fighters.items()}
        self._defence_to_come = set()
        self._fell_unranked = {}
        self._round_is_starting = self._opening_is_over = self._rolls_initiative = False
        fight.emit = self.emit
        fight.deck = Deck(fight.dice, self.emit, (), fight.deck.jokers_held)

    def emit(self, event):
        self.fight.events.append(event)
        self._round_is_starting = event.event == "round_started" or (
            self._round_is_starting and event.event not in ("winded", "order_set")
        )
        if event.event in ("initiative_rolled", "order_set"):
            self._rolls_initiative = event.event == "initiative_rolled"
        self._opening_is_over |= event.event in ("fate_paid", "triggered", "objective_changed")
        now = {name: copy(fighter) for name, fighter in self.fight.fighters.items()}
        for name, fighter in now.items():
            is_actor = name == getattr(event, "actor", None)
            if is_actor:
                self._changed_just_after(event, fighter)
            self._changed_soon_after(fighter)
            self._changed_before(event, fighter, self._before[name])
            self._guard_dropped_before(event, fighter, self._before[name], is_actor)
        self.records.append((event, now))
        self._before = now

    def _changed_just_after(self, event, actor):
        match event:
            case events.TakenOut() | events.Fled() | events.Surrendered():
                actor.status, actor.pointing = event.event, None
            case events.FatePaid():
                actor.gain_fate(actor.fate_owed)
                actor.fate_owed = 0
            case events.ScrambleRolled(purpose="initiative"):
                actor.initiative = actor.scramble = event.total
            case events.ScrambleRolled(purpose="winded"):
                actor.scramble = event.total
            case events.Invoked() if self._rolls_initiative:
                actor.initiative = event.roll.total
            case events.Declared() if event.action.kind == "defend":
                (moment,) = [each for each in self.fight.order if actor.name in each]
                if sum(self.fight.fighters[name].plan is not None for name in moment) > 1:
                    actor.secrets = replace(actor.secrets, feigning=True)
                if not self.fight.flow.interrupts:
                    self._defence_to_come.add(actor.name)

    def _changed_soon_after(self, fighter):
        """Under turns a defence counts once it resolves; and Scramble is ranked after arrivals."""
        if fighter.defending:
            self._defence_to_come.discard(fighter.name)
        fighter.defending |= fighter.name in self._defence_to_come
        is_ranked = fighter.standing and fighter.initiative is not None
        if self._round_is_starting and self.fight.initiative.uses_scramble and is_ranked:
            fighter.initiative = fighter.scramble

    def _changed_before(self, event, fighter, before):
        """A bullet leaves the gun before its roll, and an opening is cleared before round 1."""
        if event.event in ("contested", "invoked", "reshuffled", *LEAVING):
            fighter.ammo = before.ammo
        is_ranked = self.fight.initiative.uses_scramble and event.event != "round_started"
        if before.standing and not fighter.standing and self._round_is_starting and is_ranked:
            self._fell_unranked[fighter.name] = before.initiative
        fighter.initiative = self._fell_unranked.get(fighter.name, fighter.initiative)
        if self._opening_is_over and not self.fight.round:
            fighter.pointing = before.pointing if fighter.standing else None
            fighter.initiative, fighter.scramble = before.initiative, before.scramble

    def _guard_dropped_before(self, event, fighter, before, is_actor):
        """No event tells of that, so it stays up until one implies it."""
        if is_actor and event.event in ("declared", "sneaked", "winded"):
            return
        bleeds = event.event == "wounded" and event.cause == "bleeding"
        round_is_over = bleeds or event.event == "round_started"
        if round_is_over and self.fight.flow.interrupts and fighter.standing:
            return
        fighter.defending |= before.defending
        if before.secrets.feigning and not (is_actor and event.event == "seen"):
            fighter.secrets = replace(fighter.secrets, feigning=True)


def recorded(scenario, seed, *, spin=False):
    """A random fight's header, and each event with the fighters as it leaves them."""
    rng, streams = Random(seed), partial(stream, seed)
    fight = muster(scenario, streams)
    for fighter in fight.fighters.values():
        fighter.spin = spin
    portraits = tuple(portray(each, each.side) for each in fight.fighters.values())
    recorder = Recorder(fight)
    game = Game(fight, play_fight(fight, scenario.opening), streams)
    while game.pending:
        choices = [any_legal(request) for request in game.pending]
        if seed % 3 == 0 and rng.random() < FORFEIT_RATE:
            game.forfeit([game.pending[0].actor])
        game.play_on(choices)
    return replace(header_of(scenario), combatants=portraits), recorder.records


def recorded_brawls(rules, opening):
    for seed in SEEDS:
        document = brawl(Random(f"{rules}{opening}{seed}"), rules, opening)
        yield recorded(parse_scenario(document), seed)


def untold_to(side, event, fighter):
    """What a view shows of him after this event, though no event that the side sees does."""
    is_kept_from_them = event.known_to and side not in event.known_to
    match event:
        case events.Seen(actor=fighter.name) if fighter.side != side:
            return ("defending", "spin", "pointing")  # What he did while he was unseen.
        case events.Invoked(bearer=fighter.name, free=True) if is_kept_from_them:
            return ("marks",)
    return ()


def check_the_truth(header, records):
    fold = EventFold(header)
    reported = dict(fold.portraits)
    for event, fighters in records:
        reported |= {who.name: who for who in fold.apply(event)}
        assert reported == fold.portraits
        for name, fighter in fighters.items():
            assert fold.portraits[name] == portray(fighter, fighter.side), event


def check_one_side(header, records, side):
    fold = EventFold(header, [side])
    for event, fighters in records:
        fold.apply(event)
        for name, fighter in fighters.items():
            seen = portray(fighter, side)
            untold = {field: getattr(seen, field) for field in untold_to(side, event, fighter)}
            fold.correct([replace(fold.portraits[name], **untold)])
            assert fold.portraits[name] == seen, event


def check_a_shared_screen(header, records):
    fold = EventFold(header, ["red", "blue"])
    for event, fighters in records:
        fold.apply(event)
        for name, fighter in fighters.items():
            shown = fold.portraits[name]
            assert shown.secrets is None
            assert shown.zone in (portray(fighter, "a stranger").zone, None)


def check_every_audience(header, records):
    check_the_truth(header, records)
    check_one_side(header, records, "red")
    check_one_side(header, records, "blue")
    check_a_shared_screen(header, records)


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS, ids=label)
def test_the_fold_matches_the_fighters_after_every_event(rules, opening):
    for header, records in recorded_brawls(rules, opening):
        check_every_audience(header, records)


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS, ids=label)
def test_it_matches_the_ground_and_all_that_is_on_it_at_every_turn(rules, opening):
    for seed in SEEDS:
        scenario = parse_scenario(brawl(Random(f"{rules}{opening}{seed}"), rules, opening))
        game, fold, heard = Game.start(scenario, seed), EventFold(header_of(scenario), ["red"]), 0
        while game.pending:
            for event in game.events[heard:]:
                fold.apply(event)
            heard, view, scene = len(game.events), game.pending[0].view, fold.scene
            for part in ("zones", "objectives", "props", "watches"):
                assert getattr(scene, part) == getattr(view, part)
            fired = [[it.state == "fired" for it in each.triggers] for each in (scene, view)]
            assert fired[0] == fired[1]
            game.answer([any_legal(request) for request in game.pending])


def test_it_does_so_where_men_with_spin_hide_from_dynamite():
    """A secret roll spends no spin, and brawls seldom have the two together."""
    sheet = {"count": 2, "weapons": ["revolver", "dynamite"], "skills": {"stealth": 8}}
    scenario = scenario_of(
        {"name": "Ann", "side": "red", "zone": "west", **sheet},
        {"name": "Bob", "side": "blue", "zone": "east", **sheet},
        {"name": "Lurker", "side": "blue", "zone": "east", "unseen": True, **sheet},
        rules={"max_rounds": 4},
        zones=[{"name": name, "cover": 1} for name in ("barn", "west", "east", "jail")],
    )
    for seed in range(60):
        check_every_audience(*recorded(scenario, seed, spin=True))


def test_the_brawls_reach_every_event_of_the_rules():
    reached = set()
    for rules, opening in COMBINATIONS:
        for _, records in recorded_brawls(rules, opening):
            reached |= {type(event) for event, _ in records}
    arbiters = {events.EncounterStarted, events.Fault, events.Decided, events.EncounterEnded}
    assert reached | arbiters | {events.Acted} == set(events.ANY_EVENT.__args__)


def test_what_the_fold_does_not_know_changes_nobody():
    header = header_of(melee_scenario("wild", None))
    header.scenario["rules"] |= {"initiative": "desperation", "flow": "chaos", "harm": "sanity"}
    fold = EventFold(header)
    for event in (
        # No subclass, since other tests take those to be the package's own events.
        events.Event(),
        events.Wounded("Ada", "name", 1, 3, "hit", vigour=1.0),
        events.Stress("Ada", "nerve", 1, 1, vigour=1.0),
        events.CardDealt(("Ada",), "the hanged man"),
        events.Moved("Nobody", "jail", "main street", "move"),
        events.RoundStarted(1),
    ):
        fold.apply(event)
    assert tuple(fold.portraits.values()) == header.combatants


def test_the_round_the_order_and_the_declarations_are_those_of_each_view():
    scenario = melee_scenario("frontier", None)
    game, fold, heard = Game.start(scenario, 1), EventFold(header_of(scenario), ["law"]), 0
    while game.pending:
        for event in game.events[heard:]:
            fold.apply(event)
        heard, view = len(game.events), game.pending[0].view
        if view.me.side == "law":
            assert (fold.round, fold.order) == (view.round, view.order)
            assert fold.declared == view.declared
        game.answer([any_legal(request) for request in game.pending])
    assert fold.round > 1


def test_a_gun_pointed_from_hiding_is_known_only_to_its_own_side():
    ambush = {"unseen": True, "pointing": {"target": "Ada", "weapon": "revolver"}}
    header = header_of(melee_scenario("wild", "standoff", bandit=ambush))
    assert EventFold(header, ["gang"]).portraits["Bandit 1"].pointing.target == "Ada"
    assert EventFold(header, ["law"]).portraits["Bandit 1"].pointing is None


def test_a_side_starts_with_only_its_own_secrets():
    header = header_of(melee_scenario("wild", None, bandit={"unseen": True}))
    assert EventFold(header, ["gang"]).portraits["Bandit 1"].secrets.entry == "main street"
    assert EventFold(header, ["law"]).portraits["Bandit 1"].secrets is None
    assert EventFold(header, ["gang", "law"]).portraits["Bandit 1"].secrets is None
