"""A hunt's course runs over a map, with pay and a pick after each fight, and towns between."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial

import attrs

from sixgun.engine import Result
from sixgun.engine.game import stream
from sixgun.engine.model.sheet import Mark
from sixgun.engine.rules.perks.wording import effect_of
from sixgun.engine.words import listed

from ..beats import play, tell
from ..conditions import ALWAYS
from ..course import Course
from ..model import Beat, Stop
from ..ride import Line, Outcome
from ..steps import Gunfight, Way
from ..wounds import suffer
from . import prizes
from .assembly import Assembly, roll_call
from .checking import fits
from .mustering import muster_for
from .route import avoid_repeats, lay_out
from .shopping import Shops
from .state import ALIVE, Fugitive, Hunt, Muster, Waypoint
from .territory import Outlaw, Prize, Reputation, Territory

HARD_JOB_PAYS = 2
ESCAPE = 0.2  # A prisoner's chance, on each day's ride that doesn't end in a town.
MOST_FUGITIVES = 2  # At the last stop.


@attrs.frozen
class Manhunt(Course):
    _stops: dict[int, Stop] = attrs.field(factory=dict, init=False, eq=False, repr=False)

    @cached_property
    def territory(self) -> Territory:
        assert self.trail.territory
        return self.trail.territory

    @property
    def hunt(self) -> Hunt:
        assert self.ride.hunt
        return self.ride.hunt

    @property
    def stop(self) -> Stop:
        if self.ride.stop not in self._stops:
            self._stops[self.ride.stop] = self._stop_at(self.hunt.place)
        return self._stops[self.ride.stop]

    def _stop_at(self, place: Waypoint) -> Stop:
        if place.gang:
            return self._assembly(place, self.hunt.muster).stop()
        if place.kind == "road":
            return next(stop for stop in self.trail.stops if stop.name == place.name)
        return Stop(name=place.name, when=ALWAYS, days=1, story=self.territory.towns.story)

    def _assembly(self, place: Waypoint, muster: Muster) -> Assembly:
        hunt = self.hunt
        posse = [it for it in self.territory.posse_of(self.ride) if it.name not in hunt.laid_up]
        fugitives = hunt.at_large[:MOST_FUGITIVES] if place.kind == "boss" else []
        twist = self.trail.difficulty(self.ride.difficulty).twist
        perks = twist.outlaws_perks if twist else ()
        return Assembly(self.trail, self.territory, place, muster, posse, fugitives, perks)

    def _muster_at(self, place: Waypoint) -> Muster:
        muster = muster_for(self._assembly(place, self.hunt.muster), self.ride)
        return Muster(max(muster.members - self.hunt.bought_off, 0), muster.edge)

    def fits_its_trail(self) -> bool:
        return fits(self.trail, self.territory, self.ride)

    def ways(self) -> list[Way]:
        match self.ride.phase:
            case "camp":
                return [*map(self._road_to, self.hunt.places_ahead), *self._bribes()]
            case "choice":
                return self.ways_from(self.stop.choices, self.face_the_fight)
            case "after":
                return self._picks()
            case "town":
                return [*self._shopping(), Way("Ride on", take=self.leave)]
        return []

    def company(self) -> list[str]:
        ride, hunt, facts = self.ride, self.hunt, []
        for prize in self.territory.posse_of(ride):
            laid_up = " (laid up)" if prize.name in hunt.laid_up else ""
            facts.append(f"{prize.name}{laid_up}: {prizes.facts_of(prize)}")
        facts += [f"Prisoner: {it.name}, ${it.alive}" for it in hunt.prisoners]
        facts += [f"At large: {it.name}" for it in hunt.at_large]
        for reputation in self.territory.reputations:
            needs = " and ".join(reputation.when.lacking(ride))
            name = f"{reputation.name} (at {needs})" if needs else reputation.name
            facts.append(f"{name}: {_worth(reputation)}")
        return facts

    def take(self, way: Way) -> None:
        with self._telling_of_reputations():
            way.take()

    @contextmanager
    def _telling_of_reputations(self) -> Iterator[None]:
        before = self.territory.reputations_of(self.ride)
        yield
        for each in self.territory.reputations_of(self.ride):
            if each not in before and self.ride.phase != "over":
                self._note(f"You are now {each.name}: {_worth(each)}.")

    # The road

    def set_out(self) -> None:
        ride = self.ride
        ride.hunt = Hunt(legs=lay_out(self.trail, self.territory, ride.seed))
        boss = ride.hunt.legs[-1][0].wanted
        ride.page = [Line(it.text.replace("{wanted}", boss), it.tone) for it in ride.page]
        self._offer("Who rides with you?", lambda prize: prize.recruit)

    def make_camp(self) -> None:
        if self.ride.cut_short or self.ride.stop == len(self.hunt.legs):
            self.finish()
        else:
            self.ride.phase = "camp"
            avoid_repeats(self.territory, self.hunt, self.ride.seed)

    def _road_to(self, index: int) -> Way:
        ride, hunt = self.ride, self.hunt
        place = hunt.legs[ride.stop][index]
        if place.kind == "road":
            return Way("Take the back road", "no telling", take=partial(self._go_to, index))
        if place.kind == "town":
            detail = "a doctor, a store and a jail that pays for prisoners"
            urgency = bool(hunt.prisoners or ride.wounds)
            return Way(place.name, detail, urgency=urgency, take=partial(self._go_to, index))
        dead = self._bounty_at(place)
        detail = f"{place.job.lower()}; ${dead} dead, ${dead * ALIVE} alive"
        hard = " (hard)" if place.kind == "hard_job" else ""
        label = f"{place.wanted} and the {place.gang}{hard}"
        return Way(label, detail, has_odds=True, take=partial(self._go_to, index))

    def _bribes(self) -> list[Way]:
        """At the last camp, each of the boss's men costs more than the one before."""
        hunt, boss = self.hunt, self.hunt.legs[self.ride.stop][0]
        if boss.kind != "boss" or not self.territory.bribe:
            return []
        members = list(roll_call(self.territory.gangs[boss.gang]))[: self._muster_at(boss).members]
        if not members:
            return []

        def buy_off() -> None:
            hunt.bought_off += 1
            self._note(f"The money changes hands, and {members[-1]} is gone before it is light.")

        price = self.territory.bribe * (hunt.bought_off + 1)
        label, detail = "Buy off one of the gang", f"{members[-1]} stays out of it"
        bribe = self._shops.sale(label, detail, price, 1, buy_off)
        return [attrs.evolve(bribe, has_odds=not bribe.lacking)]

    def _bounty_at(self, place: Waypoint) -> int:
        times = HARD_JOB_PAYS if place.kind == "hard_job" else 1
        return self.territory.gangs[place.gang].bounty * times

    def _go_to(self, index: int) -> None:
        hunt, place = self.hunt, self.hunt.legs[self.ride.stop][index]
        if place.gang:
            hunt.muster = self._muster_at(place)
        hunt.path.append(index)
        if hunt.place.kind not in ("town", "boss"):
            self._lose_prisoners()
        self.arrive(hunt.place.name)

    def _lose_prisoners(self) -> None:
        ride, hunt = self.ride, self.hunt
        for prisoner in list(hunt.prisoners):
            if stream(ride.seed, f"escape/{ride.stop}/{prisoner.name}").random() < ESCAPE:
                hunt.prisoners.remove(prisoner)
                self._let_go(prisoner, "slips the rope in the night")

    def _let_go(self, fugitive: Fugitive, how: str) -> None:
        self.hunt.at_large.append(fugitive)
        boss = self.hunt.legs[-1][0].wanted
        joins = f", and rides to join {boss}" if len(self.hunt.at_large) <= MOST_FUGITIVES else ""
        self._note(f"{fugitive.name} {how}{joins}.")

    def _note(self, text: str) -> None:
        self.ride.page.append(Line(text, "change"))

    # Fights

    def face_the_fight(self) -> None:
        place = self.hunt.place
        if place.kind == "town" and not self.ride.cut_short:
            self._enter_town()
            return
        if place.gang:
            self._brief(place)
        super().face_the_fight()

    def _brief(self, place: Waypoint) -> None:
        hunt = self.hunt
        kinds: dict[str, tuple[Outlaw, list[str]]] = {}
        for name, outlaw in self._assembly(place, hunt.muster).outlaws().items():
            kinds.setdefault(outlaw.name, (outlaw, []))[1].append(name)
        edge = hunt.muster.edge
        manner = f", {'seasoned' if edge > 0 else 'green'} and at {edge:+} to fight" if edge else ""
        self.ride.page.append(Line(f"Against you{manner}:"))
        for kind, (outlaw, names) in kinds.items():
            who = f"{kind} x{len(names)}".removesuffix(" x1")
            if names[0] not in (kind, f"{kind} 1"):
                who = listed(tuple(names)) + (f" ({kind.lower()})" if outlaw.answer else "")
            self._note(f"{who}: {outlaw.sheet.habit or 'no habit to speak of.'}")

    def killed_in(self, result: Result) -> list[str]:
        """The rank and file are left out, since they have no names of their own."""
        named = [self.ride.character, *self.hunt.prizes, *(it.name for it in self._wanted_here())]
        return [name for name in super().killed_in(result) if name in named]

    def settle(self, gunfight: Gunfight, result: Result, marks: Sequence[Mark]) -> None:
        fight = self._assembly(self.hunt.place, self.hunt.muster)
        lessons = {it.name: it.answer for it in fight.outlaws().values() if it.answer}
        with self._telling_of_reputations():
            super().settle(gunfight, result, marks)
        fresh = [name for name in lessons if name not in self.hunt.outlaws_met]
        self.hunt.outlaws_met += fresh
        self.ride.page[:0] = [
            Line(f"Learnt about the {name.lower()}: {lessons[name]}") for name in fresh
        ]

    def follow(self, outcome: Outcome, result: Result | None = None) -> None:
        assert result
        ride, hunt, place = self.ride, self.hunt, self.hunt.place
        is_down = {
            name: fate.status in ("taken_out", "surrendered")
            for name, fate in result.combatants.items()
        }
        if outcome != "won" and (is_down[ride.character] or place.kind == "boss"):
            ride.cut_short = True
            self.leave()
            return
        tell(self.trail, ride, self.stop.won if outcome == "won" else self.stop.lost)
        if is_down[ride.character]:
            self._note("You are carried off the field, with a severe consequence.")
            suffer(self.trail, ride, "severe")
        hunt.laid_up = [it.name for it in self.territory.posse_of(ride) if is_down.get(it.name)]
        if hunt.laid_up and place.kind != "boss":
            self._note(f"Laid up for the next fight, or until a town: {', '.join(hunt.laid_up)}.")
        if outcome == "won":
            self._earn(self.territory.jobs[place.job].fee, "The job")
        for wanted in self._wanted_here():
            self._account_for(wanted, is_taken=outcome == "won" and is_down[wanted.name])
        if place.kind == "boss":
            self._hand_over_prisoners()
        if outcome == "won" and place.kind != "boss":
            self._offer("Take your pick.")
        else:
            self.leave()

    def _wanted_here(self) -> list[Fugitive]:
        place = self.hunt.place
        leader = Fugitive(place.wanted, place.gang, self._bounty_at(place))
        return [leader, *self._assembly(place, self.hunt.muster).fugitives]

    def _account_for(self, wanted: Fugitive, is_taken: bool) -> None:
        rides_on = self.hunt.place.kind != "boss"
        if wanted.name in self.ride.dead:
            self._earn(wanted.bounty, f"{wanted.name}, dead,")
            play(self.trail, self.ride, Beat(gains={"filth": 1}))
        elif is_taken:
            self.hunt.prisoners.append(wanted)
            if rides_on:
                self._note(f"{wanted.name} is your prisoner, for ${wanted.alive} in a town.")
        elif rides_on:
            self._let_go(wanted, "gets away")

    def _earn(self, dollars: int, what: str) -> None:
        self.ride.dollars += dollars
        self.hunt.earned += dollars
        if dollars:
            self._note(f"{what} pays ${dollars}.")

    def _hand_over_prisoners(self) -> None:
        for prisoner in self.hunt.prisoners:
            self._earn(prisoner.alive, f"{prisoner.name}, alive,")
        play(self.trail, self.ride, Beat(gains={"honor": len(self.hunt.prisoners)}))
        self.hunt.prisoners = []

    # Prizes

    def _offer(self, invitation: str, wanted: Callable[[Prize], object] = bool) -> None:
        self.ride.phase = "after"
        self.hunt.offer = prizes.draw_offer(self.trail, self.territory, self.ride, wanted)
        if self.hunt.offer:
            self.ride.page.append(Line(invitation))
        else:
            self._after_the_pick()

    def _after_the_pick(self) -> None:
        (self.leave if self.hunt.path else self.make_camp)()

    def _on_offer(self) -> list[Prize]:
        return [self.territory.prizes[name] for name in self.hunt.offer]

    def _picks(self) -> list[Way]:
        offer = self._on_offer()
        return [Way(it.name, prizes.in_words(it), take=partial(self._pick, it)) for it in offer]

    def _pick(self, prize: Prize) -> None:
        self._gain(prize)
        self._after_the_pick()

    def _gain(self, prize: Prize) -> None:
        self.hunt.offer.remove(prize.name)
        self.hunt.prizes.append(prize.name)
        self.ride.weapons += [prize.weapon.name] if prize.weapon else []
        self._note(f"{prize.name} rides with you." if prize.recruit else f"Yours: {prize.name}")

    # Towns

    def _enter_town(self) -> None:
        self.ride.phase, self.hunt.laid_up = "town", []
        self._hand_over_prisoners()
        refused = self._on_offer()
        self.hunt.offer = prizes.draw_offer(
            self.trail, self.territory, self.ride, lambda prize: prize not in refused
        )

    @property
    def _shops(self) -> Shops:
        return Shops(self.trail, self.territory, self.ride)

    def _shopping(self) -> list[Way]:
        return [*self._shops.services(), *self._shops.wares(self._on_offer(), self._gain)]


def _worth(reputation: Reputation) -> str:
    prices = [f"prices {reputation.prices:+}%"] if reputation.prices else []
    return "; ".join([*prices, *map(effect_of, reputation.perks)])
