"""Finding rules that can never fire. A rule that is flagged never does; some may go unflagged."""

from collections.abc import Iterator, Sequence
from math import inf

from sixgun.engine import Scenario
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, HOSTILE
from sixgun.engine.words import find, spaced, unknown

from .aims import OPPOSITES, Arm
from .conditions import Condition, FactTest, parse_condition
from .facts import FACTS_WITH_A_WEAPON
from .logic import Claim, is_possible, telling_values
from .model import Rule, Tactics


def dead_rules(tactics: Tactics) -> Iterator[tuple[Rule, str]]:
    """Each rule that can never fire, and why."""
    for kind, rules in tactics.rules.items():
        for index, rule in enumerate(rules):
            needs = _needs(tactics, kind, rule)
            reason = _at_odds(rule) or _untrue(rule, needs) or _shadowed(rule, needs, rules[:index])
            if reason:
                yield rule, reason


def _needs(tactics: Tactics, kind: RequestKind, rule: Rule) -> dict[str, Condition]:
    """The conditions that go without saying, by their text."""
    action, aim = rule.action, rule.aim
    texts = [*action.needs, *(aim.toward.needs if aim.toward else ())]
    texts += [text for requirement in aim.requirements for text in requirement.needs]
    if kind == "turn":
        texts.append("round >= 1")
    if kind == "turn" and action.word in EXTRAS:
        texts.append(f"scramble > {tactics.keep_scramble}")
    if action.word in HOSTILE and aim.arms:
        # A quick reload shows in `ammo` once it is bought, and an attack never buys one.
        if all(map(_takes_ammo, aim.arms)):
            texts.append("ammo >= 1")
        if all(arm.word == "gun" for arm in aim.arms):
            texts.append("all ammo >= 1")
    return {text: parse_condition(text, FACTS_WITH_A_WEAPON) for text in texts}


def _takes_ammo(arm: Arm) -> bool:
    """A scenario can change how much a built-in weapon holds, but not to nothing."""
    return arm.word == "gun" or (arm.name in WEAPONS and not WEAPONS[arm.name].is_melee)


def _at_odds(rule: Rule) -> str | None:
    aim = rule.aim
    words = [requirement.word for requirement in aim.requirements]
    for one, other in OPPOSITES:
        if one in words and other in words:
            return f"no target is both {one} and {other}"
    if aim.toward and aim.toward == aim.away:
        return f"no way leads both toward {aim.toward.word} and away from it"
    if aim.toward and aim.toward.word == "here":
        return "no way leads toward where he is already"
    if aim.arms and all(_never_with(rule.action.word, arm) for arm in aim.arms):
        return f"nobody can {spaced(rule.action.word)} with a {aim.arms[0].word} weapon"
    return None


def _never_with(word: str, arm: Arm) -> bool:
    if word == "point":
        return arm.word == "melee"
    if word not in ACTIONS or arm.word not in ("melee", "gun"):
        return False
    return not any(arm.fits(weapon) and ACTIONS[word].takes(weapon) for weapon in WEAPONS.values())


def _claim(rule: Rule, *more: Condition, denied: bool = False) -> Claim:
    return Claim((*rule.every_condition, *more), rule.action.word, denied)


def _untrue(rule: Rule, needs: dict[str, Condition]) -> str | None:
    if not is_possible([_claim(rule)]):
        for each in rule.comparisons:
            if not any(map(each.accepts, telling_values(each.fact, [each]))):
                return f"{each.text!r} is never true: {_range_of(each)}"
        return "its conditions contradict each other"
    for text, need in needs.items():
        if not is_possible([_claim(rule, need)]):
            return f"what it does needs {text!r}, which its conditions rule out"
    if not is_possible([_claim(rule, *needs.values())]):
        return f"what it does needs {' and '.join(map(repr, needs))}, and they can't all be true"
    return None


def _range_of(comparison: FactTest) -> str:
    fact = comparison.fact
    if fact.unit == "share":
        return f"{fact.name} runs from {fact.low * 100:g}% to {fact.high * 100:g}%"
    span = "" if fact.low == -inf else f" from {fact.low:g}"
    if fact.high < inf:
        span += f" to {fact.high:g}"
    elif span:
        span += " up"
    return f"{fact.name} is a {'whole number' if fact.unit == 'count' else 'number'}{span}"


def _shadowed(rule: Rule, needs: dict[str, Condition], earlier: Sequence[Rule]) -> str | None:
    def gets_past(rivals: list[Rule]) -> bool:
        denials = [_claim(rival, denied=True) for rival in rivals]
        return is_possible([_claim(rule, *needs.values()), *denials])

    rivals = [each for each in earlier if _can_act_whenever(each, rule)]
    if not rivals or gets_past(rivals):
        return None
    for rival in rivals:
        if not gets_past([rival]):
            return f"{rival.name!r} comes first, and applies whenever this would"
    names = ", ".join(repr(rival.name) for rival in rivals)
    return f"{names} come first, and one of them applies whenever this would"


def _can_act_whenever(rival: Rule, rule: Rule) -> bool:
    """Whether, conditions aside, the rival has a play whenever the rule has."""
    if rival.action.is_sure:
        return True
    if rival.action is not rule.action:
        return False
    wide, narrow = rival.aim, rule.aim
    if "toward" in rule.action.keys or rule.action.word == "point":
        # More targets may leave less to do.
        return wide == narrow and not (rival.play_conditions or rule.play_conditions)
    return (
        set(wide.requirements) <= set(narrow.requirements)
        and (not wide.arms or set() < set(narrow.arms) <= set(wide.arms))
        and (not wide.things or set() < set(narrow.things) <= set(wide.things))
        and wide.zone == narrow.zone
        and wide.trick in ("", narrow.trick)
        and wide.reckless >= narrow.reckless
        and (wide.shots == narrow.shots or not rival.play_conditions)
    )


def strange_names(tactics: Tactics, scenarios: Sequence[Scenario]) -> Iterator[tuple[Rule, str]]:
    """Each name in a rule that none of these scenarios has, with what may have been meant."""
    sheets = [sheet for scenario in scenarios for sheet in scenario.combatants]
    known = {
        "zone": [zone.name for scenario in scenarios for zone in scenario.zones],
        "prop": [prop.name for scenario in scenarios for prop in scenario.props],
        "name": [sheet.name for sheet in sheets],
        "target": [it for sheet in sheets for it in (sheet.name, sheet.side, sheet.group) if it],
        "weapon": [*WEAPONS, *[name for scenario in scenarios for name in scenario.weapons]],
    }
    for rule in tactics.every_rule:
        aim = rule.aim
        names = [("target", each.name) for each in aim.requirements]
        names += [(each.name_of, each.name) for each in aim.places]
        names += [("prop", each.name) for each in aim.things]
        names += [("weapon", each.name) for each in aim.arms]
        names += [(it.fact.name, str(it.value)) for it in rule.comparisons if it.fact.name in known]
        for what, name in names:
            if name and not find(name, known[what]):
                yield rule, unknown(what, spaced(name), known[what])
