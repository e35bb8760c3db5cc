"""Honor and Filth (WILD)."""

from ...events import Reputation
from ...records import replace
from ..fight import Fight
from ..fighter import Fighter


def earn(fight: Fight, fighter: Fighter, *, honor: int = 0, filth: int = 0) -> None:
    stats = fighter.stats
    fighter.stats = replace(stats, honor=stats.honor + honor, filth=stats.filth + filth)
    fight.emit(Reputation(fighter.name, honor, filth))
