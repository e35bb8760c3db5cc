"""What the manual has its reader do in a browser, and the pictures that it shows of that.

To take them again, from the project's root: `PYTHONPATH=tests python -m support.pictures`
"""

import shutil
import tempfile
from contextlib import chdir, closing
from pathlib import Path

from .manual import ROOT, TUTORIALS, follow
from .server import Server

WIDE = {"width": 1280, "height": 780}
CHOICE = ".choices[aria-busy=false] .choice:has-text('{}')"


class Reader:
    """He follows a tutorial, and goes to the browser after the command that sends him there."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        page.set_viewport_size(WIDE)

    def follow(self, tutorial):
        visits = {
            "$ sixgun serve": self.win_the_first_lesson,
            "check livery.toml": self.play_the_livery,
            "--html odds.html": self.see_the_odds,
            "--html street.html": self.step_through_the_replay,
            "  4  kid ": self.browse_the_league,
            "head -5 league/": self.read_the_authors_page,
        }

        def visit(block):
            for words, go_there in visits.items():
                if words in block.text:
                    go_there()

        follow(tutorial, visit)

    def take_picture(self, name):
        self.page.screenshot(path=self.folder / name, animations="disabled")

    def pick(self, choice):
        self.page.click(CHOICE.format(choice))

    def open_file(self, path):
        self.page.goto(Path(path).absolute().as_uri())

    def win_the_first_lesson(self):
        """With this seed he is unlucky the first time."""
        with closing(Server("--seed", 1)) as server:
            self.page.goto(server.link)
            self.page.click("text=Learn to play")
            self.play_the_first_lesson()
            self.page.click("text=Try again")
            self.play_the_first_lesson()
            self.page.wait_for_selector("text=Won 1 of 5")
            self.page.goto("about:blank")

    def play_the_first_lesson(self):
        ride_on = self.page.locator("button:text-is('Ride on')")
        attack = self.page.locator(CHOICE.format("attack Lem"))
        self.page.click("text=To the fight")
        self.pick("move to stone wall")
        self.page.wait_for_selector(".note.risk")
        self.take_picture("lesson.png")
        while not ride_on.count():
            self.page.click("#commit")
            ride_on.or_(attack).wait_for()
            if not ride_on.count():
                attack.click()
        ride_on.click()

    def play_the_livery(self):
        with closing(Server("--seed", 1)) as server:
            self.page.goto(server.link)
            self.page.get_by_label("Play Trouble at the Livery").click()
            self.pick("attack Thief 1")
            self.page.wait_for_selector(".note.risk")
            self.take_picture("livery.png")
            self.page.goto("about:blank")

    def see_the_odds(self):
        self.open_file("odds.html")
        assert "thief.count" in self.page.inner_text("body")
        self.take_picture("odds.png")

    def step_through_the_replay(self):
        self.open_file("street.html")
        for _ in range(5):
            self.page.keyboard.press("ArrowRight")
        self.page.wait_for_selector("text=duck: yes")
        self.take_picture("replay.png")

    def browse_the_league(self):
        self.open_file("league/site/index.html")
        self.take_picture("league.png")
        self.page.click("a[href^='pairings/']")
        self.page.click("a[href*='replays/']")
        self.page.wait_for_selector("text=The standings")

    def read_the_authors_page(self):
        self.open_file("league/entrants/slim/index.html")
        assert "IndexError" in self.page.text_content("body")

    def plan_a_stage_robbery(self):
        with closing(Server("--seed", 3)) as server:
            self.page.goto(server.link)
            self.page.get_by_label("Play The Stage Robbery").click()
            self.pick("steady")
            self.pick("attack Messenger Holt")
            self.page.wait_for_selector(".note.risk")
            self.take_picture("board.png")


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for tutorial in TUTORIALS:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                Reader(page, tutorial.parent).follow(tutorial)
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            Reader(page, ROOT / "docs").plan_a_stage_robbery()
