"""Every prompt of every bundled fight, on a screen of 80x24 that is painted into a list."""

import io
import re
from collections import Counter
from random import Random

import pytest

from sixgun.agents.presentation.forecast import Forecast, Forecaster
from sixgun.agents.presentation.look_back import LookBack
from sixgun.arena import Match, open_scenario
from sixgun.engine.loading.files import bundled
from sixgun.solo.table import screen, session
from sixgun.solo.table.canvas import Key
from sixgun.solo.table.panels import menu_for
from support.corral import scenario_of

SIZE = (80, 24)


class Paper:
    """In place of the canvas. It checks each picture, and has Space to say to every pause."""

    size, is_resized = SIZE, False

    def __init__(self, out):
        self.rows, self.pictures = [], []

    def paint(self, rows, cue, clock, **line):
        self.rows = [row.plain.rstrip() for row in rows]
        picture = "\n".join([*self.rows, cue.plain])
        self.pictures.append(picture)
        assert len(rows) < SIZE[1], picture
        assert max(map(len, picture.splitlines())) <= SIZE[0], picture
        assert "…" not in picture, picture

    async def next_input(self, seconds):
        return Key.SPACE

    def taken(self):
        return io.StringIO()

    def rendered(self, row):
        return row.plain

    def invalidate(self):
        pass

    forget_keys = invalidate


class Sitter(screen.Screen):
    """He looks at every page of each menu and of one submenu a turn, and chooses at random."""

    rng = Random()
    has_dice = False

    async def read(self, prompt):
        if not self.has_dice:  # They take the most room.
            self.has_dice = True
            return "dice"
        if prompt.enter == "walk away":
            self._look_at(prompt, 0)
            return ""
        pages = menu_for(prompt, SIZE[0], self._menu_height(prompt)).pages
        seen = " ".join(" ".join(self._look_at(prompt, page) for page in range(len(pages))).split())
        assert " ".join(prompt.question.split()) in seen
        for number, entry in enumerate(prompt.entries, 1):
            gist = "winds you!" if "winds you" in entry.gist else entry.gist.partition(", ")[0]
            weapon = entry.options[0].weapon if entry.options else ""
            label = entry.label.partition(" (")[0].removesuffix(f" {weapon}")
            for part in (f"{number} {label}", gist):
                assert part in seen, self._canvas.pictures[-1]
            assert entry.risk.brief in seen or entry.risk.words in seen
        self._story.mark_read()
        numbers = [
            str(number)
            for number, entry in enumerate(prompt.entries, 1)
            if entry.command or entry.options[0].kind not in ("surrender", "flee")
        ]
        return self.rng.choice(numbers[:1] * 4 + numbers)

    def _look_at(self, prompt, page):
        self._page = page
        self._paint(lambda: self._scene(self._question(prompt)), self._cue(prompt), prompt)
        board = [row.plain.rstrip() for row in self._board(self._view)]
        assert self._canvas.rows[1 : len(board)] == board[:-1], self._canvas.pictures[-1]
        return self._canvas.pictures[-1]


@pytest.fixture
def play(monkeypatch):
    """Plays a fight, and gives every picture of it. Forecasts are of the widest kind, and free."""
    screens = []

    def sit(*args, **options):
        screens.append(Sitter(*args, **options))
        return screens[-1]

    monkeypatch.setattr(screen, "Canvas", Paper)
    monkeypatch.setattr(session, "is_a_screen", lambda out: True)
    monkeypatch.setattr(screen, "Screen", sit)
    monkeypatch.setattr(Match, "look_back", lambda self, quick: LookBack([]))
    monkeypatch.setattr(Forecaster, "of_plans", worst_cases)

    def play(scenario, seed, *people):
        Sitter.rng.seed(seed)
        people = people or [each.name for each in scenario.players]
        session.play_fight(
            scenario, seed, dict.fromkeys(people, "human"), pauses=False, ask_all=True
        )
        return screens[-1]._canvas.pictures

    return play


def worst_cases(self, plans):
    return [Forecast(100, Counter(threat=1200), hurt=100, fell=100) for _ in plans]


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_fight(play, name):
    assert "walk away" in play(open_scenario(name, {"rules.max_rounds": 8}), 13)[-1]


def test_two_at_one_keyboard(play):
    pictures = play(
        open_scenario("high-noon", {"rules.max_rounds": 2}), 21, "Marshal Reed", "Silas Crake"
    )
    assert any("Your chances to win" in " ".join(each.split()) for each in pictures)


def test_ten_people_on_seven_zones_leave_room_for_the_menu_and_the_story(play):
    joined = {"saloon": ["main street", "back alley"], "main street": ["livery", "water tower"]}
    joined |= {"back alley": ["livery"], "livery": ["corral"], "water tower": ["chapel"]}
    names = [*joined, "corral", "chapel"]
    scenario = scenario_of(
        {"name": "Ada", "side": "law", "player": True, "stats": {"stress_boxes": 8}},
        {"name": "Deputy", "side": "law", "count": 3},
        {"name": "Bandit", "side": "gang", "zone": "corral", "count": 6},
        zones=[{"name": name, "cover": 1, "links": joined.get(name, [])} for name in names],
        objectives=[{"side": "law", "kind": "hold", "zone": "livery", "rounds": 3}],
        rules={"max_rounds": 3},
    )
    turn = next(each for each in play(scenario, 1) if "1 attack" in each or "1 move" in each)
    assert all(name in turn for name in names)
    assert len(re.findall(r"(Deputy|Bandit) \d +\d", turn)) == 9
    assert re.search(r"─\n(.*\n)?.+\n.+\n 1 ", turn), turn


def test_an_ambush_is_nowhere_until_it_is_sprung(play):
    pictures = play(open_scenario("dry-gulch"), 1)
    for name in ("Buzzard", "Road Agent 1", "Road Agent 2", "Road Agent 3"):
        first = next(each for each in pictures if name in each)
        assert f"There! {name} is seen" in first, first


def test_mods_are_itemised_and_spin_and_cover_are_explained(play):
    noon = open_scenario("high-noon", {"rules.max_rounds": 4})
    pictures = "\n".join(picture for seed in (5, 6, 7) for picture in play(noon, seed))
    dodger = {"name": "Ada", "side": "law", "player": True, "skills": {"athletics": 8}}
    duel = scenario_of(dodger, {"name": "Bart", "side": "gang"}, rules={"max_rounds": 3})
    pictures += "\n".join(play(duel, 1))
    for part in ("attacking +2", "cover +1", "▒ +1 cover", "spin: +1 on the next roll"):
        assert part in pictures
    assert not re.search(r"(other|mods) [-+]", pictures)


def test_a_perk_is_named_in_the_sum_that_it_adds_to(play):
    perk = {"name": "Keen eye", "roll": "attack", "bonus": 1}
    ada = {"name": "Ada", "side": "law", "player": True, "perks": [perk]}
    duel = scenario_of(ada, {"name": "Bart", "side": "gang"}, rules={"max_rounds": 3})
    assert "Keen eye +1" in " ".join(" ".join(play(duel, 1)).split())
