"""Playing by a tactics file: the first rule that is true and legal wins."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.agent import Agent
from sixgun.engine.phrases import describe
from sixgun.engine.player import Place, Player
from sixgun.engine.records import replace
from sixgun.engine.rules.actions import EXTRAS
from sixgun.engine.words import as_chance, spaced

from ..lots import Lots
from ..view_queries import offered
from .actions import HAND_OVER
from .context import Context, Memory, Play
from .footsteps import Footsteps, without_ways_to
from .model import Rule, Tactics

_VERDICTS_IN_A_NOTE = 8  # A note's length is limited.


class TacticsAgent(Agent):
    """An agent that plays by a tactics file. `fired` counts each rule's uses."""

    tactics: str

    def __init__(self, name: str, text: str, chain: Sequence[Tactics], built_in: Agent) -> None:
        super().__init__(name)
        self.tactics = text
        self.chain = chain  # Its own file, and then each fallback file.
        self.built_in = built_in
        self.recalls = any(rule.recalls for tactics in chain for rule in tactics.every_rule)
        self.keep_scramble = max(tactics.keep_scramble for tactics in chain)
        self.kinds = {kind for tactics in chain for kind in tactics.rules}
        # The turns on which each of its own rules has fired, over all its seats and fights.
        self.fired = {rule.name: 0 for rule in chain[0].every_rule if rule.is_counted}

    def sit(self, place: Place) -> Player:
        fallback = self.built_in.sit(place)
        seat = _Seat(self, fallback)
        return Player(seat.decide, waits=False, trusted=True, leave=fallback.leave)

    def without(self, rule_name: str) -> "TacticsAgent":
        """The agent whose own file lacks this rule."""
        own, *fallbacks = self.chain
        rules = {
            kind: tuple(rule for rule in rules if rule.name != rule_name)
            for kind, rules in own.rules.items()
        }
        chain = [attrs.evolve(own, rules=rules), *fallbacks]
        return TacticsAgent(self.name, self.tactics, chain, self.built_in)

    def close(self) -> None:
        self.built_in.close()


class _Resolve(NamedTuple):
    """Who has begun this round's turn: a rule with its play or, if neither, the built-in."""

    round: int
    rule: Rule | None = None
    play: Play | None = None
    keep_scramble: int = 0


