"""What the referee does between turns: fire triggers, and count rounds towards objectives."""

from ..events import Triggered
from ..model.set_piece import Trigger
from ..records import replace
from .asking import Asking
from .effects import bring_about, rout
from .fight import Fight
from .fighter import Fighter
from .hiding import reveal
from .objectives import is_final
from .objectives.by_objective import beaten_sides
from .objectives.kinds import KINDS
from .objectives.last_standing import sides_standing


def follow_up(fight: Fight) -> Asking[None]:
    """Fire what is due, in the file's order. The last man's fall may yet bring on his friends."""
    everybody = fight.fighters.values()
    while not (fight.decided and is_final(fight.decided[1])):
        beaten = beaten_sides(fight.objectives)  # Among three sides, the others fight on.
        fight.routed = beaten
        _fail_objectives_of(fight, beaten)
        rout(fight, [it for it in everybody if it.standing and it.side in beaten])
        if beaten_sides(fight.objectives) != beaten and not fight.rules.beaten_can_win:
            continue  # One of the routed was another side's to protect.
        due = [index for index, it in enumerate(fight.triggers) if _is_due(fight, it)]
        if not due:
            if not fight.is_decided():
                standing = sides_standing(everybody)
                _fail_objectives_of(fight, {side for side in fight.rivals if side not in standing})
                fight.routed = beaten_sides(fight.objectives)
            fight.awaits_referee = any(it.when.seen and it.state == "set" for it in fight.triggers)
            return
        trigger = fight.triggers[due[0]]
        fight.set_trigger(due[0], replace(trigger, state="fired"))
        fight.emit(Triggered(due[0]))
        yield from bring_about(fight, trigger)


def _fail_objectives_of(fight: Fight, sides: set[str]) -> None:
    """A side that is out of the fight can't win by what the others go on to do."""
    for index, it in enumerate(fight.objectives):
        if it.side in sides and it.status == "open" and it.kind != "protect":
            fight.set_objective(index, replace(it, status="failed"))


def _is_due(fight: Fight, trigger: Trigger) -> bool:
    if trigger.state != "set":
        return trigger.state == "sprung"
    if down := trigger.when.down:
        return all(fight.fighters[name].is_down for name in down)
    if seen := trigger.when.seen:
        return any(_is_in_sight(fight, fight.fighters[name]) for name in seen)
    if flees := trigger.when.flees:
        return any(fight.fighters[name].status == "fled" for name in flees)
    return 0 < trigger.when.round <= fight.round


def _is_in_sight(fight: Fight, fighter: Fighter) -> bool:
    """Only an enemy who is seen himself counts, or the alarm would give him away."""
    if not fighter.is_present or fighter.secrets.hiding:
        return False
    lookouts = [it for it in fight.enemies[fighter.side] if not it.secrets.hiding]
    return any(fight.field.has_sight(it.zone, fighter.zone) for it in lookouts)


def count_round(fight: Fight) -> None:
    for index, objective in enumerate(fight.objectives):
        counts = KINDS[objective.kind].counts_round(objective, fight)
        for holder in fight.present if counts else ():
            if holder.zone == objective.zone:
                reveal(fight, holder)
        progress = objective.progress + 1 if counts else 0
        if progress != objective.progress:
            fight.set_objective(index, replace(objective, progress=progress))
    fight.call_roll()
