"""How often a player is stopped: `python bench/prompts.py FIGHTS`.

The tactician plays the player's seat of each bundled story. A prompt is a question that the table
would put to him. A turn with its extras is one prompt if he gives it whole, as in a browser.
"""

import sys
from collections import Counter

from sixgun.agents.presentation.answers_ahead import AnswersAhead
from sixgun.agents.presentation.menus import menu_of
from sixgun.agents.presentation.small_questions import why_small
from sixgun.agents.tactician import tactician
from sixgun.arena import open_scenario, run_fight
from sixgun.engine import Option, Request
from sixgun.engine.loading.files import bundled
from sixgun.engine.rules.actions import EXTRAS


class Player:
    def __init__(self, prompts: Counter[str]) -> None:
        self.prompts, self.ahead = prompts, AnswersAhead()

    def decide(self, request: Request) -> Option:
        said = self.ahead.answer(request)
        self.ahead.played(said)
        if said or why_small(request):
            return said or request.default
        choice = tactician(request)
        self.prompts[
            "extra" if request.kind == "turn" and choice.kind in EXTRAS else request.kind
        ] += 1
        for group in menu_of(request).groups:
            if group.then and group.choices[0].option == choice:
                return self.ahead.begin(request, [choice, *group.then])
        return choice


def main(fights: int) -> None:
    prompts = Counter[str]()
    for name in [it for it in bundled() if not it.startswith(("arena-", "contest-"))]:
        seat = open_scenario(name).players[0].name
        for seed in range(fights):
            run_fight(name, seed=seed, agents={seat: Player(prompts).decide})
    turns = prompts["turn"]
    print(*(f"{kind} {count / turns:.2f}" for kind, count in prompts.most_common()), sep=", ")
    whole = prompts.total() - prompts["extra"]
    print(f"In {turns} turns: {whole / turns:.2f} prompts a turn, given whole")
    print(f"With each extra as a prompt of its own: {prompts.total() / turns:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
