"""How often a player is stopped, and with how long a menu: `python bench/prompts.py FIGHTS`.

The tactician plays the player's seat of each bundled story. A prompt is a question that the table
would put to him. A turn with its extras is one prompt if he gives it whole, as in a browser.
The tactician also picks what a menu leads with, so the lead is judged by what `expert` would do.
"""

import sys
from collections import Counter
from statistics import fmean

import attrs

from sixgun.agents.expert import expert
from sixgun.agents.presentation.answers_ahead import AnswersAhead
from sixgun.agents.presentation.menus import Menu, menu_of
from sixgun.agents.presentation.small_questions import why_small
from sixgun.agents.tactician import tactician
from sixgun.arena import open_scenario, run_fight
from sixgun.engine import Option, Request
from sixgun.engine.loading.files import bundled
from sixgun.engine.rules.actions import EXTRAS


@attrs.frozen
class Lead:
    lines: int
    of_lines: int
    has_the_experts_choice: bool


@attrs.define
class Player:
    prompts: Counter[str]
    leads: list[Lead]
    ahead: AnswersAhead = attrs.Factory(AnswersAhead)

    def decide(self, request: Request) -> Option:
        said = self.ahead.give(request)
        if said or why_small(request):
            return said or request.default
        choice, menu = tactician(request), menu_of(request)
        is_an_extra = request.kind == "turn" and choice.kind in EXTRAS
        self.prompts["extra" if is_an_extra else request.kind] += 1
        if request.kind == "turn":
            self.leads.append(lead_of(menu, expert(request)))
        for group in menu.groups:
            if group.then and group.choices[0].option == choice:
                return self.ahead.begin(request, [choice, *group.then])
        return choice


def lead_of(menu: Menu, wanted: Option) -> Lead:
    leading = [group for group in menu.groups if group.leads]
    options = [choice.option for group in leading for choice in group.choices]
    return Lead(len(leading), len(menu.groups), wanted in options)


def main(fights: int) -> None:
    prompts, leads = Counter[str](), list[Lead]()
    for name in [it for it in bundled() if not it.startswith(("arena-", "contest-"))]:
        seat = open_scenario(name).players[0].name
        for seed in range(fights):
            run_fight(name, seed=seed, agents={seat: Player(prompts, leads).decide})
    turns = prompts["turn"]
    print(*(f"{kind} {count / turns:.2f}" for kind, count in prompts.most_common()), sep=", ")
    whole = prompts.total() - prompts["extra"]
    print(f"In {turns} turns: {whole / turns:.2f} prompts a turn, given whole")
    print(f"With each extra as a prompt of its own: {prompts.total() / turns:.2f}")
    lines, of_lines = fmean(it.lines for it in leads), fmean(it.of_lines for it in leads)
    found = fmean(it.has_the_experts_choice for it in leads)
    print(f"A menu leads with {lines:.1f} lines of {of_lines:.1f}, and {found:.0%} have expert's")


if __name__ == "__main__":
    main(int(sys.argv[1]))
