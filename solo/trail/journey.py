"""The trail's stepper. Like a fight, a ride does no I/O: it shows a step, and is handed an answer.

A ride waits at a camp, at a choice before or after a fight, or at the fight itself. All that it
knows is in its `Ride`, so it can be saved after any step.
"""

from collections.abc import Callable, Sequence
from functools import partial

import attrs

from sixgun.engine import Portrait, Result, Scenario
from sixgun.engine.game import stream
from sixgun.engine.loading.plain import plain
from sixgun.engine.model.sheet import Mark
from sixgun.engine.words import counted, listed

from .beats import changed, effects, in_words, initial_ride, play, tell
from .changes import of_settings
from .conditions import ALWAYS
from .model import Beat, Choice, Ending, Stop, Trail
from .ride import TALLIES, Fought, Line, Outcome, Ride, Staging
from .rule_changes import rule_changes
from .staging import stage
from .wounds import end_scene, name_wounds, pass_days, rests_worth_taking, suffer

_PLAIN_ENDINGS = {True: "The end of the trail", False: "The trail ends here"}


@attrs.frozen
class Way:
    """One thing that the rider might do."""

    label: str
    detail: str = ""  # What it costs and brings.
    lacking: tuple[str, ...] = ()  # If anything is, he sees it but can't take it.
    rest_days: int = 0
    urgency: int = 0  # A bot draws lots among the most urgent.
    regrettable: bool = False  # It brings Filth or a refusal, so is never taken by default.
    has_odds: bool = False  # It leads to a fight whose odds a person is told.
    take: Callable[[], None] = attrs.field(default=lambda: None, eq=False, repr=False)


@attrs.frozen
class Gunfight:
    """The fight that a journey has come to."""

    number: int  # From 1.
    scenario: Scenario
    seed: int

    @property
    def rider(self) -> str:
        return self.scenario.players[0].name

    def riders_marks(self, combatants: Sequence[Portrait]) -> Sequence[Mark]:
        return next(each.marks for each in combatants if each.name == self.rider)


