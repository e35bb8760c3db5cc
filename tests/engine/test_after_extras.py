from random import Random

import pytest

from sixgun.engine import Game
from sixgun.engine.after_extras import after_extras
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.rules.actions import EXTRAS
from support.brawls import RULESETS, any_legal, brawl, label


@pytest.mark.parametrize(
    "rules", [each for each in RULESETS if each["initiative"] == "scramble"], ids=label
)
def test_it_foresees_the_menu_and_the_odds_that_really_follow(rules):
    compared = 0
    for seed in range(25):
        game = Game.start(parse_scenario(brawl(Random(seed), rules)), seed)
        first, bought = None, []
        while game.pending:
            request = game.pending[0]
            is_undisturbed = (
                bought
                and (request.kind, request.actor) == ("turn", first.actor)
                and all(getattr(event, "actor", "") == first.actor for event in request.events)
                and not any(event.event == "perk_used" for event in request.events)
            )
            if is_undisturbed:
                foreseen = after_extras(first, bought)
                assert foreseen.options == request.options
                for option in request.options:
                    assert foreseen.view.odds(option) == request.view.odds(option)
                compared += 1
            else:
                first, bought = request, []
                assert first.view  # It is built when it is first read, so not too late.
            answers = [any_legal(each) for each in game.pending]
            is_an_extra = request.kind == "turn" and answers[0].kind in EXTRAS
            bought = [*bought, answers[0]] if is_an_extra else []
            game.answer(answers)
    assert compared > 20
