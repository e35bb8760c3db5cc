"""A written story's stops come in order, and the rider may rest before each."""

from functools import partial

from sixgun.engine import Result
from sixgun.engine.words import counted, listed

from .beats import effects, tell
from .course import Course
from .model import Stop
from .ride import Outcome
from .steps import Way
from .wounds import end_scene, pass_days, rests_worth_taking


class Storyline(Course):
    @property
    def stop(self) -> Stop:
        return self.trail.stops[self.ride.stop]

    def fits_its_trail(self) -> bool:
        return self.ride.phase == "over" or self.ride.stop < len(self.trail.stops)

    def ways(self) -> list[Way]:
        match self.ride.phase:
            case "camp":
                return self._ways_to_rest()
            case "choice":
                return self.ways_from(self.stop.choices, self.face_the_fight)
            case "after":
                return self.ways_from(self.stop.after, self.leave)
        return []

    def make_camp(self) -> None:
        ride, stops = self.ride, self.trail.stops
        while ride.stop < len(stops) and not self.stop.when.holds(ride):
            ride.stop += 1
        if ride.cut_short or ride.stop == len(stops):
            self.finish()
            return
        ride.phase = "camp"
        if len(self.ways()) == 1:
            self.arrive(self.stop.name)

    def _ways_to_rest(self) -> list[Way]:
        trail, ride, stop = self.trail, self.ride, self.stop
        rests = rests_worth_taking(ride, stop.days, trail.rules)
        unhealed = listed(tuple(rests[max(rests)])) if rests else ""
        detail = f"you get there with the {unhealed} unhealed"
        ways = [Way(f"Ride on to {stop.name}", detail, take=partial(self.arrive, stop.name))]
        beats = [beat for beat in trail.rest if beat.when.holds(ride)]
        price = max(-sum(beat.dollars for beat in beats), 0)
        for days, mended in rests.items():
            details = [f"heals the {listed(tuple(mended))} by {stop.name}"]
            details += [word for beat in beats for word in effects(beat, beat.gains)]
            spare = self.days_to_spare
            if spare is not None:
                details.append(_time_left(spare - days))
            label, take = f"Rest {counted(days, 'day')}", partial(self._rest, days)
            urgency = days if spare is None or days <= spare else -1
            ways.append(Way(label, "; ".join(details), (), days, urgency, price=price, take=take))
        return ways

    def _rest(self, days: int) -> None:
        trail, ride = self.trail, self.ride
        tell(trail, ride, trail.rest)
        pass_days(ride, days, trail.rules)
        end_scene(ride)
        if ride.cut_short or not self.stop.when.holds(ride):  # He may have rested too long for it.
            self.make_camp()
        else:
            self.arrive(self.stop.name)

    def follow(self, outcome: Outcome, result: Result | None = None) -> None:
        stop = self.stop
        stories = {"won": stop.won, "peace": stop.peace, "lost": stop.lost}
        tell(self.trail, self.ride, stories[outcome])
        if outcome == "won":
            self.ride.phase = "after"
            self.unless_he_has_a_choice(self.leave)
        else:
            self.leave()


def _time_left(days: int) -> str:
    if days < 0:
        return f"{counted(-days, 'day')} too late"
    return f"{counted(days, 'day')} left to spare"
