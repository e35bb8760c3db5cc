"""A town sells healing, fate points and prizes."""

from collections.abc import Callable
from functools import partial

import attrs

from ..beats import play
from ..model import Beat
from ..ride import Ride
from ..steps import Way
from ..trail import Trail
from ..wounds import heal, will_heal_with_the_scene
from . import prizes
from .territory import Prize, Territory


@attrs.frozen
class Shops:
    trail: Trail
    territory: Territory
    ride: Ride

    def services(self) -> list[Way]:
        ride, towns = self.ride, self.territory.towns
        ways = [
            self.sale(f"Doctor: mend the {it}", "", towns.doctor[it], 3, partial(heal, ride, it))
            for it in reversed(ride.consequences)
            if it != "mild" or not will_heal_with_the_scene(ride)
        ]
        night_out = partial(play, self.trail, ride, Beat(gains={"fate_points": 1}))
        return [*ways, self.sale("Buy a round", "fate points +1", towns.fate_point, 1, night_out)]

    def wares(self, offer: list[Prize], gain: Callable[[Prize], None]) -> list[Way]:
        return [
            self.sale(it.name, prizes.in_words(it), it.price, 2, partial(gain, it))
            for it in offer
            if prizes.is_open_to(self.trail, self.territory, self.ride, it)
        ]

    def sale(
        self, label: str, detail: str, price: int, urgency: int, deliver: Callable[[], object]
    ) -> Way:
        ride = self.ride
        markup = sum(it.prices for it in self.territory.reputations_of(ride))
        if twist := self.trail.difficulty(ride.difficulty).twist:
            markup += twist.prices
        price = max(price * (100 + markup) // 100, 1)

        def buy() -> None:
            ride.dollars -= price
            deliver()

        lacking = (f"${price}",) if price > ride.dollars else ()
        detail = "; ".join(filter(None, [f"${price}", detail]))
        return Way(label, detail, lacking, urgency=urgency, regrettable=True, price=price, take=buy)
