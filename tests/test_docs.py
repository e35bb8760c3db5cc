"""The manual's examples run and print what it shows, and its links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest

from sixgun.agents.presentation.rulebook import JARGON
from support.manual import FENCED, PAGES, ROOT, RUNNERS, TUTORIALS, blocks_in, follow, shows
from support.pictures import Reader

LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def name_of(page):
    return page.name


def has_examples(page):
    return page not in TUTORIALS and any(it.language in RUNNERS for it in blocks_in(page))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=name_of)
def test_the_examples_run(page):
    shutil.copytree(ROOT / "examples", "examples")
    follow(page)


@pytest.mark.parametrize("tutorial", TUTORIALS, ids=name_of)
def test_a_tutorial_can_be_followed_in_an_empty_folder(tutorial, browser_page):
    Reader(browser_page, Path()).follow(tutorial)
    shown = set(re.findall(r"\((\w+\.png)\)", tutorial.read_text("utf-8")))
    assert {picture.name for picture in Path().glob("*.png")} == shown != set()


@pytest.mark.parametrize(
    ("excerpt", "is_shown"),
    [
        ("b\nc\n", True),
        ("a\n…\nc\n…\n", True),
        ("a\nc\n", False),
        ("c\n…\na\n", False),
        ("d\n", False),
    ],
)
def test_output_is_shown_only_in_whole_lines_and_in_order(excerpt, is_shown):
    assert shows("a\nb  \nc\nd d", excerpt) == is_shown


def anchors(page):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_every_link_leads_somewhere(page):
    for path, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), path


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link, _ in LINK.findall(PAGES[0].read_text("utf-8"))}
    assert set(PAGES[1:]) <= listed


def test_the_glossary_defines_each_word_that_a_screen_explains_and_none_twice():
    text = (ROOT / "docs/glossary.md").read_text("utf-8")
    terms = [term.lower().removesuffix("s") for term in re.findall(r"\*\*(.+?)\*\*", text)]
    assert len(terms) == len(set(terms))
    words = [word.lower() for words in JARGON.values() for word in words]
    assert [word for word in words if not any(map(word.startswith, terms))] == []
