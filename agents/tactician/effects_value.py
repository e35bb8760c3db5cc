"""What a prop's or a trigger's effects are worth to his side."""

from sixgun.engine import Portrait
from sixgun.engine.model.set_piece import Effects

from ..purpose.ground import ground_gained, standing_in
from ..purpose.stakes import verdict_of
from .assessment import Assessment
from .harm_value import harm_value, life_of

WINNING = 3.0  # More than any blow can be worth.
COVER_SAVES = 0.25  # Of the fire that comes from outside the zone, for each point.
COVER_ROUNDS = 4.0  # The longest that anybody is counted on to stay behind it.
GROUND = 0.12  # Of the fight, for each zone cut from our way or added to theirs.
CALLED_EARLY = 0.25  # Of a man's worth, for each round that he comes before he would have.


def effects_value(assessment: Assessment, effects: Effects) -> float:
    view = assessment.view
    if verdict := verdict_of(view, effects):
        return verdict * WINNING
    value = GROUND * ground_gained(view, effects)
    if effects.blast:
        victims = standing_in(view, effects.zone)
        value += sum([blast_value(assessment, effects.blast, victim) for victim in victims])
    for zone, cover in effects.cover.items():
        value += _cover_value(assessment, zone, cover - view.field.zones[zone].cover)
    for who in [view[name] for name in effects.rout if view[name].standing]:
        value -= _for_us(assessment, who)
    for who in [view[name] for name in effects.bring if view[name].standing]:
        sooner = max(who.arrives - view.round, 0)
        value += min(CALLED_EARLY * sooner, 1.0) * _for_us(assessment, who)
    return value


def blast_value(assessment: Assessment, weapon: str, victim: Portrait) -> float:
    view = assessment.view
    share = harm_value(life_of(view, victim), (view.blast_odds(weapon, victim),)).share
    return -share * _for_us(assessment, victim)


def _for_us(assessment: Assessment, who: Portrait) -> float:
    """His worth, with a sign. A friend is never held cheap, however badly the fight is going."""
    if who.side != assessment.me.side:
        return -assessment.worth(who)
    return max(assessment.worth(who), 1 / (len(assessment.friends) + 1))


def _cover_value(assessment: Assessment, zone: str, change: int) -> float:
    spared = 0.0
    for who in standing_in(assessment.view, zone):
        is_ours = who.side == assessment.me.side
        own, other = assessment.friends, assessment.enemies
        if not is_ours:
            own, other = other, own
        fire = sum([assessment.fire(each) for each in other if each.zone != zone]) / len(own)
        spared += fire * assessment.point_worth(who) * (1 if is_ours else -1)
    kept = (1 - COVER_SAVES) ** abs(change)
    rounds = min(assessment.rounds_left, COVER_ROUNDS)
    return spared * (1 - kept if change > 0 else 1 - 1 / kept) * rounds
