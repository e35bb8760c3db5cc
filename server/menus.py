"""A menu as a page lists it, with each chance already in words."""

from collections.abc import Sequence
from typing import Literal

import attrs

from sixgun.agents.presentation.board import Deed, deed_of
from sixgun.agents.presentation.choices import Choice
from sixgun.agents.presentation.forecast import Risk
from sixgun.agents.presentation.intents import LikelyDeed, in_a_sentence
from sixgun.agents.presentation.menus import Group, Menu
from sixgun.agents.presentation.risk_words import chance_in_words, words_for
from sixgun.engine import Option, View
from sixgun.engine.rules.actions import EXTRAS
from sixgun.engine.words import as_chance

_GRAVE = 0.15  # A chance of falling.
_SLIGHT = 0.05


@attrs.frozen
class ShownRisk:
    """What a choice risks for one of the player's side. One who is left out was never at risk."""

    name: str
    hurt: str
    falls: str  # It is empty if he never did.
    level: Literal["slight", "hurt", "grave"]


@attrs.frozen
class ShownForecast:
    risks: Sequence[ShownRisk]
    words: str  # The player's own risk.
    loses: str  # The chance that the fight is lost meanwhile, if it ever was.


@attrs.frozen(kw_only=True)
class ShownChoice:
    answers: Sequence[Option]  # More than one if it settles several questions about one roll.
    label: str
    gist: str
    detail: str
    chance: str  # That one bullet or blow hits, or that a trick works.
    scramble_cost: int
    is_extra: bool  # It is bought before the turn's action.
    deed: Deed
    forecast: ShownForecast | None


@attrs.frozen
class ShownGroup:
    label: str
    gist: str
    choices: Sequence[ShownChoice]
    leads: bool


@attrs.frozen
class ShownMenu:
    question: str
    groups: Sequence[ShownGroup]
    likely: Sequence[LikelyDeed]
    likely_words: str


def shown_menu(menu: Menu, view: View) -> ShownMenu:
    groups = [_group(group, view) for group in menu.groups]
    return ShownMenu(menu.question, groups, menu.likely, in_a_sentence(view, menu.likely))


def _group(group: Group, view: View) -> ShownGroup:
    choices = [_choice(choice, view) for choice in group.choices]
    if len(choices) == 1:
        answers = [*choices[0].answers, *group.then]
        choices[0] = attrs.evolve(
            choices[0], answers=answers, label=group.label, gist=group.gist, detail=group.detail
        )
    return ShownGroup(group.label.removesuffix("..."), group.gist, choices, group.leads)


def _choice(choice: Choice, view: View) -> ShownChoice:
    option, chance = choice.option, choice.chance_to_hit
    return ShownChoice(
        answers=[option],
        label=choice.label,
        gist=choice.gist,
        detail=choice.detail,
        chance=as_chance(chance) if chance else "",
        scramble_cost=choice.scramble_cost,
        is_extra=view.turn is not None and option.kind in EXTRAS,
        deed=deed_of(view, option),
        forecast=_forecast(choice.risk, view.me.name) if choice.risk else None,
    )


def _forecast(risk: Risk, me: str) -> ShownForecast:
    is_at_risk = risk.chance_of_harm or risk.attacks
    chances = [(me, risk.chance_of_harm, risk.chance_to_fall)] if is_at_risk else []
    chances += [(ally.name, ally.chance_of_harm, ally.chance_to_fall) for ally in risk.allies]
    risks = [_risk(name, harm, fall, risk.runs) for name, harm, fall in chances]
    loses = chance_in_words(risk.chance_to_lose, risk.runs) if risk.chance_to_lose else ""
    return ShownForecast(risks, words_for(risk).in_full, loses)


def _risk(name: str, harm: float, fall: float, runs: int) -> ShownRisk:
    level: Literal["slight", "hurt", "grave"] = "hurt" if harm >= _SLIGHT else "slight"
    falls = chance_in_words(fall, runs) if fall else ""
    return ShownRisk(name, chance_in_words(harm, runs), falls, "grave" if fall >= _GRAVE else level)
