"""Risks in words, with no more precision than their playouts give."""

from collections.abc import Mapping, Sequence
from enum import Enum

import attrs

from sixgun.engine.words import counted

from .forecast import Risk

_FINE_RUNS = 50  # With fewer, chances are given in tens.
_MOST_ALLIES = 2


class Danger(Enum):
    """What a risk gives the chance of, in full and in brief."""

    HURT = "you're hurt", "hurt"
    FALL = "you fall", "fall"
    LOSE = "the fight is lost", "lose"

    def told(self, chance: str) -> tuple[str, str]:
        words, brief = self.value
        return f"{chance} {words}", f"{chance} {brief}"


@attrs.frozen
class RiskWords:
    words: str = ""  # "3 shots coming, 40% you fall"
    brief: str = ""  # "40% fall"
    in_full: str = ""  # This has the chance of being hurt as well.
    rank: tuple[float, float] = (0, 0)  # A greater one is worse.
    danger: Danger = Danger.HURT  # The one that `words` is about.
    percents: Mapping[Danger, int] = attrs.field(factory=dict, eq=False)  # As they are rounded.

    @property
    def is_grave(self) -> bool:
        return self.rank[0] >= 0.15


NO_RISK = RiskWords()


def are_mostly_deadly(risks: Sequence[Risk]) -> bool:
    """If so, falling is the measure of all the risks in a menu, so that they compare."""
    deadly = sum(_percent(each.chance_to_fall, each.runs) > 0 for each in risks)
    return 2 * deadly >= len(risks)


def words_for(risk: Risk | None, by_falling: bool = False) -> RiskWords:
    if risk is None:
        return NO_RISK
    if risk.is_safe:
        return RiskWords("no shots seen coming", "no shots", "no shots seen coming")
    runs = risk.runs
    chances = {
        Danger.HURT: risk.chance_of_harm,
        Danger.FALL: risk.chance_to_fall,
        Danger.LOSE: risk.chance_to_lose,
    }
    percents = {danger: _percent(chance, runs) for danger, chance in chances.items()}
    grave = [danger for danger in (Danger.FALL, Danger.LOSE) if chances[danger]]
    grave.sort(key=lambda danger: -chances[danger])
    # A slight chance of falling says less than a good one of being hurt.
    danger = Danger.FALL if by_falling else Danger.HURT
    if grave and percents[grave[0]]:
        danger = grave[0]
    coming = _coming(risk)
    words, brief = danger.told(_in_words(percents[danger], runs))
    if danger is Danger.HURT and percents[danger] == 100 and risk.attacks:
        brief = coming.removesuffix(" coming")  # When a wound is all but sure, this tells more.
    each = [it.told(_in_words(percents[it], runs))[0] for it in (Danger.HURT, *grave)]
    rank = (risk.chance_to_fall + risk.chance_to_lose, risk.chance_of_harm)
    in_full = ", ".join([coming, *each])
    return RiskWords(f"{coming}, {words}", brief, in_full, rank, danger, percents)


def words_for_any(risks: Sequence[Risk | None], by_falling: bool = False) -> RiskWords:
    """The risk of a group of choices is the range of their chances, where those differ."""
    each = [words_for(risk, by_falling) for risk in risks]
    worst = max(each, key=lambda it: it.rank)
    ranges = {}
    for danger in Danger:
        percents = [it.percents.get(danger, 0) for it in each]
        if min(percents) < max(percents):
            ranges[danger] = f"{min(percents)}-{max(percents)}%"
    if not ranges:
        return worst
    in_full = ", ".join(danger.told(chances)[0] for danger, chances in ranges.items())
    if worst.danger not in ranges:
        return attrs.evolve(worst, in_full=f"{worst.words}, {in_full}")
    words, brief = worst.danger.told(ranges[worst.danger])
    return RiskWords(words, brief, in_full, worst.rank, worst.danger)


def words_for_allies(risks: Sequence[Risk]) -> str:
    """Those likeliest to fall, over a group of choices: "40% Wren falls, 0-20% Amos falls"."""
    names = dict.fromkeys(ally.name for risk in risks for ally in risk.allies)
    percents = {name: sorted(_percent_to_fall(name, risk) for risk in risks) for name in names}
    at_risk = [name for name in names if percents[name][-1]]
    at_risk.sort(key=lambda name: -percents[name][-1])
    clauses = []
    for name in at_risk[:_MOST_ALLIES]:
        low, high = percents[name][0], percents[name][-1]
        chance = _in_words(high, risks[0].runs) if low == high else f"{low}-{high}%"
        clauses.append(f"{chance} {name} falls")
    return ", ".join(clauses)


def _percent_to_fall(name: str, risk: Risk) -> int:
    chance = sum(ally.chance_to_fall for ally in risk.allies if ally.name == name)
    return _percent(chance, risk.runs)


def _coming(risk: Risk) -> str:
    if not risk.attacks:
        return "no shots coming"
    number, noun = round(risk.attacks), risk.attack_noun
    return f"{counted(number, noun)} coming" if number else f"maybe 1 {noun}"


def _step(runs: int) -> int:
    return 5 if runs >= _FINE_RUNS else 10


def _percent(chance: float, runs: int) -> int:
    return _step(runs) * round(100 * chance / _step(runs))


def chance_in_words(chance: float, runs: int) -> str:
    """Such as "40%" or "<5%", for a chance that was counted in so many playouts."""
    return _in_words(_percent(chance, runs), runs)


def _in_words(percent: int, runs: int) -> str:
    if percent == 0:
        return f"<{_step(runs)}%"
    return f">{100 - _step(runs)}%" if percent == 100 else f"{percent}%"


def about(chance: float) -> str:
    percent = 5 * round(20 * chance)
    if percent == 0:
        return "under 5%"
    return "over 95%" if percent == 100 else f"about {percent}%"
