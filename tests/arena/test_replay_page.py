import json
import re
from pathlib import Path
from random import Random

import pytest

from sixgun.arena import review, run_fight
from sixgun.arena.reports.replay import replay_page
from sixgun.arena.reports.replay.layout import grid_of
from sixgun.engine import InputError, Option
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import answers_in, restage, retrace
from support.brawls import COMBINATIONS, any_legal, brawl, label
from support.holdup import holdup

NASTY = "</script><script>window.hacked=1</script><img src=x onerror=hacked=1>"


def logged(document, agent=any_legal, seed=1):
    scenario = parse_scenario(document)
    run_fight(scenario, seed=seed, agents=dict.fromkeys(scenario.sides, agent), log="fight.jsonl")
    return read_log(Path("fight.jsonl"))


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def two_men(rules, **more):
    combatants = [{"name": "Ann", "side": "law"}, {"name": "Bob", "side": "gang"}]
    return {"rules": rules, "combatants": combatants} | more


def opened(browser_page, log):
    Path("fight.html").write_text(replay_page(log), encoding="utf-8")
    browser_page.goto(Path("fight.html").resolve().as_uri())
    return browser_page


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS, ids=label)
def test_the_last_frame_shows_what_the_rules_say(rules, opening):
    log = logged(brawl(Random(f"{rules}{opening}"), rules, opening))
    fight = data_of(replay_page(log))
    facts = {card["name"]: card["facts"] for card in fight["cast"]}
    for frame in fight["frames"]:
        for name, key, value in frame.get("changes", []):
            facts[name][key] = value

    encounter = restage(log)
    list(retrace(encounter, answers_in(log.events)))
    for truth in encounter.game.combatants():
        shown = facts[truth.name]
        assert (shown["out"] is None) == truth.standing
        assert (shown["fate"], shown["jokers"]) == (truth.fate_points, truth.stats.jokers)
        assert shown["vigour"] == round(truth.vigour, 2)
        assert {weapon: shown[f"ammo/{weapon}"] for weapon in truth.ammo} == dict(truth.ammo)
        boxes = {key for key in shown if key.startswith("health/")}
        assert boxes == {f"health/{box}" for box in truth.health}
        marks = {key for key in shown if key.startswith("mark/")}
        assert marks == {f"mark/{mark.name}" for mark in truth.marks}
        if rules["initiative"] == "scramble" and truth.initiative is not None:
            assert shown["scramble"] == truth.scramble
        if truth.standing and truth.zone:
            assert (shown["zone"], shown["unseen"]) == (truth.zone, bool(truth.secrets.hiding))


def test_a_perk_that_wins_the_draw_is_not_shown_as_scramble():
    run_fight("quick-draw", seed=1, log="fight.jsonl")
    frames = data_of(replay_page(read_log(Path("fight.jsonl"))))["frames"]
    changes = [change for frame in frames for change in frame.get("changes", [])]
    scramble = [value for name, key, value in changes if (name, key) == ("Doc Lantern", "scramble")]
    assert scramble[:2] == [7, 4]


def test_a_log_of_other_rules_and_unknown_mechanics_opens():
    logged(two_men({"preset": "wild"}))
    path = Path("fight.jsonl")
    header, *rest = path.read_text().splitlines()
    header = json.loads(header) | {"rules_version": 0}
    header["scenario"]["rules"] |= {"initiative": "desperation", "flow": "chaos", "harm": "sanity"}
    path.write_text("\n".join([json.dumps(header), *rest]))
    assert [card["name"] for card in data_of(replay_page(read_log(path)))["cast"]] == ["Ann", "Bob"]


def test_a_page_grows_with_its_log_and_no_faster():
    def size(men, rounds):
        document = two_men({"max_rounds": rounds})
        for block in document["combatants"]:
            block["count"] = men
        log = logged(document, "idle")
        return len(json.dumps(data_of(replay_page(log)))) / len(log.lines)

    assert size(30, 10) < 1.5 * size(2, 10)
    assert size(2, 300) < 1.5 * size(2, 10)


def test_no_two_zones_share_a_place_and_a_long_street_doubles_back():
    zones = parse_scenario(two_men({}, zones=[{"name": f"z{n}"} for n in range(12)])).zones
    places = [(cell.column, cell.row) for cell in grid_of(zones)]
    assert len(set(places)) == 12
    assert places[4:7] == [(5, 1), (5, 2), (4, 2)]


def test_a_damaged_header_is_named():
    logged(two_men({}))
    path = Path("fight.jsonl")
    path.write_text(path.read_text().replace('"zones":', '"zoned":', 1))
    with pytest.raises(InputError, match="line 1: the scenario is damaged"):
        replay_page(read_log(path))


