"""The manual's examples are run, each page from top to bottom in an empty folder.

A block with a `title` is saved as that file. Other `python` and `sh` blocks must exit with 0.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
RUNNERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-e", "-c"]}


def has_examples(page):
    return any(language in RUNNERS for language, _, _ in BLOCK.findall(page.read_text("utf-8")))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page):
    shutil.copytree(ROOT / "examples", "examples")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
        elif language in RUNNERS and (shutil.which("node") or "node " not in text):
            command = [*RUNNERS[language], text]
            done = subprocess.run(command, input="", capture_output=True, text=True, env=env)
            assert done.returncode == 0, f"{text}\n{done.stdout[-1500:]}\n{done.stderr[-1500:]}"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), path


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link, _ in LINK.findall(PAGES[0].read_text("utf-8"))}
    assert set(PAGES[1:]) <= listed
