"""A view as a row of numbers: the request, a block for each combatant, and the scene."""

from array import array
from collections.abc import Iterable
from typing import final, get_args

from sixgun.engine import Portrait, Scenario, View
from sixgun.engine.model.sheet import SEVERITIES, SKILLS
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.rules.actions import ACTIONS, EXTRAS

from .scene import SceneObserver
from .slots import Slots

_KINDS = get_args(RequestKind)
_ROLES = ("attack", "defence", "initiative")
_OF_THE_REQUEST = (
    *("round", "margin", "stress", "dice", "edge", "shots", "excess", "beat", "composure_hit"),
    *("steady", "extra_shot", "ambush", "cards_left", "mean_card"),
)
_OF_A_COMBATANT = (
    *("present", "standing", "vigour", "located", "distance", "defending", "spin", "hiding"),
    *("scramble", "fate_points", "jokers", "armour", "blood", "brain", "belly", "endurance"),
    *("bleeding", "health_marked", "health_boxes", "composure_marked", "composure_boxes"),
    *("marks", "my_tags", "pointing", "pointing_at_me", "escaping", "arrives"),
)
_OF_THE_ROUND = ("order", "opponent", "targets_me", "bought_extras")


@final
class Observer:
    """Makes one seat's observations. `labels` names each number in them."""

    def __init__(self, scenario: Scenario, slots: Slots) -> None:
        zones = [zone.name for zone in scenario.zones]
        self._weapons = scenario.weapons
        head = [*_OF_THE_REQUEST, *_named("kind", _KINDS), *_named("role", _ROLES)]
        head += _named("standpoint", zones)
        block = [*_OF_A_COMBATANT, *_named("skill", SKILLS), *_named("weapon", scenario.weapons)]
        block += [*_named("ammo", scenario.weapons), *_OF_THE_ROUND]
        block += [*_named("consequence", SEVERITIES), *_named("zone", zones)]
        block += _named("declared", [kind for kind, it in ACTIONS.items() if it.observed])
        blocks = [f"{slot}.{label}" for slot in slots.labels for label in block]
        self._scene, self._scene_start = SceneObserver(scenario, slots), len(head) + len(blocks)
        self.labels = (*head, *blocks, *self._scene.labels)

        self._in_head = {label: index for index, label in enumerate(head)}
        self._in_block = {label: index for index, label in enumerate(block)}
        self._starts = {
            name: len(head) + slot * len(block) for slot, name in enumerate(slots.everybody)
        }
        # Most combatants are just as they were at the last request.
        self._encoded: dict[str, Portrait] = {}
        self._portraits = self.blank()

    def blank(self) -> "array[float]":
        return array("f", [0.0]) * len(self.labels)

    def observe(self, kind: RequestKind, view: View) -> "array[float]":
        for who in view.everybody:
            if self._encoded.get(who.name) != who:
                self._encode(who, view.me)
        row = self._portraits[:]
        _write(row, 0, _of_the_request(view))
        for label in (
            f"kind:{kind}",
            f"role:{view.situation.role}",
            f"standpoint:{view.standpoint}",
        ):
            if label in self._in_head:
                row[self._in_head[label]] = 1
        self._add_the_round(row, view)
        for place, value in self._scene.observe(view):
            row[self._scene_start + place] = value
        return row

    def _encode(self, who: Portrait, me: Portrait) -> None:
        """Write the parts of his block that may have changed."""
        old, start = self._encoded.get(who.name), self._starts[who.name]
        row, at = self._portraits, self._in_block
        _write(row, start, _of_a_combatant(who, me))
        if old is None:
            for skill in SKILLS:
                row[start + at[f"skill:{skill}"]] = who.skills[skill] / 4
            for weapon in who.weapons:
                row[start + at[f"weapon:{weapon}"]] = 1
        if old is None or old.ammo != who.ammo:
            for weapon, rounds in who.ammo.items():
                row[start + at[f"ammo:{weapon}"]] = rounds / self._weapons[weapon].ammo
        if old is None or (old.zone, old.consequences) != (who.zone, who.consequences):
            for label in _flags_of(old) if old else []:
                row[start + at[label]] = 0
            for label in _flags_of(who):
                row[start + at[label]] = 1
        self._encoded[who.name] = who

    def _add_the_round(self, row: "array[float]", view: View) -> None:
        starts, at = self._starts, self._in_block
        for place, moment in enumerate(view.order):
            for name in moment:
                row[starts[name] + at["order"]] = 1 - place / len(view.order)
        if view.situation.opponent:
            row[starts[view.situation.opponent] + at["opponent"]] = 1
        for declared in view.declared:
            start, action = starts[declared.actor], declared.action
            if action.kind in EXTRAS:
                row[start + at["bought_extras"]] = 1
            elif ACTIONS[action.kind].observed:
                row[start + at[f"declared:{action.kind}"]] = 1
            if action.target == view.me.name:
                row[start + at["targets_me"]] = 1


def _write(row: "array[float]", start: int, values: list[float]) -> None:
    row[start : start + len(values)] = array("f", values)


def _of_the_request(view: View) -> list[float]:
    situation, turn, cards = view.situation, view.turn, view.unplayed_cards
    return [
        view.round / view.rules.max_rounds,
        (view.margin or 0) / 4,
        (view.stress or 0) / 4,
        (situation.dice or 0) / 4,
        situation.edge / 4,
        situation.shots / 2,
        (situation.excess or 0) / 4,
        (situation.beat or 0) / view.rules.max_beats,
        situation.track == "composure",
        turn.steady / 2 if turn else 0,
        turn.extra_shot if turn else 0,
        turn.ambush if turn else 0,
        len(cards) / 54,
        sum(cards) / (len(cards) or 1) / 14,
    ]


def _of_a_combatant(who: Portrait, me: Portrait) -> list[float]:
    return [
        1,
        who.standing,
        who.vigour,
        who.zone is not None,
        (who.distance or 0) / 4,
        who.defending,
        who.spin,
        bool(who.secrets and who.secrets.hiding),
        who.scramble / 6,
        who.fate_points / 4,
        who.stats.jokers / 2,
        who.stats.armour / 2,
        who.blood / 8,
        who.brain / 8,
        who.belly / 8,
        who.endurance / 8,
        who.bleeding,
        len(who.health) / 5,
        who.health_boxes / 5,
        len(who.composure) / 5,
        who.composure_boxes / 5,
        len(who.marks) / 4,
        [mark.tag for mark in who.marks].count(me.side) / 2,
        who.pointing is not None,
        who.pointing is not None and who.pointing.target == me.name,
        who.goal == "escape",
        0 if who.is_waiting else (who.arrives - 1) / 10,
    ]


def _flags_of(who: Portrait) -> list[str]:
    return _named("consequence", who.consequences) + _named("zone", [who.zone] if who.zone else [])


def _named(what: str, names: Iterable[str]) -> list[str]:
    return [f"{what}:{name}" for name in names]