class _Seat:
    def __init__(self, agent: TacticsAgent, fallback: Player) -> None:
        self._agent = agent
        self._fallback: Any = fallback.decide
        self._memory = Memory()
        self._resolve = _Resolve(-1)
        self._footsteps = Footsteps(agent.chain, self._memory)
        self._counted: dict[str, int] = {}  # The round in which each turn rule last fired.

    def decide(self, request: Request) -> Option:
        agent = self._agent
        if agent.recalls:
            self._memory.observe(request)
        if request.kind == "turn":
            request = self._footsteps.onward(request)
        if request.kind not in agent.kinds:
            if request.wants_notes:
                request.note(
                    f"no rule for {spaced(request.kind)}, so {agent.built_in.name} answers"
                )
            return self._hand_over(request)
        context = Context(request, self._memory)
        is_committed = request.default.kind == "attack"  # He has bought something for an attack.
        if is_committed and (choice := self._see_it_through(context)):
            return choice
        return self._go_by_the_rules(context)

    def _go_by_the_rules(self, context: Context) -> Option:
        request, resolve = context.request, _Resolve(context.view.round)
        verdicts: list[str] = []
        for tactics in self._agent.chain:
            context.keep_scramble = max(context.keep_scramble, tactics.keep_scramble)
            rule, play = self._first_that_applies(context, tactics, verdicts)
            if play and play.option is not HAND_OVER:
                resolve = _Resolve(context.view.round, rule, play, context.keep_scramble)
                break
            if context.explains:
                verdicts.append(f"so {tactics.fallback} answers")
        for start in range(0, len(verdicts), _VERDICTS_IN_A_NOTE):
            request.note("; ".join(verdicts[start : start + _VERDICTS_IN_A_NOTE]))
        if request.kind == "turn":
            self._resolve = resolve
        if resolve.rule and resolve.play:
            return _buy_for(context, resolve.rule, resolve.play.option)
        return self._hand_over(request)

    def _first_that_applies(
        self, context: Context, tactics: Tactics, verdicts: list[str]
    ) -> tuple[Rule, Play] | tuple[None, None]:
        for rule in tactics.rules.get(context.request.kind, ()):
            outcome = rule.apply(context)
            if not isinstance(outcome, str):
                choice = _buy_for(context, rule, outcome.option)
                outcome = self._footsteps.objection_to(context.request, choice, rule) or outcome
            if context.explains:
                verdicts.append(_verdict(context, rule, outcome))
            if not isinstance(outcome, str):
                if rule.is_counted and tactics is self._agent.chain[0]:
                    self._count(context, rule)
                return rule, outcome
        return None, None

    def _count(self, context: Context, rule: Rule) -> None:
        if context.request.kind != "turn" or self._counted.get(rule.name) != context.view.round:
            self._counted[rule.name] = context.view.round
            self._agent.fired[rule.name] += 1

    def _see_it_through(self, context: Context) -> Option | None:
        """Whoever paid for an attack makes it, though paying may have made its rule false."""
        resolve, request = self._resolve, context.request
        if resolve.round != context.view.round:
            return None
        if resolve.rule is None or resolve.play is None:
            return self._hand_over(request)
        if resolve.play.option not in request.options:
            return None
        context.keep_scramble = resolve.keep_scramble
        if context.explains:
            request.note(_verdict(context, resolve.rule, resolve.play))
        return _buy_for(context, resolve.rule, resolve.play.option)

    def _hand_over(self, request: Request) -> Option:
        """The built-in's answer, or his next if a rule would undo that one."""
        choice = self._within_means(request, self._fallback(request))
        if objection := self._footsteps.objection_to(request, choice):
            request.note(f"but no {describe(choice)}: {objection}")
            return self._hand_over(without_ways_to(request, [choice.zone]))
        return choice

    def _within_means(self, request: Request, choice: Option) -> Option:
        """The choice, unless it is an extra that would eat into the Scramble to be kept."""
        if choice.kind not in EXTRAS or not self._agent.keep_scramble:
            return choice
        context = Context(request, self._memory)
        context.keep_scramble = self._agent.keep_scramble
        if context.affords(choice.kind):
            return choice
        request.note(f"but no {spaced(choice.kind)}, to keep {context.keep_scramble} Scramble")
        if unpaid := EXTRAS[choice.kind].same_as:
            return replace(choice, kind=unpaid)
        attacks = offered(request, "attack")
        return Lots(request).best(attacks, context.harm) if attacks else request.default


def _buy_for(context: Context, rule: Rule, option: Option) -> Option:
    """The next extra on the rule's list that he can have, or else the option itself."""
    turn = context.view.turn
    if not rule.buys or turn is None:
        return option
    steadied = turn.steady
    for kind in rule.buys:
        if kind == "steady" and steadied:
            steadied -= 1
            continue
        if kind == "extra_shot" and context.ammo.get(option.weapon, 0) <= option.shots:
            continue
        extra = replace(option, kind=kind) if EXTRAS[kind].same_as else Option(kind)
        if extra in context.request.options and context.affords(kind):
            return extra
    return option


def _verdict(context: Context, rule: Rule, outcome: Play | str) -> str:
    if isinstance(outcome, str):
        return f"{rule.name}: no, {outcome}"
    option = outcome.option
    if context.rolls(option) and not option.prop:
        return f"{rule.name}: yes, {as_chance(context.odds(option).chance)}"
    is_obvious = option.kind == rule.action.word and not (option.zone or option.prop)
    return f"{rule.name}: yes" if is_obvious else f"{rule.name}: yes, {describe(option)}"


def tells_of_firing(notes: Sequence[str], rule_name: str) -> bool:
    return any(f"; {rule_name}: yes" in f"; {note}" for note in notes)
