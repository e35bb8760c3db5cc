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
from sixgun.arena.reports.site import losses, public
from sixgun.engine.log import read_log, verify
from support.arena import DEPUTY, RAISER, save, yard
from support.browsers import PHONE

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
    assert "Following the rule “coy-secret rule”" in (entrants / "coy/index.html").read_text(
        "utf-8"
    )
    logs = list(entrants.rglob("lost-to-*"))
    assert logs
    for loss in logs:
        verify(read_log(loss))
        assert f">{loss.name}</small>" in loss.with_name("index.html").read_text("utf-8")


def words_of(page):
    return " ".join(re.sub(r"<[^>]*>", "", page.read_text("utf-8")).split())


def test_an_authors_page_tells_the_faults_made_from_those_kept():
    crashes = "def decide(request):\n    return 1 / (request.view.round - 1) and request.default"
    entrants = {"crashy": save("crashy.py", crashes), "idle": "idle"}
    table = run_tournament(entrants, 7, scenarios=yard(), seed=1, out="out")
    assert sum(each.faults for each in table.standings) == 14
    words = words_of(Path("out/entrants/crashy/index.html"))
    for part in ("It made 14 faults", "faults.txt has those 10", "Crash, 10 of the 10 kept"):
        assert part in words


def test_forfeits_are_not_passed_off_as_fights():
    save("entries/xan.zip", "")
    for name in ("yan", "zed"):
        save(f"entries/{name}.py", RAISER)
    run_tournament(["entries", "ann=idle"], 2, scenarios=yard(), out="out")
    assert not list(Path("out/site/pairings").glob("*xan*"))
    assert "%" not in words_of(Path("out/site/entrants/xan.html"))
    expected = {
        "index": ["as a draw if both forfeit", "xan could not be loaded"],
        "pairings/ann--zed": ["4 all by forfeit"],
        "pairings/yan--zed": ["4 all forfeited by both"],
        "entrants/ann": ["won 8 fights because its opponent forfeited", "Place1 of 3"],
        "entrants/zed": ["drew 4 fights because both forfeited"],
        "entrants/xan": ["could not be loaded, so it played no fight and has no score"],
    }
    for page, parts in expected.items():
        words = words_of(Path(f"out/site/{page}.html"))
        assert [part for part in parts if part not in words] == []
    assert "unpack" not in text_of(Path("out/site"))


def test_a_habit_opens_at_its_mistake(league, browser_page):
    page = browser_page
    page.goto((league[0] / "entrants/coy/index.html").as_uri())
    example = page.locator("#habits p:has(a)").first.inner_text()
    when, mistake = re.fullmatch(r"(Round \d+), .*?: (.*) Watch that moment", example).groups()
    page.locator("#habits a").first.click()
    assert page.inner_text("#place").startswith(f"{when},")
    assert mistake in page.inner_text("#reasons .mistake")
    page.click("#links >> text=Your entry")
    assert page.inner_text("h1") == "coy"


def test_a_loss_leads_to_its_replay_with_the_authors_own_reasons(league, browser_page):
    home, page = shutil.copytree(league[0] / "entrants/coy", Path("coy").absolute()), browser_page
    page.goto((home / "index.html").as_uri())
    assert page.locator("#losses a[href]").count() == len(list(home.glob("lost-to-*"))) > 0
    log = read_log(home / page.locator("#losses small").first.inner_text())
    page.locator("#losses a").first.click()
    assert f"seed {log.header.seed}" in page.inner_text("#about")
    assert "coy-secret rule" in page.content()
    start = page.inner_text("#place")
    page.click("#on")
    assert page.inner_text("#place") != start
    page.click("#links >> text=Your entry")
    assert page.inner_text("h1") == "coy"


def test_the_authors_share_a_limit_on_replays_and_each_opponent_gets_one_first(monkeypatch):
    def replayed():
        entrants = ["idle", "a=gunslinger", "b=gunslinger"]
        run_tournament(entrants, 1, scenarios=[yard(), "arena-1v1"], seed=1, out="out")
        assert_links_stay_inside(Path("out/entrants/idle"))
        page = Path("out/entrants/idle/index.html").read_text("utf-8")
        rivals = re.findall(r'href="replays/.*lost-to-(\w)', page)
        assert len(os.listdir("out/entrants/idle/replays")) == len(rivals)
        return rivals

    assert replayed() == ["a", "a", "b", "b"]
    monkeypatch.setattr(losses, "MOST_REPLAYS_IN_ALL", 6)
    assert replayed() == ["a", "b"]


