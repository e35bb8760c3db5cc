"""What a side may know. Views, agents' events, narration, hints and forks all come through here."""

from collections.abc import Iterable, Mapping

from .events import Declared, Entered, Event, Invoked, ShotWasted
from .options import DEFEND
from .portrait import Portrait
from .records import replace
from .rules.asking import Question
from .rules.fight import Fight
from .rules.fighter import Fighter
from .rules.hiding import believed_zone
from .rules.outlook import TurnSoFar
from .view import View


def as_seen_by(side: str, event: Event) -> Event | None:
    """An event as this side sees it: whole, in disguise, or not at all."""
    if not event.known_to or side in event.known_to:
        return event
    match event:
        case Declared():
            return _as_heard(side, event)
        case Entered():
            return Entered(event.actor, None)
        case Invoked():
            return replace(event, aspect=None, known_to=())
        case ShotWasted():  # Every view shows the bullet gone.
            return replace(event, target="", known_to=())
    return None


def as_seen_by_all(sides: Iterable[str], event: Event) -> Event | None:
    """What sides that share a screen may be shown of an event."""
    for side in sides:
        if (seen := as_seen_by(side, event)) is None:
            return None
        event = seen
    return event


def all_seen_by(side: str, events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple([seen for event in events if (seen := as_seen_by(side, event))])


def _as_heard(side: str, declared: Declared) -> Declared:
    if not declared.known_to or side in declared.known_to:
        return declared
    return Declared(declared.actor, DEFEND)


def portray(fighter: Fighter, side: str, distances: Mapping[str, int] | None = None) -> Portrait:
    """A combatant as this side sees him, from a zone at these distances from the others."""
    zone, secrets = believed_zone(fighter, side), fighter.secrets
    distance = distances[zone] if zone and distances is not None else None
    is_friend = side == fighter.side
    defending = fighter.defending or (secrets.feigning and not is_friend)
    spin = fighter.spin or (secrets.spent_spin and not is_friend)
    pointing = fighter.pointing if is_friend or not secrets.hiding else None
    return Portrait(
        fighter.name, fighter.side, fighter.status, fighter.skills, fighter.stats, fighter.weapons,
        fighter.perks, fighter.sheet_aspects, fighter.group, fighter.goal, fighter.arrives,
        fighter.ammo, fighter.initiative, fighter.scramble, fighter.fate_points, fighter.fate_owed,
        fighter.aspects, fighter.marks, fighter.consequences, fighter.health, fighter.composure,
        fighter.health_boxes, fighter.composure_boxes, fighter.blood, fighter.brain, fighter.belly,
        fighter.endurance, fighter.bleeding, fighter.vigour,
        zone, distance, defending, spin, pointing, secrets if is_friend else None,
    )  # fmt: skip


def view_of(fight: Fight, question: Question) -> View:
    viewer, situation = question.fighter, question.situation
    side, distances = viewer.side, fight.field.distances[viewer.zone]
    rivals, heard = fight.rivals[side], fight.declared
    friends = [each for each in fight.gangs[side] if each is not viewer]
    turn, unfired = None, fight.unfired
    if question.kind == "turn" and (plan := viewer.plan):
        turn = TurnSoFar(plan.zone, plan.loadout.ammo, plan.steady, plan.extra_shot, plan.ambush)
    return View(
        portray(viewer, side, distances),
        tuple(portray(ally, side, distances) for ally in friends),
        tuple(portray(enemy, side, distances) for enemy in rivals),
        fight.round,
        fight.order,
        tuple(_as_heard(side, declared) for declared in heard),
        turn,
        situation,
        situation.margin,
        situation.stress,
        fight.zones,
        fight.rules,
        fight.weapons,
        tuple(fight.deck.pile),
        fight.objectives,
        fight.props,
        fight.triggers,
        fight.watches,
        fight.acting,
        unfired if unfired and viewer.name in (unfired.actor, unfired.target) else None,
    )
