"""Held shots: who fires when somebody crosses a watched zone."""

from .asking import Asking
from .fight import Fight
from .fighter import Fighter
from .strikes import strike


def draw_fire(fight: Fight, mover: Fighter) -> Asking[None]:
    """He has just entered his zone, or is about to leave it."""
    for watch in fight.watches:
        if mover.status != "standing" or mover.secrets.hiding:
            return
        watcher, gun = fight.fighters[watch.actor], fight.weapons[watch.weapon]
        if watch.zone != mover.zone or watcher.side == mover.side or watch not in fight.watches:
            continue
        if watcher.ammo[gun.name] and gun.reaches(fight.field.ranges[watcher.zone][watch.zone]):
            fight.end_watch(watcher)
            yield from strike(fight, watcher, mover, gun, "watch")
