"""How kind the dice have been to a side. Taking that out of its results speeds up learning."""

from collections.abc import Mapping

from sixgun.engine import Event
from sixgun.engine.events import Attack, Contested, Intimidated, Maneuvered

# The mean and the standard deviation of each kind of roll.
OPPOSED_FUDGE = (0.0, 2.31)
D6 = (3.5, 1.71)
CARD = (6.67, 3.16)


class Luck:
    """Follows one fight's events. Its mean is 0, whatever anybody chooses."""

    def __init__(self, sides: Mapping[str, str]) -> None:
        self._side_of, self._heard = sides, 0
        self._is_counted = False  # The next result is of a roll that has been heard already.
        self.of = dict.fromkeys(sides.values(), 0.0)

    def follow(self, events: list[Event]) -> None:
        for event in events[self._heard :]:
            if isinstance(event, Contested | Attack | Intimidated | Maneuvered):
                if not self._is_counted:
                    self._credit(event.actor, event.target, _surprise(event))
                self._is_counted = isinstance(event, Contested)
        self._heard = len(events)

    def _credit(self, actor: str, target: str, surprise: float) -> None:
        self.of[self._side_of[target]] -= surprise
        if actor:
            self.of[self._side_of[actor]] += surprise


def _surprise(event: Contested | Attack | Intimidated | Maneuvered) -> float:
    """In standard deviations, and before any invocation."""
    if isinstance(event, Attack) and event.manner == "showdown":
        return 0.0  # Its one roll is told twice.
    if event.defence:
        return _standard(event.roll.dice - event.defence.dice, OPPOSED_FUDGE)
    assert isinstance(event, Attack)
    if event.card:
        return _standard(event.roll.dice, CARD)
    has_d6_of_damage = event.damage_die and event.weapon != "fists"
    damage = _standard(event.damage_die or 0, D6) if has_d6_of_damage else 0.0
    return _standard(event.roll.dice, D6) + damage


def _standard(value: int, roll: tuple[float, float]) -> float:
    mean, deviation = roll
    return (value - mean) / deviation
