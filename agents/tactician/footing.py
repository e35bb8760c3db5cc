"""What it is worth to stand in a zone: the fire that it draws now, and the rounds to come."""

from functools import cached_property

from msgspec.structs import replace

from sixgun.engine import Portrait

from .intentions import Intentions
from .sizing import NEAREST, Sizing
from .toll import life_of, toll

CAUTION = 0.9  # A shade under 1, so that an even trade is taken.
PATIENT_ROUNDS = 12  # After these his caution wears away, so that no fight is sat out.
HORIZON_SHARE = 0.6  # Of the rounds left, those for which the others can be expected to stay put.
LONGEST_HORIZON = 4.0
NEARBY_ZONES = 7
TEMPTING = 1.5  # How much likelier a man is to be shot at when he is caught moving.
GUARDED = 0.55  # What is left of the harm from attacks not yet declared, on full defence.


class Footing:
    def __init__(self, sizing: Sizing, intentions: Intentions) -> None:
        self.sizing, self.intentions = sizing, intentions
        view = sizing.view
        self.caution = CAUTION * min(1.0, (PATIENT_ROUNDS / max(view.round, 1)) ** 2)
        self.horizon = min(max(sizing.rounds_left * HORIZON_SHARE, 0.5), LONGEST_HORIZON)
        self._near = sizing.enemies[:NEAREST]
        crowd = len(sizing.enemies) / len(self._near)
        sides = len({enemy.side for enemy in sizing.enemies})
        self._exposure = crowd / len(sizing.friends) / sides * sizing.point_worth(sizing.me)
        self._prospects: dict[str, float] | None = None

    @cached_property
    def out_of_the_fight(self) -> bool:
        return not self.offence(self.sizing.here)

    def dodged(self, zone: str) -> float:
        """What he is spared if he crawls there unseen. With friends, the fire turns on them."""
        attacks = self.intentions.attacks_on(self.sizing.me.name)
        return self.risk(zone) / (1 if attacks else len(self.sizing.friends))

    def risk(self, zone: str, moving: bool = False, defending: bool = False) -> float:
        """What he stands to lose before his next turn, if he ends this one in the zone."""
        sizing, intentions = self.sizing, self.intentions
        me, undeclared = sizing.me, 0.0
        for enemy in self._near:
            if enemy.name in intentions.of:
                continue
            if not intentions.interrupts:
                undeclared += self._fire_on(enemy, zone)
            elif moving:
                undeclared += self._fire_in_the_open(enemy)
            else:
                undeclared += self._fire_on(enemy, sizing.view.me.zone or zone)
        risk = undeclared * self._exposure * (GUARDED if defending else 1.0)
        if attacks := intentions.attacks_on(me.name)[:NEAREST]:
            target = replace(me, zone=zone, defending=defending)
            bullets = sum([attack.bullets(sizing.view, target) for attack in attacks], ())
            risk += toll(life_of(sizing.rules, me), bullets).share * sizing.worth(me)
        return risk * self.caution

    def _fire_on(self, enemy: Portrait, zone: str) -> float:
        return self.sizing.firepower.between(enemy, enemy.zone or zone, self.sizing.me, zone)

    def _fire_in_the_open(self, enemy: Portrait) -> float:
        sizing = self.sizing
        origin = sizing.view.me.zone or sizing.here
        fire = sizing.firepower.in_the_open(enemy, enemy.zone or origin, sizing.me, origin)
        return fire * min(TEMPTING, len(sizing.friends))

    def outlook(self, zone: str) -> float:
        """The rounds to come from this zone, or from a better one less the walk to it."""
        if self._prospects is None:
            self._prospects = self._survey()
        distances, fade = self.sizing.distances[zone], self.horizon / (self.horizon + 1)
        return max([worth * fade ** distances[post] for post, worth in self._prospects.items()])

    def _survey(self) -> dict[str, float]:
        """Each post is measured against the worst that a round can be: shot at, and no reply."""
        sizing = self.sizing
        nearby = list(sizing.distances[sizing.here])[:NEARBY_ZONES]
        posts = dict.fromkeys(nearby + [enemy.zone or sizing.here for enemy in self._near])
        drawn = {post: self._fire_drawn(post) for post in posts}
        worst = max(drawn.values())
        prospects = {}
        for post in posts:
            offence = self.offence(post)
            usefulness = min(2 * offence / sizing.turn_worth, 1.0)
            prospects[post] = (offence + (worst - drawn[post]) * usefulness) * self.horizon
        return prospects

    def _fire_drawn(self, zone: str) -> float:
        fire = sum([self._fire_on(enemy, zone) for enemy in self._near])
        return fire * self._exposure * self.caution

    def offence(self, zone: str) -> float:
        sizing, best = self.sizing, 0.0
        for enemy in self._near:
            damage, short_by = sizing.firepower.at_best(sizing.me, zone, enemy, enemy.zone or zone)
            if not short_by:
                best = max(best, damage * sizing.point_worth(enemy))
        return best