@pytest.mark.parametrize("folder", ["out/site", "out/entrants/idle"])
def test_assets_that_are_lost_or_cut_short_come_back_with_the_next_run(folder):
    def assets():
        run_tournament(["idle", "gunslinger"], 1, scenarios=yard(), seed=1, out="out")
        return {path: path.read_bytes() for path in Path(folder, "assets").iterdir()}

    whole = assets()
    shutil.rmtree(Path(folder, "assets"))
    assert assets() == whole
    script = next(path for path in whole if path.suffix == ".js")
    script.write_bytes(whole[script][:100])
    assert assets() == whole


def test_every_page_says_what_was_changed(league):
    out, table = league
    pages = list(out.rglob("*.html"))
    assert {"habit-1.html", "index.html"} < {page.name for page in pages}
    assert "replays" in {page.parent.name for page in pages}
    for text in [tournament_page(table), *(page.read_text("utf-8") for page in pages)]:
        for flag in ("--rules frontier", "--set bart.skills.guns=5", "--agent cy=deputy.toml"):
            assert f"<code>{flag}</code>" in text


def assert_links_stay_inside(folder):
    for page in folder.rglob("*.html"):
        for link in re.findall(r'<[^>]* (?:href|src)="([^"#]+)', page.read_text("utf-8")):
            target = (page.parent / unquote(link)).resolve()
            assert target.is_file()
            assert target.is_relative_to(folder.resolve())


def test_the_site_and_each_entrants_folder_stand_alone(league):
    for folder in (league[0] / "site", *(league[0] / "entrants").iterdir()):
        assert_links_stay_inside(folder)


TOO_WIDE = """() => [...document.querySelectorAll("body *")].filter((it) =>
    it.getBoundingClientRect().right > innerWidth
    || (it.matches(".who") && it.scrollWidth > it.clientWidth + 1)).length"""


BROKEN_PARTS = """
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
const broken = [];
for (let text; (text = walker.nextNode()); ) {
  for (const part of text.data.matchAll(/[A-Za-z0-9]+_/g)) {
    const range = new Range();
    range.setStart(text, part.index);
    range.setEnd(text, part.index + part[0].length);
    if (new Set([...range.getClientRects()].map((it) => it.top)).size > 1) broken.push(part[0]);
  }
}
return broken;"""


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

    link = page.locator("#replays a").first
    winner, side = re.match(r"(?:Drawn, with )?(.*?)(?: won)? as (\w+)", link.inner_text()).groups()
    seed = page.locator("#replays td small").first.inner_text()
    link.click()
    assert f"{side} {winner}" in page.locator(".team").all_inner_texts()
    assert f"seed {seed}" in page.inner_text("#about")
    assert "--set bart.skills.guns=5" in page.inner_text("#about")
    start = page.inner_text("#place")
    page.click("#on")
    assert page.inner_text("#place") != start
    page.click("nav >> text=Cards")
    assert "sly" in page.text_content("#cast")
    page.click("#links >> text=This pairing")
    assert page.inner_text("h1") == f"{LONG.format(2)} v sly"
    page.go_back()
    page.click("#links >> text=The standings")
    assert page.inner_text("h1") == "Tournament of 6"


def test_a_long_name_breaks_only_at_its_underscores(chromium):
    names = [f"CS101_Fall2026_Assignment3_Section2_Johnson_{it}_final" for it in ("Alex", "Sandra")]
    run_tournament(dict.fromkeys(names, "gunslinger"), 1, scenarios="arena-3v3", seed=1, out="out")
    for kind in ("pairings", "entrants", "replays"):
        chromium.open(min(Path("out/site", kind).iterdir()), PHONE)
        assert chromium.run(BROKEN_PARTS) == []
    assert chromium.faults(may_scroll=".scrolls", on_screen=[".team", ".token"], steps=4) == []


def test_only_what_has_changed_is_written_again_and_replays_have_a_limit(monkeypatch):
    def pages(entrants):
        run_tournament(entrants, 2, scenarios=yard(), seed=1, out="out")
        assert_links_stay_inside(Path("out/site"))
        return {page: page.stat().st_ino for page in Path("out").rglob("*.html")}

    before = pages(["idle", "gunslinger"])
    assert pages(["idle", "gunslinger"]) == before
    kept = before.items() & pages(["idle", "gunslinger", "random"]).items()
    slow = [Path("out/site", each) for each in ("pairings", "replays")]
    assert sum(page.parent in slow for page, _ in kept) == 1 + 4

    monkeypatch.setattr(public, "MOST_REPLAYS", 3)
    pages(["idle", "gunslinger", "random"])
    assert len(os.listdir("out/site/replays")) == 3
    assert all("../replays/" in it.read_text() for it in Path("out/site/pairings").iterdir())