@attrs.frozen
class Journey:
    """A ride along a trail: what the rider is asked next, and what his answers lead to."""

    trail: Trail
    ride: Ride

    @classmethod
    def begin(cls, trail: Trail, character: str, difficulty: str, seed: int) -> "Journey":
        ride = initial_ride(trail, character, difficulty, plain(seed))
        ride.changes = of_settings(trail.settings)
        tell(trail, ride, (*trail.story, *trail.character(character).story))
        journey = cls.resume(trail, ride)
        journey._set_out()
        return journey

    @staticmethod
    def resume(trail: Trail, ride: Ride) -> "Journey":
        from .bounty.manhunt import Manhunt

        return (Manhunt if trail.territory else Journey)(trail, ride)

    def _set_out(self) -> None:
        self._make_camp()

    @property
    def stop(self) -> Stop:
        return self.trail.stops[self.ride.stop]

    @property
    def days_to_spare(self) -> int | None:
        """Before the deadline, if he rides straight through the stops that now lie on his way."""
        trail, ride = self.trail, self.ride
        if trail.deadline is None:
            return None
        ahead = trail.stops[ride.stop + (ride.phase != "camp") :]
        return trail.deadline - ride.day - sum(stop.days for stop in ahead if stop.when.holds(ride))

    def ways(self) -> list[Way]:
        """What he may choose from now. It is empty at a fight, and at the end."""
        match self.ride.phase:
            case "camp":
                return self._ways_to_rest()
            case "choice":
                return self._ways_from(self.stop.choices, self._face_the_fight)
            case "after":
                return self._ways_from(self.stop.after, self._leave)
        return []

    def prospect(self) -> list[Line]:
        """What he has before him as he chooses, besides the page."""
        return []

    def company(self) -> list[str]:
        """Who is with him and what is said of him, for his sheet."""
        return []

    def _fits_its_trail(self) -> bool:
        return self.ride.phase == "over" or self.ride.stop < len(self.trail.stops)

    def can_go_on(self) -> bool:
        """False only of a ride that has been tampered with."""
        if not self._fits_its_trail():
            return False
        is_open = any(not way.lacking for way in self.ways())
        return is_open or self.ride.phase == "over" or self.gunfight() is not None

    def choose(self, way: Way) -> None:
        if way.lacking:
            raise ValueError(f"{way.label!r} needs {' and '.join(way.lacking)}")
        self.ride.page = []
        way.take()

    def gunfight(self) -> Gunfight | None:
        """The fight that he is at, if he is at one. Its dice depend on the seed and the stop."""
        scenario = stage(self.trail, self.ride, self.stop) if self.ride.phase == "fight" else None
        if scenario is None:
            return None
        seed = stream(self.ride.seed, f"stop/{self.ride.stop}").randrange(10**9)
        return Gunfight(len(self.ride.fights) + 1, scenario, seed)

    def settle(self, gunfight: Gunfight, result: Result, marks: Sequence[Mark] = ()) -> None:
        """Carry a finished fight into the story. The rider's `marks` name his consequences."""
        ride = self.ride
        ride.page = []
        self._carry_over(gunfight, result, marks)
        outcome: Outcome = "peace" if result.reason == "peace" else "lost"
        if result.winner == gunfight.scenario.players[0].side:
            outcome = "won"
        vigour = round(100 * result.combatants[gunfight.rider].vigour)
        ride.fights.append(Fought(self.stop.name, outcome, ride.day, result.rounds, vigour))
        if ride.character in ride.dead:
            ride.cut_short = True
            self._finish()
        else:
            self._follow(outcome, result)

    def _carry_over(self, gunfight: Gunfight, result: Result, marks: Sequence[Mark]) -> None:
        ride, sheet = self.ride, gunfight.scenario.players[0]
        mine, before = result.combatants[sheet.name], dict(ride.tallies)
        for name in TALLIES:  # By difference: jokers that the deck had no room for are still his.
            ride.set_tally(name, before[name] + getattr(mine, name) - getattr(sheet.stats, name))
        fresh = [each for each in mine.consequences if each not in sheet.start.consequences]
        for severity in fresh:
            suffer(self.trail, ride, severity)
        name_wounds(ride, marks)
        killed = self._killed_in(result)
        ride.dead += killed
        news = in_words(changed(before, ride.tallies))
        news += [f"a {wound.in_words}" for wound in ride.wounds if wound.severity in fresh]
        news += [f"{name} is dead" for name in killed]
        if news:
            ride.page.append(Line(f"From the fight: {', '.join(news)}", "change"))

    def _killed_in(self, result: Result) -> list[str]:
        return [name for name, each in result.combatants.items() if each.how == "killed"]

    def _make_camp(self) -> None:
        ride, stops = self.ride, self.trail.stops
        while ride.stop < len(stops) and not self.stop.when.holds(ride):
            ride.stop += 1
        if ride.cut_short or ride.stop == len(stops):
            self._finish()
            return
        ride.phase = "camp"
        if len(self.ways()) == 1:
            self._arrive()

    def _ways_to_rest(self) -> list[Way]:
        trail, ride, stop = self.trail, self.ride, self.stop
        rests = rests_worth_taking(ride, stop.days, trail.rules)
        unhealed = listed(tuple(rests[max(rests)])) if rests else ""
        detail = f"you get there with the {unhealed} unhealed"
        ways = [Way(f"Ride on to {stop.name}", detail, take=self._arrive)]
        prices = [effects(beat, beat.gains) for beat in trail.rest if beat.when.holds(ride)]
        for days, mended in rests.items():
            details = [f"heals the {listed(tuple(mended))} by {stop.name}"]
            details += [word for price in prices for word in price]
            spare = self.days_to_spare
            if spare is not None:
                details.append(_time_left(spare - days))
            label, take = f"Rest {counted(days, 'day')}", partial(self._rest, days)
            urgency = days if spare is None or days <= spare else -1
            ways.append(Way(label, "; ".join(details), (), days, urgency, take=take))
        return ways

    def _rest(self, days: int) -> None:
        trail, ride = self.trail, self.ride
        tell(trail, ride, trail.rest)
        pass_days(ride, days, trail.rules)
        end_scene(ride)
        if ride.cut_short or not self.stop.when.holds(ride):  # He may have rested too long for it.
            self._make_camp()
        else:
            self._arrive()

    def _arrive(self) -> None:
        trail, ride, stop = self.trail, self.ride, self.stop
        pass_days(ride, stop.days, trail.rules)
        ride.staging = Staging()
        ride.page.append(Line(f"Day {ride.day}: {self._heading()}", "heading"))
        tell(trail, ride, stop.story)
        ride.phase = "choice"
        self._unless_he_has_a_choice(self._face_the_fight)

    def _heading(self) -> str:
        return self.stop.name

    def _unless_he_has_a_choice(self, go_on: Callable[[], None]) -> None:
        if self.ride.cut_short or all(way.lacking for way in self.ways()):
            go_on()

    def _ways_from(self, choices: tuple[Choice, ...], then: Callable[[], None]) -> list[Way]:
        ride, ways = self.ride, []
        for choice in choices:
            if not choice.beat.when.fits_the_story(ride):
                continue
            challenge = choice.challenge or ALWAYS
            accepted = challenge.holds(ride)
            beat = choice.beat if accepted else choice.refused
            details = [choice.hint] if accepted and choice.hint else []
            if not accepted:
                wants = " and ".join(challenge.lacking(ride))
                details.append(f"will be refused{f': it takes {wants}' if wants else ''}")
            elif choice.challenge:
                details.insert(0, "will be accepted")
            details += effects(beat, beat.gains)
            take = partial(self._take, beat, then)
            lacking = tuple(choice.beat.when.lacking(ride))
            regrettable = not accepted or beat.gains.get("filth", 0) > 0
            detail = "; ".join(details)
            ways.append(Way(choice.label, detail, lacking, regrettable=regrettable, take=take))
        return ways

    def _take(self, beat: Beat, then: Callable[[], None]) -> None:
        play(self.trail, self.ride, beat)
        then()

    def _face_the_fight(self) -> None:
        ride = self.ride
        if ride.cut_short or self.stop.venue is None or ride.staging.no_fight:
            self._leave()
            return
        ride.phase = "fight"
        if gunfight := self.gunfight():
            ride.page += rule_changes(self.trail, ride, gunfight.scenario.rules)
        else:
            ride.page.append(Line("Nobody is left to stand against you."))
            ride.fights.append(Fought(self.stop.name, "won", ride.day, rounds=0))
            self._follow("won")

    def _follow(self, outcome: Outcome, result: Result | None = None) -> None:
        stop = self.stop
        stories = {"won": stop.won, "peace": stop.peace, "lost": stop.lost}
        tell(self.trail, self.ride, stories[outcome])
        if outcome == "won":
            self.ride.phase = "after"
            self._unless_he_has_a_choice(self._leave)
        else:
            self._leave()

    def _leave(self) -> None:
        if not self.ride.cut_short:
            end_scene(self.ride)
            self.ride.stop += 1
        self._make_camp()

    def _finish(self) -> None:
        trail, ride = self.trail, self.ride
        ride.phase = "over"
        plain = Ending(_PLAIN_ENDINGS[ride.completed], ALWAYS, ())
        ending = next((each for each in trail.endings if each.when.holds(ride)), plain)
        ride.ending = ending.name
        ride.page.append(Line(ending.name, "heading"))
        tell(trail, ride, ending.story)


def _time_left(days: int) -> str:
    if days < 0:
        return f"{counted(-days, 'day')} too late"
    return f"{counted(days, 'day')} left to spare"
