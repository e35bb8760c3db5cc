"""What it is worth to stand in a zone: the fire that it draws now, and the rounds to come."""

from functools import cached_property
from math import inf
from typing import final

from sixgun.engine.records import replace

from ..purpose.stakes import hangs_back, is_pressed, plays_for_time
from .assessment import NEAREST, Assessment, faded
from .harm_value import harm_value, life_of
from .intentions import Intentions

PATIENT_ROUNDS = 12  # After these his caution wears away, so that no fight is sat out.
HORIZON = 0.7  # Times the root of the rounds left: how long the others can be expected to stay put.
LONGEST_HORIZON = 3.0
NEARBY_ZONES = 7
TEMPTING = 1.7  # How much likelier a man is to be shot at when he is caught moving.
GUARDED = 0.55  # What is left of the harm from attacks not yet declared, on full defence.
PURSUIT = 0.75  # What is left of an enemy's fire in the rounds to come, for each zone out of reach.
SHELTER = 1.6  # Cover outlasts a good shot, which the enemy can move away from.
DUG_IN = 0.2  # The share of the rounds past the horizon in which cover still spares him.
STALLING = 1.5  # The weight on his own skin when the clock is with him,
PRESSING = 0.5  # and when it is against him.


@final
class ZoneValue:
    def __init__(self, assessment: Assessment, intentions: Intentions) -> None:
        self.assessment, self.intentions = assessment, intentions
        self.firepower = assessment.firepower
        self.caution = min(1.0, (PATIENT_ROUNDS / max(assessment.view.round, 1)) ** 2)
        if plays_for_time(assessment.view):
            self.caution = STALLING
        elif is_pressed(assessment.view):
            self.caution *= PRESSING
        self.hangs_back = hangs_back(assessment.view)
        self.horizon = min(max(HORIZON * assessment.rounds_left**0.5, 0.5), LONGEST_HORIZON)
        self._near = assessment.enemies[:NEAREST]
        self._headings = [(enemy, intentions.heading(enemy)) for enemy in self._near]
        crowd = len(assessment.enemies) / len(self._near)
        sides = len({enemy.side for enemy in assessment.enemies})
        # What a point of their fire costs him, given that most of it may go elsewhere.
        self._exposure = (
            crowd / len(assessment.friends) / sides * assessment.point_worth(assessment.me)
        )
        self._risks: dict[tuple[str, bool, bool], float] = {}
        self._offences: dict[str, float] = {}

    @cached_property
    def out_of_the_fight(self) -> bool:
        return not self.offence(self.assessment.here)

    def risk(self, zone: str, moving: bool = False, defending: bool = False) -> float:
        """What he stands to lose before his next turn, if he ends this one in the zone."""
        key = zone, moving, defending
        if key not in self._risks:
            unannounced = self._unannounced(zone, moving) * (GUARDED if defending else 1.0)
            risk = unannounced + self._announced(zone, defending)
            self._risks[key] = risk * self.caution
        return self._risks[key]

    def _announced(self, zone: str, defending: bool) -> float:
        assessment = self.assessment
        if not self.intentions.of:
            return 0.0
        bullets = self.intentions.bullets_at(replace(assessment.me, zone=zone, defending=defending))
        if not bullets:
            return 0.0
        life = life_of(assessment.view, assessment.me)
        return harm_value(life, bullets).share * assessment.worth(assessment.me)

    def _unannounced(self, zone: str, moving: bool) -> float:
        """Under interrupts, those yet to declare are faster, and fire before he has gone."""
        assessment, interrupts = self.assessment, self.intentions.interrupts
        caught = interrupts and moving
        if interrupts:
            zone = assessment.view.me.zone or zone
        fire = 0.0
        for enemy in self._near:
            if enemy.name not in self.intentions.of:
                origin = enemy.zone or zone
                fire += self.firepower.between(enemy, origin, assessment.me, zone, not caught)
        return fire * self._exposure * (min(TEMPTING, len(assessment.friends)) if caught else 1.0)

    def dodged(self, zone: str) -> float:
        """What he is spared if he crawls there unseen. With friends, new fire turns on them."""
        attacks = self.intentions.attacks_on(self.assessment.me.name)
        if self.intentions.interrupts:
            return self._announced(zone, defending=False) if attacks else 0.0
        return self.risk(zone) / len(self.assessment.friends)

    def future_worth(self, zone: str) -> float:
        """The rounds to come from this zone, or from a better one less the walk to it."""
        distances, fade = self.assessment.distances[zone], self.horizon / (self.horizon + 1)
        best = -inf
        for post, worth in self._prospects.items():
            best = max(best, worth * faded(fade, distances[post]))
        return best

    def dug_in(self, zone: str) -> float:
        """What its cover spares him over the rest of a long fight, if he can shoot from it."""
        assessment = self.assessment
        if not assessment.view.field.zones[zone].cover:
            return 0.0
        between, spared = self.firepower.between, 0.0
        for enemy, heading in self._headings:
            in_the_open = between(enemy, heading, assessment.me, zone, sheltered=False)
            spared += in_the_open - between(enemy, heading, assessment.me, zone)
        rounds = DUG_IN * min(max(assessment.rounds_left - self.horizon, 0.0), PATIENT_ROUNDS / 2)
        usefulness = min(self.offence(zone) / assessment.turn_worth, 1.0)
        return spared * self._exposure * self.caution * rounds * usefulness

    @cached_property
    def _prospects(self) -> dict[str, float]:
        """Each post is measured against the worst that a round can be: shot at, and no reply."""
        assessment = self.assessment
        nearby = list(assessment.distances[assessment.here])[:NEARBY_ZONES]
        posts = dict.fromkeys(nearby + [heading for _, heading in self._headings])
        drawn = {post: self._fire_drawn(post) for post in posts}
        worst = max(drawn.values())
        prospects = {}
        for post in posts:
            offence = self.offence(post)
            usefulness = 1.0 if self.hangs_back else min(2 * offence / assessment.turn_worth, 1.0)
            prospects[post] = (offence + (worst - drawn[post]) * usefulness) * self.horizon
        return prospects

    def _fire_drawn(self, zone: str) -> float:
        fire = 0.0
        for enemy, heading in self._headings:
            damage, short_by = self.firepower.at_best(enemy, heading, self.assessment.me, zone)
            fire += damage * faded(PURSUIT, short_by)
        return fire * self._exposure * self.caution * SHELTER

    def offence(self, zone: str) -> float:
        """What a turn of his would be worth from there, next round."""
        if zone not in self._offences:
            assessment, best = self.assessment, 0.0
            for enemy, heading in self._headings:
                damage, short_by = self.firepower.at_best(assessment.me, zone, enemy, heading)
                if not short_by:
                    best = max(best, damage * assessment.point_worth(enemy))
            self._offences[zone] = best
        return self._offences[zone]
