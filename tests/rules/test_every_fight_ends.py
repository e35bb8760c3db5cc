"""Whatever the scenario and the bots: it ends, the beaten never win, and the fallen do nothing.

Run this file with two numbers to try that range of seeds.
"""

import sys
from collections import Counter
from random import Random

import pytest

from sixgun.engine import Game
from sixgun.engine import events as e
from sixgun.engine.loading.dead_ends import Prospects
from sixgun.engine.rules.actions import EXTRAS, HOSTILE
from support.feuds import GREEDY_BOTS, feud

SEEDS = range(400)
FORFEIT_RATE = 0.02  # In every fifth fight.
HOSTILE_DEEDS = (e.Attack, e.Thrown, e.PropShot, e.Intimidated, e.Maneuvered, e.ShotWasted)
CHOICES_IN_A_DEED = (e.Invoked, e.Joker)
OTHER_DEEDS = (
    *(e.Declared, e.Acted, e.Moved, e.Reloaded, e.Bandaged, e.Fled, e.Surrendered, e.Sneaked),
    *(e.Watching, e.PropTaken, e.PropUsed, e.PerkUsed, e.ScrambleSpent, e.Winded, e.Entered),
)


def _may_be_free(deed):
    """Whether it could come of a held shot or a perk, and so be no part of his turn."""
    if isinstance(deed, e.Attack):
        return deed.manner in ("watch", "free_shot")
    return isinstance(deed, e.Intimidated | e.ShotWasted)


class Witness:
    """Follows a fight by its events and requests alone, and fails at what the rules forbid."""

    def __init__(self, scenario):
        self.scenario = scenario
        self.sheets = {sheet.name: sheet for sheet in scenario.combatants}
        self.dead_triggers = Prospects(scenario).dead_triggers()
        self.gone = {}  # The event by which each left.
        self.forfeited = set()
        self.simultaneous = set()  # This round's.
        self.yet_to_strike = set()  # Those who have declared a hostile act, and not begun it.
        self.owed_an_act = set()  # Those who fell while they were both.
        self.owed_a_last_shot = set()
        self.extras = Counter()
        self.met = set()  # The sides that have met an objective.
        self.seen = Counter()

    @property
    def beaten(self):
        down = {name for name, event in self.gone.items() if not isinstance(event, e.Fled)}
        protects = [it for it in self.scenario.objectives if it.kind == "protect"]
        return {it.side for it in protects if down.intersection(it.who)}

    def hear(self, event):
        actor = getattr(event, "actor", "")
        if actor in self.gone:
            self._check_the_fallen(event)
        if isinstance(event, HOSTILE_DEEDS):
            target = getattr(event, "target", "")
            assert target not in self.gone or target in self.forfeited, "the fallen are attacked"
            if not _may_be_free(event):
                self.yet_to_strike.discard(actor)
        match event:
            case e.RoundStarted():
                self.simultaneous, self.yet_to_strike, self.owed_an_act = set(), set(), set()
                self.extras.clear()
            case e.ObjectiveChanged() if event.objective.status == "met":
                self.met.add(event.objective.side)
            case e.Triggered():
                assert event.index not in self.dead_triggers
            case e.OrderSet():
                self.simultaneous = {name for it in event.order if len(it) > 1 for name in it}
            case e.Declared() if event.action.kind in HOSTILE:
                self.yet_to_strike.add(actor)
            case e.Declared() if event.action.kind in EXTRAS:
                self._count_extra(actor, event.action.kind)
            case e.TakenOut() | e.Fled() | e.Surrendered():
                self.gone[actor] = event
                if isinstance(event, e.TakenOut):
                    self.owed_an_act |= {actor} & self.simultaneous & self.yet_to_strike

    def _count_extra(self, actor, kind):
        self.extras[actor, kind] += 1
        assert self.extras[actor, "steady"] <= 2
        assert self.extras[actor, "extra_shot"] <= 1
        others = sum(self.extras[actor, each] for each in ("step", "drag", "quick_reload"))
        assert others <= 20, "this turn doesn't end"
        self.seen["longest turn"] += others == 20

    def _check_the_fallen(self, event):
        if isinstance(event, e.PerkUsed) and event.gain == "last_shot":
            assert self.gone[event.actor].how != "killed", "the dead fire"
            self.owed_a_last_shot.add(event.actor)
            return
        if isinstance(event, e.Attack) and event.actor in self.owed_a_last_shot:
            self.owed_a_last_shot.remove(event.actor)
            return
        assert not isinstance(event, OTHER_DEEDS), f"the fallen act: {event}"
        if not isinstance(event, HOSTILE_DEEDS + CHOICES_IN_A_DEED):
            return
        if event.actor in self.owed_an_act:
            self.seen["simultaneous act"] += 1
        elif isinstance(event, e.Attack) and event.manner == "throw":
            self.seen["stick in the air"] += 1
        else:  # One who is forfeited finishes the roll that he was asked about.
            assert event.actor in self.forfeited, f"the fallen act: {event}"

    def check_request(self, request):
        if request.actor in self.gone:
            assert request.actor in self.owed_an_act, "the fallen are asked"
            assert request.kind in ("invoke", "finish", "many")
        has_begun = any(actor == request.actor for actor, _ in +self.extras)
        if request.kind == "turn" and not has_begun and not self.forfeited:
            assert self.sheets[request.actor].side not in self.beaten, "the beaten fight on"

    def check_result(self, result):
        assert result.winner not in self.beaten, "the beaten win"
        assert result.rounds <= self.scenario.rules.max_rounds
        fled = [self.sheets[name] for name, it in self.gone.items() if isinstance(it, e.Fled)]
        escaped = {sheet.side for sheet in fled if sheet.goal}
        left = {
            each.side
            for each in result.combatants.values()
            if each.status == "standing" and each.how != "offstage"
        }
        claimants = (self.met - self.beaten) or (escaped - self.beaten) or (left - self.beaten)
        assert result.winner == (min(claimants) if len(claimants) == 1 else None), "wrong winner"
        self.seen["beaten escape"] += bool(escaped & self.beaten)
        self.seen[result.reason] += 1


