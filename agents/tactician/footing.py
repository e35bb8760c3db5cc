"""What it is worth to stand in a zone: the fire that it draws now, and the rounds to come."""

from functools import cached_property

from msgspec.structs import replace

from .intentions import Intentions
from .sizing import NEAREST, Sizing
from .toll import life_of, toll

PATIENT_ROUNDS = 12  # After these his caution wears away, so that no fight is sat out.
HORIZON = 0.7  # Times the root of the rounds left: how long the others can be expected to stay put.
LONGEST_HORIZON = 3.0
NEARBY_ZONES = 7
TEMPTING = 1.7  # How much likelier a man is to be shot at when he is caught moving.
GUARDED = 0.55  # What is left of the harm from attacks not yet declared, on full defence.
PURSUIT = 0.75  # What is left of an enemy's fire in the rounds to come, for each zone out of reach.
SHELTER = 1.6  # Cover outlasts a good shot, which the enemy can move away from.


class Footing:
    def __init__(self, sizing: Sizing, intentions: Intentions) -> None:
        self.sizing, self.intentions, self.firepower = sizing, intentions, sizing.firepower
        self.caution = min(1.0, (PATIENT_ROUNDS / max(sizing.view.round, 1)) ** 2)
        self.horizon = min(max(HORIZON * sizing.rounds_left**0.5, 0.5), LONGEST_HORIZON)
        self._near = sizing.enemies[:NEAREST]
        self._headings = [(enemy, intentions.heading(enemy)) for enemy in self._near]
        crowd = len(sizing.enemies) / len(self._near)
        sides = len({enemy.side for enemy in sizing.enemies})
        # What a point of their fire costs him, given that most of it may go elsewhere.
        self._exposure = crowd / len(sizing.friends) / sides * sizing.point_worth(sizing.me)
        self._risks: dict[tuple[str, bool, bool], float] = {}

    @cached_property
    def out_of_the_fight(self) -> bool:
        return not self.offence(self.sizing.here)

    def risk(self, zone: str, moving: bool = False, defending: bool = False) -> float:
        """What he stands to lose before his next turn, if he ends this one in the zone."""
        key = zone, moving, defending
        if key not in self._risks:
            unannounced = self._unannounced(zone, moving) * (GUARDED if defending else 1.0)
            risk = unannounced + self._announced(zone, defending)
            self._risks[key] = risk * self.caution
        return self._risks[key]

    def _announced(self, zone: str, defending: bool) -> float:
        sizing = self.sizing
        bullets = self.intentions.bullets_at(replace(sizing.me, zone=zone, defending=defending))
        if not bullets:
            return 0.0
        return toll(life_of(sizing.rules, sizing.me), bullets).share * sizing.worth(sizing.me)

    def _unannounced(self, zone: str, moving: bool) -> float:
        """Under interrupts, those yet to declare are faster, and fire before he has gone."""
        sizing, interrupts = self.sizing, self.intentions.interrupts
        caught = interrupts and moving
        if interrupts:
            zone = sizing.view.me.zone or zone
        fire = 0.0
        for enemy in self._near:
            if enemy.name not in self.intentions.of:
                origin = enemy.zone or zone
                fire += self.firepower.between(enemy, origin, sizing.me, zone, not caught)
        return fire * self._exposure * (min(TEMPTING, len(sizing.friends)) if caught else 1.0)

    def dodged(self, zone: str) -> float:
        """What he is spared if he crawls there unseen. With friends, new fire turns on them."""
        attacks = self.intentions.attacks_on(self.sizing.me.name)
        if self.intentions.interrupts:
            return self._announced(zone, defending=False) if attacks else 0.0
        return self.risk(zone) / len(self.sizing.friends)

    def outlook(self, zone: str) -> float:
        """The rounds to come from this zone, or from a better one less the walk to it."""
        distances, fade = self.sizing.distances[zone], self.horizon / (self.horizon + 1)
        return max([worth * fade ** distances[post] for post, worth in self._prospects.items()])

    @cached_property
    def _prospects(self) -> dict[str, float]:
        """Each post is measured against the worst that a round can be: shot at, and no reply."""
        sizing = self.sizing
        nearby = list(sizing.distances[sizing.here])[:NEARBY_ZONES]
        posts = dict.fromkeys(nearby + [heading for _, heading in self._headings])
        drawn = {post: self._fire_drawn(post) for post in posts}
        worst = max(drawn.values())
        prospects = {}
        for post in posts:
            offence = self.offence(post)
            usefulness = min(2 * offence / sizing.turn_worth, 1.0)
            prospects[post] = (offence + (worst - drawn[post]) * usefulness) * self.horizon
        return prospects

    def _fire_drawn(self, zone: str) -> float:
        fire = 0.0
        for enemy, heading in self._headings:
            damage, short_by = self.firepower.at_best(enemy, heading, self.sizing.me, zone)
            fire += damage * PURSUIT**short_by
        return fire * self._exposure * self.caution * SHELTER

    def offence(self, zone: str) -> float:
        """What a turn of his would be worth from there, next round."""
        sizing, best = self.sizing, 0.0
        for enemy, heading in self._headings:
            damage, short_by = self.firepower.at_best(sizing.me, zone, enemy, heading)
            if not short_by:
                best = max(best, damage * sizing.point_worth(enemy))
        return best
