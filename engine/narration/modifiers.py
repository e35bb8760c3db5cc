"""The parts of each roll's modifier, by name. Events carry only the total.

The parts are read off the event fold, so they tell the audience nothing that it may not know.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from .. import events
from ..event_fold import EventFold
from ..events import Attack, Event, Roll
from ..game import stream
from ..model.scenario import Scenario
from ..portrait import Portrait
from ..rules.blow import Blow, Combatant, applies, guard, line_up, volley
from ..rules.effects import blast_at
from ..rules.muster import muster
from .passage import Part

Contest = Attack | events.Intimidated | events.Maneuvered

_GUARD, _SPIN, _STANDING_FIRM = "full defence", "spin", "standing firm"
# A guard may be a sneak's pretence, spin may be spent in secret, and a perk may hide a stare.
_DOUBTS = ((), (_GUARD,), (_SPIN,), (_GUARD, _SPIN), (_STANDING_FIRM,))


class Modifiers:
    def __init__(self, scenario: Scenario, fold: EventFold) -> None:
        self._rules, self._fold = scenario.rules, fold
        self._ground = muster(scenario, partial(stream, 0))  # For the rules' own sums.
        self._is_a_standoff = bool(scenario.opening and scenario.opening.kind == "standoff")
        self._contested: events.Contested | None = None  # The rolls before any invoking,
        self._before_invoking: dict[str, Portrait] = {}  # and everybody as he then stood.
        self._perk: Part = ("", 0)  # The last to go off.
        self._blast_zone = ""
        self._stakes: Counter[str] = Counter()
        self._steadied: Counter[str] = Counter()  # These five are of this round, or the opening.
        self._suppressed: set[str] = set()
        self._swung: set[str] = set()
        self._fired: Counter[str] = Counter()
        self._bully = ""  # Whoever a perk has turned on the rest.

    def follow(self, event: Event) -> None:
        """Take the next event, before the fold does."""
        match event:
            case events.Contested():
                self._contested, self._before_invoking = event, dict(self._fold.portraits)
            case events.PerkUsed():
                self._perk = event.perk, event.amount
                if event.gain == "threat":
                    self._bully = event.actor
            case events.Thrown():
                self._blast_zone = event.zone
            case events.Staked():
                self._stakes[event.actor] = len(event.tags) + event.fate
            case events.ScrambleSpent(extra="steady"):
                self._steadied[event.actor] += 1
            case events.Suppressed():
                self._suppressed.add(event.actor)
            case events.Swung():
                self._swung.add(event.actor)
            case events.RoundStarted():
                self._suppressed, self._swung, self._fired = set(), set(), Counter()
                self._steadied, self._bully = Counter(), ""
            case Attack(manner="attack"):
                self._fired[event.actor] += 1
        if isinstance(event, Contest):
            self._contested, self._before_invoking = None, {}

    def of_rolls_in(self, event: Event) -> dict[Roll, list[Part]]:
        """The parts of each roll in an event that `follow` has yet to take."""
        return {roll: _borne_out(roll, parts) for roll, parts in self._expected(event).items()}

    def _expected(self, event: Event) -> dict[Roll, list[Part]]:
        match event:
            case Attack(manner="showdown"):  # Its rolls were told with the step.
                return {}
            case Attack():
                return self._blow(event)
            case events.Intimidated() | events.Maneuvered():
                return self._trick(event)
            case events.ShowdownStep():
                return {roll: list(self._showdown(event.step, roll)) for roll in event.rolls}
            case events.InitiativeRolled():
                who = self._who(event.actor)
                return {event.roll: [*_perks(who, "initiative"), self._spin(who)]}
            case events.Sneaked():
                return {event.roll: [self._spin(self._who(event.actor))]}
        return {}

    def _who(self, name: str) -> Portrait:
        return (self._before_invoking or self._fold.portraits)[name]

    def _spin(self, who: Combatant) -> Part:
        return _SPIN, self._rules.spin_bonus if who.spin else 0

    def _opposed(
        self, roll: Roll, attack: list[Part], defence: Roll, shelter: list[Part]
    ) -> dict[Roll, list[Part]]:
        if first := self._contested:
            attack.append(("aspects", roll.modifier - first.roll.modifier))
            shelter.append(("aspects", defence.modifier - first.defence.modifier))
        return {roll: attack, defence: shelter}

    def _showdown(self, step: str, roll: Roll) -> Iterator[Part]:
        who = self._who(roll.actor)
        yield from _perks(who, step)
        yield self._spin(who)
        yield "stake", self._stakes[who.name] * self._rules.invoke_bonus
        if step == "staredown" and roll.skill != "intimidation":
            yield _STANDING_FIRM, self._rules.staredown_resolve_bonus

    def _trick(self, event: events.Intimidated | events.Maneuvered) -> dict[Roll, list[Part]]:
        attack, target = [self._spin(self._who(event.actor))], self._who(event.target)
        if event.actor == self._bully:
            attack.append(self._perk)
        defence = [(_GUARD, guard(self._rules, target)), self._spin(target)]
        return self._opposed(event.roll, attack, event.defence, defence)

    def _blow(self, event: Attack) -> dict[Roll, list[Part]]:
        blow = self._line_up(event)
        attack = [*_perks(blow.attacker, "attack", blow), *self._circumstances(event, blow)]
        shelter = [("cover", blow.cover), (_GUARD, guard(self._rules, blow.target))]
        shelter += _perks(blow.target, "defence", blow)
        if not event.defence:
            return {event.roll: attack + [(name, -amount) for name, amount in shelter]}
        attack = [("attacking", self._rules.attack_edge), *attack, self._spin(blow.attacker)]
        return self._opposed(event.roll, attack, event.defence, [*shelter, self._spin(blow.target)])

    def _line_up(self, event: Attack) -> Blow[Combatant]:
        ground, target = self._ground, self._who(event.target)
        if not event.actor:
            return blast_at(ground, target, event.weapon)
        if ground.zones != self._fold.scene.zones:
            ground.lay_out(self._fold.scene.zones)
        attacker, weapon, distance = self._who(event.actor), ground.weapons[event.weapon], None
        if self._fold.round or self._is_a_standoff:  # In a duel they are face to face.
            zone = self._blast_zone if weapon.thrown else target.zone
            distance = ground.field.distances[attacker.zone or ""][zone or ""]
        return line_up(
            ground, attacker, target, weapon, distance, event.manner, 0, event.interrupts
        )

    def _circumstances(self, event: Attack, blow: Blow[Combatant]) -> Iterator[Part]:
        rules, name = self._rules, event.actor
        if blow.distance is not None:
            yield "range", blow.weapon.range[blow.distance]
        if event.manner in ("attack", "fan") and name in self._suppressed:
            yield "ducking", rules.suppressed_penalty
        match event.manner:
            case "blast":
                yield "blast", rules.blast_bonus
            case "free_shot":
                yield self._perk
            case "cover":
                yield "covering", rules.covering_fire_penalty
            case "first_shot" | "shot_back":
                yield from self._opening(event)
            case "attack":
                yield from self._turn(name)

    def _opening(self, event: Attack) -> Iterator[Part]:
        rules, aim = self._rules, self._who(event.actor).pointing
        if event.manner == "first_shot":
            yield "first shot", rules.first_shot_bonus
        yield "steady", self._steadied[event.actor] * rules.steady_bonus
        if aim:
            yield "volley", volley(rules, aim.shots)

    def _turn(self, name: str) -> Iterator[Part]:
        rules = self._rules
        declared = [each for each in self._fold.declared if each.actor == name]
        yield "steady", self._steadied[name] * rules.steady_bonus
        if any(each.ambush for each in declared):
            yield "ambush", rules.ambush_bonus
        if name in self._swung:
            yield "swing", rules.swing_penalty
        if declared and self._fired[name] < declared[-1].action.shots:  # Not the extra shot.
            yield "volley", volley(rules, declared[-1].action.shots)


def _borne_out(roll: Roll, parts: list[Part]) -> list[Part]:
    """The parts, less any doubtful ones that the roll's total shows to be absent."""
    for absent in _DOUBTS:
        present = [(name, amount) for name, amount in parts if name not in absent]
        if sum(amount for _, amount in present) == roll.modifier:
            return present
    return parts


def _perks(who: Combatant, roll: str, blow: Blow[Combatant] | None = None) -> list[Part]:
    return [(it.name, it.bonus) for it in who.perks if it.roll == roll and applies(it, blow)]
