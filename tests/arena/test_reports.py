import csv
from pathlib import Path

from sixgun.arena import run_tournament, sweep
from sixgun.arena.reports import sweep_page
from support.arena import YARD, save, yard

MARKUP = '"><img src=x onerror=boom()>'


def test_a_tournaments_page_charts_the_ratings_and_keeps_names_as_text(sixgun, browser_page):
    entrants = ("idle", "gunslinger", "../../random=random")
    flags = ("--scenario", yard(), "-n", 5, "--seed", 1, "--html", "pages/t.html")
    marked = MARKUP.replace("=", "")
    table = sixgun.json("tournament", *entrants, f"{marked}=idle", *flags)
    requests = []
    browser_page.on("request", lambda request: requests.append(request.url))
    browser_page.goto(Path("pages/t.html").absolute().as_uri())
    assert len(requests) == 1

    names = [each["agent"] for each in table["standings"]]
    assert browser_page.locator("#ratings tbody th").all_inner_texts() == names
    assert browser_page.locator("img").count() == 0
    dots = [dot.bounding_box()["x"] for dot in browser_page.locator("#ratings .dot").all()]
    assert dots == sorted(dots, reverse=True)
    assert dots[0] - dots[-1] > 100
    assert browser_page.locator("#crosstable td[style]").count() == 12
    assert len(list(Path("logs/tournament-1/entrants").iterdir())) == 4

    scenario = save("odd.toml", YARD.replace('"law"', f"'{MARKUP}'"))
    swept = sweep(scenario, {"ada.skills.guns": [6, 0, 3]}, 30, seed=1)
    browser_page.set_content(sweep_page(swept))
    assert MARKUP in browser_page.inner_text(".legend")
    assert browser_page.locator("img").count() == 0
    assert browser_page.locator(".band").count() == 2 + any(it.draws for it in swept.points)
    heights = [dot.bounding_box()["y"] for dot in browser_page.locator(".dot").all()[:3]]
    assert heights[0] > heights[1] > heights[2]

    swept = sweep(yard(), {"preset": ["wild", "frontier"], "bart.count": [1, 2, 3]}, 3)
    browser_page.set_content(sweep_page(swept))
    assert browser_page.locator(".heat td[style]").count() == 2 * 6


def test_names_are_no_formulas_in_a_spreadsheet():
    names = ["=1+1", "@SUM(A1)", "-x", 'Zoë, "the" Kid']
    run_tournament([f"{name}=idle" for name in names], 1, scenarios=yard(), out="out")
    safe = {"'=1+1", "'@SUM(A1)", "'-x", 'Zoë, "the" Kid'}
    with open("out/standings.csv", encoding="utf-8", newline="") as file:
        assert {row["agent"] for row in csv.DictReader(file)} == safe
    with open("out/crosstable.csv", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert set(header[1:]) == {row[0] for row in rows} == safe
