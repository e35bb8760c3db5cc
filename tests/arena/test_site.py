"""A tournament's site, and each entrant's own page."""

import os
import re
import shutil
from contextlib import chdir
from pathlib import Path
from urllib.parse import unquote

import pytest

from sixgun.arena import Bulk, run_tournament
from sixgun.arena.reports import tournament_page
from sixgun.arena.reports.site import public
from sixgun.engine.log import read_log, verify
from support.arena import DEPUTY, save, yard

LONG = "Introduction to AI, section 2 - Student {}_assignsubmission_file"
MARKUP = "<img src=x onerror=boom()>"
SLY = f"""\
import json

def decide(request):
    request.note("sly-secret note")
    if request.view.round == 1 and request.kind == "turn":
        print("sly-secret output", __file__)
        json.loads("sly-secret {MARKUP}")
    return next((it for it in request.options if it.kind == "attack"), request.default)
"""
HILL = '\n[[objectives]]\nside = "law"\nkind = "survive"\nrounds = 10\n'


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    home = tmp_path_factory.mktemp("organisers-home")
    with chdir(home):
        save("entries/sly/bot.py", SLY)
        save("entries/coy.toml", 'turn = [{ name = "coy-secret rule", do = "defend" }]')
        save("entries/typo.toml", 'turn = [{ do = "typo-secret" }]')
        for name in (LONG.format(1), LONG.format(2), MARKUP):
            save(f"entries/{name}.toml", 'fallback = "gunslinger"')
        table = run_tournament(
            home / "entries",
            3,
            scenarios=home / yard(DEPUTY + HILL),
            settings={"rules.preset": "frontier", "bart.skills.guns": 5},
            agents={
                "cy": str(home / save("staff/deputy.toml", 'fallback = "idle" # staff-secret'))
            },
            seed=918273645,
            out=home / "out",
            bulk=Bulk(workers=2),
        )
    return home / "out", table


def text_of(folder):
    return "\n".join(path.read_text("utf-8") for path in folder.rglob("*") if path.is_file())


def test_the_site_holds_no_secrets_and_an_entrants_folder_only_its_own(league):
    out, table = league
    for each in [out / "site", *(out / it.folder for it in table.standings)]:
        text = text_of(each)
        own = {each.name} & {"sly", "coy", "typo"}
        assert set(re.findall(r"(\w+)-secret", text)) == own
        assert MARKUP not in "".join(page.read_text("utf-8") for page in each.rglob("*.html"))
        for secret in ("organisers-home", os.path.dirname(os.__file__), str(table.seed)):
            assert secret not in text


def test_an_authors_page_has_its_faults_and_its_habits(league):
    entrants = league[0] / "entrants"
    assert "JSONDecodeError" in (entrants / "sly/index.html").read_text("utf-8")
    assert "rule &#39;coy-secret rule&#39;" in (entrants / "coy/index.html").read_text("utf-8")
    losses = list(entrants.rglob("lost-to-*"))
    assert losses
    for loss in losses:
        verify(read_log(loss))


def test_every_page_says_what_was_changed(league):
    out, table = league
    pages = [page for page in out.rglob("*.html") if "<script" not in page.read_text("utf-8")]
    assert len(pages) == 2 + 15 + 2 * 6
    for text in [tournament_page(table), *(page.read_text("utf-8") for page in pages)]:
        for flag in ("--rules frontier", "--set bart.skills.guns=5", "--agent cy=deputy.toml"):
            assert f"<code>{flag}</code>" in text


def assert_links_stay_inside(folder):
    for page in folder.rglob("*.html"):
        for link in re.findall(r'<[^>]* (?:href|src)="([^"#][^"]*)"', page.read_text("utf-8")):
            target = (page.parent / unquote(link)).resolve()
            assert target.is_file()
            assert target.is_relative_to(folder.resolve())


def test_the_site_and_each_entrants_folder_stand_alone(league):
    for folder in (league[0] / "site", *(league[0] / "entrants").iterdir()):
        assert_links_stay_inside(folder)


TOO_WIDE = """() => [...document.querySelectorAll("body *")].filter((it) =>
    it.getBoundingClientRect().right > innerWidth
    || (it.matches(".who") && it.scrollWidth > it.clientWidth + 1)).length"""


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 720)])
def test_a_cell_leads_to_its_fights_and_a_fight_to_its_replay(league, browser_page, width, height):
    (out, table), page = league, browser_page
    shutil.copytree(out / "site", "published")
    page.set_viewport_size({"width": width, "height": height})
    page.goto((out / "entrants/sly/index.html").as_uri())
    assert page.evaluate(TOO_WIDE) == 0
    page.goto(Path("published/index.html").absolute().as_uri())
    assert page.evaluate(TOO_WIDE) == 0
    names = [each.agent for each in table.standings]
    assert page.locator("#ratings tbody th").all_inner_texts() == names

    row = page.locator("#crosstable tbody tr").nth(names.index("sly"))
    row.locator("td").nth(names.index(LONG.format(2))).click()
    assert page.inner_text("h1") == f"{LONG.format(2)} v sly"
    assert page.evaluate(TOO_WIDE) == 0
    met = table.crosstable[LONG.format(2)]["sly"]
    counts = [page.locator(f".fights .{each}").count() for each in ("won", "drawn", "lost")]
    assert counts == [met.wins, met.draws, met.losses]

    page.locator("#replays a").first.click()
    start = page.inner_text("#place")
    page.click("#on")
    assert page.inner_text("#place") != start
    assert "sly" in page.text_content("#cast")


def test_only_what_has_changed_is_written_again_and_replays_have_a_limit(monkeypatch):
    def pages(entrants):
        run_tournament(entrants, 2, scenarios=yard(), seed=1, out="out")
        assert_links_stay_inside(Path("out/site"))
        return {page: page.stat().st_ino for page in Path("out").rglob("*.html")}

    before = pages(["idle", "gunslinger"])
    assert pages(["idle", "gunslinger"]) == before
    kept = before.items() & pages(["idle", "gunslinger", "random"]).items()
    assert sum(page.parent.name in ("pairings", "replays") for page, _ in kept) == 1 + 4

    monkeypatch.setattr(public, "MOST_REPLAYS", 3)
    pages(["idle", "gunslinger", "random"])
    assert len(os.listdir("out/site/replays")) == 3
    assert all("../replays/" in it.read_text() for it in Path("out/site/pairings").iterdir())
