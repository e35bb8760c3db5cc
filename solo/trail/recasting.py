"""Giving a fight's seat to the rider, and taking out the absent with all that hangs on them."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

import attrs

from sixgun.engine import Scenario
from sixgun.engine.model.scenario import Opening
from sixgun.engine.model.set_piece import Effects, Objective, Prop, Trigger, When, all_effects
from sixgun.engine.model.sheet import WAITING, Sheet
from sixgun.engine.records import replace
from sixgun.engine.rules.objectives.kinds import KINDS

_Effects = TypeVar("_Effects", bound=Effects)


def recast(scenario: Scenario, seat: str, rider: str, absent: set[str]) -> Scenario:
    """One who waits offstage is absent too, if nothing is left that could bring him on."""
    names = {sheet.name: sheet.name for sheet in scenario.combatants if sheet.name not in absent}
    names[seat] = rider
    staged = _Recasting(scenario, seat, names).scenario()
    brought = {name for each in all_effects(staged.props, staged.triggers) for name in each.bring}
    waiting = {it.name for it in staged.combatants if it.arrives == WAITING and not it.player}
    if stranded := waiting - brought:
        return recast(scenario, seat, rider, absent | stranded)
    return staged


@attrs.frozen
class _Recasting:
    written: Scenario
    seat: str
    names: Mapping[str, str]  # Of those who are present: as written, and as they are called today.

    @property
    def _present(self) -> list[Sheet]:
        return [sheet for sheet in self.written.combatants if sheet.name in self.names]

    def scenario(self) -> Scenario:
        opening = self._opening()
        staged = attrs.evolve(
            self.written,
            opening=opening,
            combatants=tuple(self._sheet(sheet, opening) for sheet in self._present),
            objectives=tuple(filter(None, map(self._objective, self.written.objectives))),
            props=tuple(map(self._prop, self.written.props)),
            triggers=tuple(filter(None, map(self._trigger, self.written.triggers))),
        )
        # With a third side gone, one side's clock may run out before another's can.
        possible = [it for it in staged.objectives if not any(KINDS[it.kind].obstacles(it, staged))]
        return attrs.evolve(staged, objectives=tuple(possible))

    def _people(self, written: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.names[name] for name in written if name in self.names)

    def _opening(self) -> Opening | None:
        opening = self.written.opening
        sides_at_hand = {sheet.side for sheet in self._present if sheet.arrives == 1}
        if opening and len(sides_at_hand) > 1 and all(it in self.names for it in opening.between):
            return Opening(opening.kind, self._people(opening.between))
        return None

    def _sheet(self, sheet: Sheet, opening: Opening | None) -> Sheet:
        aim, is_rider = sheet.pointing, sheet.name == self.seat
        if opening and aim and aim.target in self.names:
            aim = replace(aim, target=self.names[aim.target])
        else:
            aim = None
        arrives = 1 if is_rider and self._rider_cannot_wait else sheet.arrives
        name = self.names[sheet.name]
        return attrs.evolve(sheet, name=name, player=is_rider, pointing=aim, arrives=arrives)

    @property
    def _rider_cannot_wait(self) -> bool:
        """He was to be brought on, and nobody is left to hold the field until then."""
        (side,) = {sheet.side for sheet in self._present if sheet.name == self.seat}
        return all(sheet.arrives == WAITING for sheet in self._present if sheet.side == side)

    def _objective(self, objective: Objective) -> Objective | None:
        who = self._people(objective.who)
        has_a_side = any(sheet.side == objective.side for sheet in self._present)
        return replace(objective, who=who) if has_a_side and (who or not objective.who) else None

    def _prop(self, prop: Prop) -> Prop:
        use, shot = (each and self._effects(each) for each in (prop.use, prop.shot))
        prop = replace(prop, use=use, shot=shot)
        if not use:
            prop = replace(prop, uses=1, uses_needed=1)
        if not prop.bearer:
            return prop
        if prop.bearer in self.names:
            return replace(prop, bearer=self.names[prop.bearer])
        (bearer,) = self.written.select(prop.bearer)
        return replace(prop, bearer="", zone=bearer.zone)

    def _trigger(self, trigger: Trigger) -> Trigger | None:
        when = trigger.when
        written = {key: getattr(when, key) for key in ("down", "who", "seen", "flees")}
        people = {key: self._people(names) for key, names in written.items()}
        if any(written.values()) and not any(people.values()):
            # It can never fire, and there may be no other way into the zones that it opens.
            return Trigger(when=When(round=1), open=trigger.open) if trigger.open else None
        return self._effects(replace(trigger, when=replace(when, **people)))

    def _effects(self, effects: _Effects) -> _Effects | None:
        """None if they only brought or routed the absent: what is said would be about them."""
        called = [it for it in effects.bring if it != self.seat or not self._rider_cannot_wait]
        bring, rout = self._people(called), self._people(effects.rout)
        changes_the_ground = effects.cover or effects.open or effects.close or effects.blast
        sides = {sheet.side for sheet in self._present}
        win, lose = (side if side in sides else "" for side in (effects.win, effects.lose))
        is_about_somebody = effects.bring or effects.rout or effects.win or effects.lose
        if (
            bring
            or rout
            or win
            or lose
            or changes_the_ground
            or (effects.say and not is_about_somebody)
        ):
            return replace(effects, bring=bring, rout=rout, win=win, lose=lose)
        return None