def test_the_keys_step_through_dice_wounds_and_reasons(browser_page):
    def decide(request):
        request.note("he had it coming")
        return next(option for option in request.options if option.kind in ("move", "attack"))

    document = two_men({"preset": "wild"}, zones=[{"name": "street"}, {"name": "barn"}])
    document["combatants"][1] |= {"zone": "barn", "stats": {"blood": 3}}
    page = opened(browser_page, logged(document | {"script": {"d6": [6, 1, 5, 4]}}, decide))
    assert page.locator(".zone:has-text('barn') .token").all_inner_texts() == ["Bob"]
    assert page.inner_text(".sheet:has-text('Bob') .blood") == "3/3"

    page.keyboard.press("ArrowDown")
    assert page.inner_text("#words") == "Round 1"
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    assert [die.locator(".pip").count() for die in page.locator("#throws .die").all()] == [5, 4]
    assert "he had it coming" in page.inner_text("#reasons")
    assert page.locator("#tracer path.hit").count() == 1

    page.keyboard.press("End")
    assert "Winner: law" in page.inner_text("#words")
    assert page.inner_text(".sheet.out .blood") == "0/3"
    page.keyboard.press("Home")
    assert page.inner_text(".sheet:has-text('Bob') .blood") == "3/3"
    assert page.locator(".out").count() == 0

    for key in ("+", "+", "+", "Space"):
        page.keyboard.press(key)
    page.locator("#words:has-text('Winner')").wait_for()
    assert page.inner_text("#play") == "Play"


def test_names_stay_text_and_a_cut_off_log_plays_with_no_network(browser_page):
    document = two_men({"preset": "staircase"}, name=NASTY, zones=[{"name": "<b>{{ 7*7 }}"}])
    document["combatants"][0] |= {"name": NASTY, "side": "<!--"}
    document["combatants"][1] |= {"name": "__proto__"}
    logged(document, "gunslinger")
    path = Path("fight.jsonl")
    path.write_bytes(path.read_bytes()[:-500])
    fetched = []
    browser_page.on("request", lambda request: fetched.append(request.url))
    page = opened(browser_page, read_log(path))

    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    assert page.locator("#throws .card").count() == 2
    page.keyboard.press("End")
    assert "cut off" in page.inner_text("#words")
    assert page.locator(".token").all_text_contents() == [NASTY, "__proto__"]
    assert page.text_content("h1") == NASTY
    assert page.text_content(".zone h2") == "<b>{{ 7*7 }}"
    assert page.evaluate("window.hacked") is None
    assert len(fetched) == 1


def test_the_page_follows_a_set_piece_both_ways(browser_page):
    props = [
        {"name": NASTY[:30], "zone": "bank", "portable": True},
        {"name": "keg", "zone": "yard", "shot": {"blast": "dynamite", "cover": {"yard": 2}}},
    ]
    turns = [
        Option("take", prop=NASTY[:30]),
        Option("shoot_at", prop="keg"),
        Option("watch", zone="street", weapon="revolver"),
    ]

    def ada(request):
        return turns.pop(0) if turns and request.kind == "turn" else request.default

    scenario = holdup(props=props, objectives=[{"side": "law", "kind": "survive", "rounds": 3}])
    run_fight(scenario, seed=1, agents={"law": ada, "gang": "idle"}, log="fight.jsonl")
    page = opened(browser_page, read_log(Path("fight.jsonl")))

    def texts(selector):
        return page.locator(selector).all_text_contents()

    def step_to(words):
        page.evaluate("words => go(frames.findIndex(f => f.words[0].text.includes(words)))", words)

    page.keyboard.press("End")
    assert texts("#objectives .met .clock") == ["3/3"]
    assert (texts(".load .prop"), texts(".things .prop")) == ([NASTY[:30]], [])
    assert texts(".cover-2 h2") == ["yard"]
    assert page.get_attribute("#roads .shut", "d")
    step_to("A blast")
    assert texts(".blasted h2") == ["yard"]
    step_to("on street")
    assert texts(".watcher") == ["watched by Ada"]
    page.keyboard.press("Home")
    assert texts("#objectives .open .clock") == ["0/3"]
    assert sorted(texts(".things .prop")) == [NASTY[:30], "keg"]
    assert not texts(".watcher, .blasted, .cover-2")
    assert not page.get_attribute("#roads .shut", "d")


def test_the_timeline_draws_the_chances_and_marks_a_mistake(browser_page):
    run_fight("arena-1v1", seed=1, agents={"north": "idle", "south": "expert"}, log="fight.jsonl")
    log = read_log(Path("fight.jsonl"))
    (judged,) = review(log).fights
    Path("fight.html").write_text(replay_page(log, judged), encoding="utf-8")
    browser_page.goto(Path("fight.html").resolve().as_uri())
    assert browser_page.locator("#chances polygon").count() == 2
    assert f"north {judged.chances[0].win['north']:.0%}" in browser_page.inner_text("#odds")

    marks = browser_page.locator("#marks .mistake")
    assert marks.count() == len(judged.mistakes) > 0
    marks.last.click()
    assert "gave away" in browser_page.inner_text("#reasons")
    browser_page.keyboard.press("End")
    assert "south 100%" in browser_page.inner_text("#odds")
