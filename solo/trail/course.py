"""A course moves a ride from stop to stop. A written story and a hunt each have their own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

import attrs

from sixgun.engine import Result
from sixgun.engine.model.ruleset import Rules
from sixgun.engine.model.sheet import Mark

from .beats import changed, effects, in_words, play, tell
from .conditions import ALWAYS
from .model import Beat, Choice, Ending, Stop
from .ride import TALLIES, Fought, Line, Outcome, Ride, Staging
from .rule_changes import rule_changes
from .staging import stage
from .steps import Gunfight, Way
from .trail import Trail
from .wounds import end_scene, name_wounds, pass_days, suffer

_PLAIN_ENDINGS = {True: "The end of the trail", False: "The trail ends here"}


@attrs.frozen
class Course(ABC):
    """The base plays a stop. A subclass says which stop is next, and what follows its fight."""

    trail: Trail
    ride: Ride

    @property
    @abstractmethod
    def stop(self) -> Stop: ...

    @abstractmethod
    def fits_its_trail(self) -> bool: ...

    @abstractmethod
    def ways(self) -> list[Way]: ...

    @abstractmethod
    def make_camp(self) -> None:
        """Wait before the next stop, or finish the ride if there is none."""

    @abstractmethod
    def follow(self, outcome: Outcome, result: Result | None = None) -> None:
        """Go on from a fight that the rider has lived through. A walkover has no result."""

    def set_out(self) -> None:
        self.make_camp()

    def take(self, way: Way) -> None:
        way.take()

    def company(self) -> list[str]:
        """List who is with the rider and what is said of him, for his sheet."""
        return []

    @property
    def dice(self) -> str:
        """This names the stream of the ride's seed that the stop's fight takes its dice from."""
        return f"stop/{self.ride.stop}"

    @property
    def days_to_spare(self) -> int | None:
        """The rider has these days left over if he rides straight through the stops ahead."""
        trail, ride = self.trail, self.ride
        if trail.deadline is None:
            return None
        ahead = trail.stops[ride.stop + (ride.phase != "camp") :]
        return trail.deadline - ride.day - sum(stop.days for stop in ahead if stop.when.holds(ride))

    def settle(self, gunfight: Gunfight, result: Result, marks: Sequence[Mark]) -> None:
        ride = self.ride
        self.carry_over(gunfight, result, marks)
        outcome: Outcome = "peace" if result.reason == "peace" else "lost"
        if result.winner == gunfight.scenario.players[0].side:
            outcome = "won"
        vigour = round(100 * result.combatants[gunfight.rider].vigour)
        ride.fights.append(Fought(self.stop.name, outcome, ride.day, result.rounds, vigour))
        if ride.character in ride.dead:
            ride.cut_short = True
            self.finish()
        else:
            self.follow(outcome, result)

    def carry_over(self, gunfight: Gunfight, result: Result, marks: Sequence[Mark]) -> None:
        ride, sheet = self.ride, gunfight.scenario.players[0]
        mine, before = result.combatants[sheet.name], dict(ride.tallies)
        for name in TALLIES:  # By difference: jokers that the deck had no room for are still his.
            ride.set_tally(name, before[name] + getattr(mine, name) - getattr(sheet.stats, name))
        fresh = [each for each in mine.consequences if each not in sheet.start.consequences]
        for severity in fresh:
            suffer(self.trail, ride, severity)
        name_wounds(ride, marks)
        killed = self.killed_in(result)
        ride.dead += killed
        news = in_words(changed(before, ride.tallies))
        news += [f"a {wound.in_words}" for wound in ride.wounds if wound.severity in fresh]
        news += [f"{name} is dead" for name in killed]
        if news:
            ride.page.append(Line(f"From the fight: {', '.join(news)}", "change"))

    def killed_in(self, result: Result) -> list[str]:
        return [name for name, each in result.combatants.items() if each.how == "killed"]

    def arrive(self, where: str) -> None:
        pass_days(self.ride, self.stop.days, self.trail.rules)
        self.open_the_stop(where)

    def heading(self, where: str) -> str:
        return f"Day {self.ride.day}: {where}"

    def open_the_stop(self, where: str) -> None:
        ride = self.ride
        ride.staging = Staging()
        ride.page.append(Line(self.heading(where), "heading"))
        tell(self.trail, ride, self.stop.story)
        ride.phase = "choice"
        self.unless_he_has_a_choice(self.face_the_fight)

    def unless_he_has_a_choice(self, go_on: Callable[[], None]) -> None:
        if self.ride.cut_short or all(way.lacking for way in self.ways()):
            go_on()

    def ways_from(self, choices: tuple[Choice, ...], then: Callable[[], None]) -> list[Way]:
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
            take = partial(self._play, beat, then)
            lacking = tuple(choice.beat.when.lacking(ride))
            regrettable = not accepted or beat.gains.get("filth", 0) > 0
            label, detail, price = choice.label, "; ".join(details), max(-beat.dollars, 0)
            ways.append(
                Way(label, detail, lacking, regrettable=regrettable, price=price, take=take)
            )
        return ways

    def _play(self, beat: Beat, then: Callable[[], None]) -> None:
        play(self.trail, self.ride, beat)
        then()

    def face_the_fight(self) -> None:
        ride = self.ride
        if ride.cut_short or self.stop.venue is None or ride.staging.no_fight:
            self.leave()
            return
        ride.phase = "fight"
        if scenario := stage(self.trail, ride, self.stop):
            ride.page += self.word_of(scenario.rules)
        else:
            ride.page.append(Line("Nobody is left to stand against you."))
            ride.fights.append(Fought(self.stop.name, "won", ride.day, rounds=0))
            self.follow("won")

    def word_of(self, rules: Rules) -> list[Line]:
        return rule_changes(self.trail, self.ride, rules)

    def leave(self) -> None:
        if not self.ride.cut_short:
            end_scene(self.ride)
            self.ride.stop += 1
        self.make_camp()

    def finish(self) -> None:
        trail, ride = self.trail, self.ride
        ride.phase = "over"
        plain = Ending(_PLAIN_ENDINGS[ride.completed], ALWAYS, ())
        ending = next((each for each in trail.endings if each.when.holds(ride)), plain)
        ride.ending = ending.name
        ride.page.append(Line(ending.name, "heading"))
        tell(trail, ride, ending.story)