def witnessed(seed, **rules):
    rng = Random(seed)
    scenario = feud(rng, **rules)
    bots = {sheet.name: rng.choice(GREEDY_BOTS) for sheet in scenario.combatants}
    game, witness, heard = Game.start(scenario, seed), Witness(scenario), 0
    while True:
        for event in game.events[heard:]:
            witness.hear(event)
        heard = len(game.events)
        if not game.pending:
            break
        assert game.decisions < 20_000, "this fight doesn't end"
        for request in game.pending:
            witness.check_request(request)
        choices = [bots[request.actor](request) for request in game.pending]
        if seed % 5 == 0 and rng.random() < FORFEIT_RATE:
            choices[0] = game.pending[0].default
            witness.forfeited.add(game.pending[0].actor)
            game.forfeit([game.pending[0].actor])
        game.answer(choices)
    witness.check_result(game.result(seed, {}))
    return witness.seen


def witnessed_all(**rules):
    return sum((witnessed(seed, **rules) for seed in SEEDS), Counter())


def test_each_ends_with_the_right_winner_and_the_fallen_still():
    seen = witnessed_all()
    hazards = {"longest turn", "simultaneous act", "stick in the air", "beaten escape"}
    endings = {"objective", "all_objectives", "escaped", "last_standing", "all_down", "max_rounds"}
    assert set(seen) >= hazards | endings


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ({"max_extras": 100}, "this turn doesn't end"),
        ({"beaten_can_win": True}, "the beaten|wrong winner"),
        ({"fallen_act": True}, "the fallen"),
    ],
)
def test_those_fights_show_up_each_fault_of_the_earlier_rules(rule, fault):
    with pytest.raises(AssertionError, match=fault):
        witnessed_all(**rule)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        try:
            witnessed(seed)
        except Exception as error:
            print(f"seed {seed}: {error!r}")
