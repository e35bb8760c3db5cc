"""Itemising a roll's "mods". Events carry only the total, so the parts are read off the street.

Whatever is not accounted for is shown as "other", so the parts always come to the true total.
"""

from collections import Counter
from collections.abc import Callable, Iterator

import attrs

from sixgun.engine import Portrait, View, events
from sixgun.engine.events import Attack, Event, Roll
from sixgun.engine.narration import Passage
from sixgun.engine.narration.passage import sum_of
from sixgun.engine.rules.blow import applies, guard, line_up, volley
from sixgun.engine.rules.effects import blast_at

Part = tuple[str, int]
Contest = Attack | events.Intimidated | events.Maneuvered


class Modifiers:
    def __init__(self) -> None:
        self._before_invoking: View | None = None
        self._bonuses: Counter[str] = Counter()  # Invoked on this roll, by whom.
        self._last_perk: Part = ("", 0)
        self._stakes: Counter[str] = Counter()
        self._suppressed: set[str] = set()  # These three are of this round.
        self._swung: set[str] = set()
        self._fired: Counter[str] = Counter()

    def itemised(
        self, event: Event, passage: Passage, street: Callable[[], View | None]
    ) -> Passage:
        """The telling of an event that `follow` has yet to hear of."""
        if "mods" not in passage.dice:
            return passage
        if isinstance(event, events.ShowdownStep) and (view := street()):
            rolls = sorted(event.rolls, key=lambda roll: roll.actor != event.winner)
            steps = [_spelt(sum_of(it), it, list(self._showdown(view, event, it))) for it in rolls]
            return attrs.evolve(passage, itemised=" vs ".join(steps))
        if not isinstance(event, Contest):
            return passage
        if not (view := self._before_invoking or street()) or event.target not in view:
            return passage
        target = view[event.target]
        attack = list(self._attack(view, event)) if event.actor in view else []
        attack += [("attacking", view.rules.attack_edge * view.uses_stress)] * isinstance(
            event, Attack
        )
        if isinstance(event, Attack) and not event.actor:
            attack.append(("blast", blast_at(view, target, event.weapon).modifiers))
        shelter = list(_shelter(view, event, target))
        if not event.defence:
            against = [(name, -amount) for name, amount in shelter]
            return attrs.evolve(
                passage, itemised=_spelt(passage.dice, event.roll, attack + against)
            )
        first, _, second = passage.dice.partition(" vs ")
        shelter += self._luck(view, target)
        sums = _spelt(first, event.roll, attack), _spelt(second, event.defence, shelter)
        return attrs.evolve(passage, itemised=" vs ".join(sums))

    def follow(self, event: Event, street: Callable[[], View | None]) -> None:
        match event:
            case events.Contested():
                self._before_invoking, self._bonuses = street(), Counter()
            case events.Invoked(effect="bonus"):
                self._bonuses[event.actor] += 1
            case events.PerkUsed():
                self._last_perk = event.perk, event.amount
            case events.Staked():
                self._stakes[event.actor] = len(event.tags) + event.fate
            case events.Suppressed():
                self._suppressed.add(event.actor)
            case events.Swung():
                self._swung.add(event.actor)
            case events.RoundStarted():
                self._suppressed, self._swung, self._fired = set(), set(), Counter()
            case Attack(manner="attack"):
                self._fired[event.actor] += 1
        if isinstance(event, Contest | events.OrderSet):
            self._before_invoking, self._bonuses = None, Counter()

    def _luck(self, view: View, who: Portrait) -> Iterator[Part]:
        yield "spin", who.spin * view.rules.spin_bonus
        yield "aspects", self._bonuses[who.name] * view.rules.invoke_bonus

    def _showdown(self, view: View, event: events.ShowdownStep, roll: Roll) -> Iterator[Part]:
        rules, who = view.rules, view[roll.actor]
        yield from ((perk.name, perk.bonus) for perk in who.perks if perk.roll == event.step)
        yield "spin", who.spin * rules.spin_bonus
        yield "stake", self._stakes[who.name] * rules.invoke_bonus
        if event.step == "staredown" and roll.skill == "resolve":
            yield "standing firm", rules.staredown_resolve_bonus

    def _attack(self, view: View, event: Contest) -> Iterator[Part]:
        rules, who = view.rules, view[event.actor]
        yield from self._luck(view, who)
        if not isinstance(event, Attack):
            return
        yield from _perks(view, event, who, "attack")
        if event.manner == "free_shot":
            yield self._last_perk
        weapon, distance = view.weapons[event.weapon], _distance(view, event)
        if distance is not None and weapon.reaches(distance):
            yield "range", weapon.range[distance]
        if event.manner == "first_shot":
            yield "first shot", rules.first_shot_bonus
        if event.manner == "cover":
            yield "covering", rules.covering_fire_penalty
        if event.manner == "attack":
            yield from self._turn(view, event)

    def _turn(self, view: View, event: Attack) -> Iterator[Part]:
        rules, name = view.rules, event.actor
        declared = [each for each in view.declared if each.actor == name]
        yield "steady", sum(it.action.kind == "steady" for it in declared) * rules.steady_bonus
        yield "ambush", any(each.ambush for each in declared) * rules.ambush_bonus
        yield "ducking", (name in self._suppressed) * rules.suppressed_penalty
        yield "swing", (name in self._swung) * rules.swing_penalty
        if declared and self._fired[name] < declared[-1].action.shots:  # Not the extra shot.
            yield "volley", volley(rules, declared[-1].action.shots)


def _distance(view: View, event: Attack) -> int | None:
    """None in a duel or a showdown, where they are face to face, and for a blast."""
    if event.actor not in view or not view.round:
        return None
    origin, zone = view[event.actor].zone, view[event.target].zone
    return view.field.distances[origin][zone] if origin and zone else None


def _perks(view: View, event: Attack, owner: Portrait, roll: str) -> Iterator[Part]:
    weapon, distance, blow = view.weapons[event.weapon], _distance(view, event), None
    if owner.perks and event.actor in view and weapon.reaches(distance or 0):
        attacker, target = view[event.actor], view[event.target]
        blow = line_up(view, attacker, target, weapon, distance, event.manner, 0, event.interrupts)
    return ((it.name, it.bonus) for it in owner.perks if it.roll == roll and applies(it, blow))


def _shelter(view: View, event: Contest, target: Portrait) -> Iterator[Part]:
    yield "full defence", guard(view.rules, target)
    if not isinstance(event, Attack):
        return
    yield from _perks(view, event, target, "defence")
    is_sheltered = not (event.interrupts or view.weapons[event.weapon].thrown)
    if is_sheltered and target.zone and _distance(view, event):
        yield "cover", view.field.zones[target.zone].cover


def _spelt(dice: str, roll: Roll, parts: list[Part]) -> str:
    parts = [*parts, ("other", roll.modifier - sum(amount for _, amount in parts))]
    items = [f"{name} {amount:+}" for name, amount in parts if amount]
    if len(items) == 1 and parts[-1][1]:
        return dice
    return dice.replace(f"mods {roll.modifier:+}", ", ".join(items), 1)
