"""Pages as browsers lay them out: nothing clipped, overlapping, too small, too faint or broken."""

from functools import cache
from pathlib import Path

import pytest

from sixgun.arena import run_fight, run_tournament, sweep
from sixgun.arena.reports import sweep_page, tournament_page
from sixgun.arena.reports.replay import replay_page
from sixgun.arena.reports.replay.judging import Judgement
from sixgun.arena.reviews.decisions import LoggedFight
from sixgun.arena.reviews.fights import review_fight
from sixgun.engine.loading.files import bundled
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.log import read_log
from support.arena import yard
from support.browsers import DESKTOP, PHONE
from support.crowds import fifteen_a_side

LISTS = ".scrolls, .story, .objectives"
TOGETHER = [".token", "#now", "#standing", "#odds", "#buttons", "#timeline"]
HARDEST = ["jailbreak", "mission-siege", "three-graves", "fifteen a side"]
LITTLE_EFFORT = 3000


@cache
def replay_of(name):
    scenario = fifteen_a_side() if name == "fifteen a side" else name
    run_fight(scenario, seed=3, log="fight.jsonl")
    log = read_log("fight.jsonl")
    if name in (*HARDEST, "high-noon"):
        return replay_page(log)
    review = review_fight(LoggedFight(log), (), LITTLE_EFFORT)  # The chances need only be there.
    return replay_page(log, Judgement(review.chances, assumes=review.assumes))


def saved(page):
    Path("page.html").write_text(page, encoding="utf-8")
    return "page.html"


def replay_faults(browser, name, size, steps):
    browser.open(saved(replay_of(name)), size)
    faults = browser.faults(may_scroll=LISTS, on_screen=TOGETHER, steps=steps)
    return [f"{name} at {size}: {fault}" for fault in faults]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=str)
def test_the_hardest_fights_fit(browser, size):
    assert [fault for name in HARDEST for fault in replay_faults(browser, name, size, 6)] == []


def test_every_other_bundled_fight_fits_a_phone(chromium):
    others = sorted(bundled().keys() - HARDEST)
    assert [fault for name in others for fault in replay_faults(chromium, name, PHONE, 4)] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_view_on_a_phone_can_be_read(chromium, scheme):
    page = chromium.open(saved(replay_of("high-noon")), PHONE).page
    page.emulate_media(color_scheme=scheme)
    for view in ("Cards", "Story", "Key", "Board"):
        page.click(f"nav >> text={view}")
        assert chromium.faults(may_scroll=LISTS, on_screen=["#now"], steps=2) == []


def test_a_field_too_large_to_fit_follows_the_action(chromium):
    zones = [{"name": f"mile {number}"} for number in range(60)]
    men = [{"name": name, "side": f"{name}'s", "zone": "mile 50"} for name in ("Ann", "Bob")]
    run_fight(parse_scenario({"zones": zones, "combatants": men}), seed=1, log="fight.jsonl")
    chromium.open(saved(replay_page(read_log("fight.jsonl"))), PHONE).page.fill("#slider", "3")
    in_sight = [".token.acting", "#words"]
    assert chromium.faults(may_scroll=f"{LISTS}, .window-on-field", on_screen=in_sight) == []


def faulty(request):
    raise ValueError("jammed")


@cache
def reports():
    short = {"rules.max_rounds": 2}
    arms = [["revolver"], ["winchester", "knife", "derringer"]]
    sweeps = [
        sweep("three-graves", {"calico.skills.guns": range(-2, 9)}, 2, seed=1, settings=short),
        sweep(yard(), {"law.agent": ["idle", "gunslinger"]}, 5, seed=1),
        sweep(yard(), {"bart.count": [1, 2]}, 5, seed=1, aim=("law", 1), agents={"law": faulty}),
        sweep(yard(), {"ada.weapons": arms, "bart.skills.guns": range(9)}, 5, seed=1),
    ]
    entrants = {f"entrant {number}": ("idle", "gunslinger")[number % 2] for number in range(8)}
    tournament = run_tournament(entrants, 1, scenarios=yard(), seed=1, out="out")
    return [*map(sweep_page, sweeps), tournament_page(tournament)]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=str)
def test_sweeps_and_tournaments_show_their_charts_whole(browser, size):
    for page in reports():
        assert browser.open(saved(page), size).faults() == []


def test_a_heat_map_is_one_table_on_a_desktop_and_labels_every_row_on_a_phone(browser):
    arms = [["revolver"], ["winchester", "knife", "derringer", "shotgun"]]
    vary = {"ada.weapons": arms, "rules.max_rounds": range(1, 16)}
    page = saved(sweep_page(sweep(yard(), vary, 2, seed=1, agents={"gang": "idle"})))
    shown = """
        const tables = [...document.querySelector("section").querySelectorAll("table")];
        const seen = (row) => [...row.cells].filter((cell) => cell.checkVisibility());
        return tables.filter((it) => it.checkVisibility()).map((it) => seen(it.rows[2]).length);
    """
    for size, cells in [(DESKTOP, [16]), (PHONE, [6, 6, 6])]:
        assert browser.open(page, size).run(shown) == cells
        assert browser.faults() == []


FAULTY = """<!doctype html><meta charset="utf-8">
<p style="font-size: 10px">tiny</p>
<svg width="100" viewBox="0 0 200 40"><text y="20">shrunk</text></svg>
<p style="opacity: .4">faded</p>
<p style="width: 30px; overflow-wrap: anywhere">Jackrabbit</p>
<p style="height: 8px; overflow: auto">halved</p>
<p>under<span style="margin-left: -30px">over</span></p>
<p>struck<svg width="1" height="9" overflow="visible"><path d="M0 4H-40" stroke="red"/></svg></p>
<button style="width: 20px; height: 20px"></button>
<div id="far" style="width: 500px; margin-top: 900px; height: 9px"></div>
"""


def test_each_kind_of_fault_is_noticed(browser):
    faults = browser.open(saved(FAULTY), PHONE).faults(on_screen=["#far", "#missing"])
    assert sorted(faults) == [
        "broken: Jackrabbit",
        'clipped: "halved" by p.',
        'crossed: "struck" by a line',
        'faint: "faded" has a contrast of 2.8',
        "hard to tap: button.",
        "off screen: #far",
        "off screen: #missing",
        'overlapping: "under" and "over"',
        'small: "shrunk" is 8.0 px',
        'small: "tiny" is 10.0 px',
        "too wide: the page scrolls sideways",
    ]
