"""Make board.png: a real turn of The Stage Robbery, as Chromium shows it."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

COMMAND = [sys.executable, "-m", "sixgun.cli", "serve", "--no-browser", "--seed", "3"]


def take_picture(link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 780})
        page.goto(link)
        page.get_by_label("Play The Stage Robbery").click()
        page.click(".choice:has-text('steady')")
        page.click(".choices[aria-busy=false] .choice:has-text('attack Messenger Holt')")
        page.wait_for_selector(".note.risk")
        page.screenshot(path=Path(__file__).with_suffix(".png"), animations="disabled")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(COMMAND, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout
            take_picture(server.stdout.readline().strip())
        finally:
            server.terminate()
