"""The features of the fight as a whole, and of what the question is about."""

from sixgun.engine import Objective, Portrait, View
from sixgun.engine.rules.deck import JOKER

from ...purpose.ground import blasts_due
from ...purpose.stakes import rounds_to_go
from .reading import FAR, Reading, strength_of
from .rolls import NOTHING, outcome_at
from .row import Row

_OBJECTIVES = ("survive", "hold", "carry", "take_out", "protect")
_HIGH_CARD = 7


def put_fight(row: Row, reading: Reading) -> None:
    put_rules(row, reading.view)
    _numbers(row, reading.view)
    _question(row, reading.view)
    _objectives(row, reading)


def put_rules(row: Row, view: View) -> None:
    rules = view.rules
    row.flag("stress", view.uses_stress)
    row.flag("jokers", view.jokers_take_out)
    row.flag("interrupts", view.interrupts)
    row.flag("scramble", view.uses_scramble)
    row.put("attack_edge", rules.attack_edge / 2 if view.uses_stress else 0.0)
    row.flag("opening", view.round == 0)
    row.put("round", view.round / 10)
    row.put("last_rounds", max(8 - (rules.max_rounds - view.round), 0) / 4)
    cards = view.next_cards if view.jokers_take_out else ()
    row.put("jokers_in_deck", sum(card == JOKER for card in cards) * 20 / max(len(cards), 1))
    row.chance("high_cards", sum(card >= _HIGH_CARD for card in cards) / max(len(cards), 1))


def _numbers(row: Row, view: View) -> None:
    """Of everybody, since a crowd has more people than there are rows for."""
    ours = [who for who in [view.me, *view.allies] if who.standing and not who.is_waiting]
    theirs = [who for who in view.enemies if who.standing and not who.is_waiting]
    row.put("our_number", len(ours) / 6)
    row.put("their_number", len(theirs) / 6)
    row.chance("share_of_men", len(ours) / max(len(ours) + len(theirs), 1))
    rivals = _strengths_by_side(view, theirs)
    our_strength, total = strength_of(view, ours), 0.0
    for strength in rivals.values():
        total += strength
    row.chance("share_of_strength", our_strength / (our_strength + total or 1.0))
    row.put("other_sides", max(len(rivals) - 1, 0))


def _strengths_by_side(view: View, people: list[Portrait]) -> dict[str, float]:
    gangs: dict[str, list[Portrait]] = {}
    for who in people:
        gangs.setdefault(who.side, []).append(who)
    return {side: strength_of(view, gang) for side, gang in gangs.items()}


def _question(row: Row, view: View) -> None:
    situation, turn = view.situation, view.turn
    row.flag("turn", turn is not None)
    row.put("steady", turn.steady if turn else 0.0)
    row.flag("extra_shot", turn is not None and turn.extra_shot)
    row.flag("ambush", turn is not None and turn.ambush)
    row.flag("stepped", turn is not None and turn.zone != view.me.zone)
    row.flag("attacking", situation.role == "attack")
    row.flag("defending", situation.role == "defence")
    row.flag("for_initiative", situation.role == "initiative")
    row.put("margin", 1 + (view.margin or 0) / 4 if situation.role else 0.0)
    now = outcome_at(view.contest, view.margin or 0) if situation.role else NOTHING
    row.put("roll_won", now.won)
    row.chance("roll_harm", now.harm)
    row.put("roll_fells", now.fall)
    hit, life = view.stress or 0, view.life(view.me, situation.track)
    row.chance("hit_to_absorb", min(hit / life.span, 1.0))
    row.flag("hit_fells", hit > 0 and not life.survives(hit))
    row.flag("on_composure", situation.track == "composure")
    row.put("beats_left", (view.rules.max_beats - situation.beat) / 3 if situation.beat else 0.0)
    row.put("excess", (situation.excess or 0) / 3)
    row.put("edge", situation.edge / 2)


def _objectives(row: Row, reading: Reading) -> None:
    view = reading.view
    still_open = [each for each in view.objectives if each.status == "open"]
    for whose in ("our", "their"):
        held = [each for each in still_open if (each.side == view.me.side) == (whose == "our")]
        for kind in _OBJECTIVES:
            row.put(_LABELS[whose, kind], _imminence(held, kind))
    errand = reading.errands[0] if reading.errands else None
    row.chance("errand_urgency", errand.urgency if errand else 0.0)
    steps = reading.steps_to_any(reading.here, errand.goals) if errand else FAR
    row.put("errand_nearness", (FAR - steps) / 3)
    timed = [it.when.round for it in view.triggers if it.state == "set" and it.when.round]
    row.put("trigger_soon", 1 / max(min(timed) - view.round, 1) if timed else 0.0)
    row.put("blasts_due", len(blasts_due(view, reading.here)))


def _imminence(objectives: list[Objective], kind: str) -> float:
    """0 if there is none of this kind, and the more the fewer rounds it needs."""
    most = 0.0
    for objective in objectives:
        if objective.kind == kind:
            most = max(most, 0.5 + 2 / rounds_to_go(objective) if objective.rounds else 1.0)
    return most


_LABELS = {(whose, kind): f"{whose}_{kind}" for whose in ("our", "their") for kind in _OBJECTIVES}
