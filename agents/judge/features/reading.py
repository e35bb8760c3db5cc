"""What the features share: who is where, what each has declared, and who can hurt whom."""

from typing import final

from sixgun.engine import HitOdds, Portrait, View, replace
from sixgun.engine.model.field import CUT_OFF
from sixgun.engine.odds import NO_CHANCE, blow_odds

from ...purpose.errands import Errand, errands
from ...purpose.stakes import is_running, prices
from ...tactician.harm_value import Bullets, HarmValue, harm_value, life_of
from ...tactician.intentions import Intentions

MOST_ALLIES = 5  # In a crowd, the nearest and those who matter stand for the rest.
MOST_ENEMIES = 6
FAR = 6  # Any greater distance counts as this.
NO_HARM = HarmValue(0.0, 0.0)


@final
class Reading:
    def __init__(self, view: View) -> None:
        self.view, self.here = view, view.standpoint
        self.me = view.me
        if view.turn and (view.turn.zone != view.me.zone or view.turn.ammo is not view.me.ammo):
            self.me = replace(view.me, zone=view.turn.zone, ammo=view.turn.ammo)
        self.prices = prices(view) if view.objectives or view.triggers else {}
        is_about_something = view.objectives or view.props or view.me.goal
        self.errands: list[Errand] = errands(view) if is_about_something and self.here else []
        self.places: dict[str, int] = {}  # In the round's order, from 0.
        for place, moment in enumerate(view.order):
            for name in moment:
                self.places[name] = place
        self.allies = self._foremost(view.allies, MOST_ALLIES)
        self.enemies = self._foremost(view.enemies, MOST_ENEMIES)
        self.friends_in_sight = [who for who in [self.me, *self.allies] if who.zone]
        self.enemies_in_sight = [who for who in self.enemies if who.zone]
        self.intentions = Intentions(view)

    def _foremost(self, people: tuple[Portrait, ...], most: int) -> list[Portrait]:
        standing = [who for who in people if who.standing]
        return standing if len(standing) <= most else sorted(standing, key=self._remoteness)[:most]

    def _remoteness(self, who: Portrait) -> tuple[bool, int, float, int]:
        matters = who.name in self.prices or is_running(self.view, who)
        place = self.places.get(who.name, len(self.places))
        return not matters, self.steps(self.here, who.zone), who.vigour, place

    def steps(self, origin: str | None, goal: str | None) -> int:
        return self.view.field.distances[origin][goal] if origin and goal else CUT_OFF

    def steps_to_any(self, origin: str | None, goals: list[str]) -> int:
        least = FAR
        for goal in goals:
            least = min(least, self.steps(origin, goal))
        return least

    def foes_of(self, who: Portrait) -> list[Portrait]:
        """Those in sight."""
        return self.enemies_in_sight if who.side == self.me.side else self.friends_in_sight

    def nearest(self, origin: str | None, people: list[Portrait]) -> Portrait | None:
        """The most hurt, of those who are equally near."""
        best, least = None, float(CUT_OFF)
        for who in people:
            remoteness = self.steps(origin, who.zone) + who.vigour / 2
            if remoteness < least:
                best, least = who, remoteness
        return best

    def best_shot(self, attacker: Portrait, origin: str | None, target: Portrait) -> HitOdds:
        return best_shot(self.view, attacker, target, self.steps(origin, target.zone))

    def harm(self, target: Portrait, bullets: Bullets, against: str = "") -> HarmValue:
        if not bullets or bullets[0] is NO_CHANCE:
            return NO_HARM
        return harm_value(life_of(self.view, target, against), bullets)

    def harm_by(self, attacker: Portrait, origin: str | None, target: Portrait) -> HarmValue:
        return self.harm(target, (self.best_shot(attacker, origin, target),))


def best_shot(view: View, attacker: Portrait, target: Portrait, distance: int) -> HitOdds:
    """One bullet or blow, with the best weapon that he has ready."""
    best = NO_CHANCE
    for name in attacker.weapons:
        weapon = view.weapons[name]
        if weapon.reaches(distance) and attacker.ammo.get(name) != 0:
            odds = blow_odds(view, attacker, target, weapon, distance)
            if odds.mean_damage > best.mean_damage:
                best = odds
    return best


def arms_of(view: View, who: Portrait) -> float:
    """His best skill plus bonus, loaded or not."""
    best = -2
    for name in who.weapons:
        weapon = view.weapons[name]
        best = max(best, who.skills[weapon.skill] + weapon.bonus)
    return float(best)


def strength_of(view: View, people: list[Portrait]) -> float:
    """By Lanchester's square law: their fire together, times their life together."""
    fire = life = 0.0
    for who in people:
        if who.standing and not who.is_waiting:
            fire += max(arms_of(view, who), 0.0) + 1
            life += view.life(who).span
    return fire * life
