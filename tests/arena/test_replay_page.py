import json
import re
from itertools import count, pairwise
from pathlib import Path
from random import Random

import pytest

from sixgun.arena import open_scenario, review, run_fight
from sixgun.arena.frames.initials import initials_of
from sixgun.arena.frames.layers import layers_of
from sixgun.arena.frames.reasons import reasons_behind
from sixgun.arena.reports.replay import replay_page
from sixgun.arena.reports.replay.judging import Judgement, judgement_of
from sixgun.arena.reports.replay.provenance import provenance_of
from sixgun.engine import InputError, Option
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import answers_in, restage, retrace
from sixgun.engine.model.field import Zone
from sixgun.engine.narration import Narrator
from support.brawls import COMBINATIONS, any_legal, brawl, label
from support.browsers import DESKTOP, PHONE
from support.crowds import fifteen_a_side
from support.holdup import holdup

NASTY = "</script><script>window.hacked=1</script><img src=x onerror=hacked=1>"


def logged(document, agent=any_legal, seed=1):
    scenario = parse_scenario(document)
    run_fight(scenario, seed=seed, agents=dict.fromkeys(scenario.sides, agent), log="fight.jsonl")
    return read_log(Path("fight.jsonl"))


def bundled_fight(name, seed):
    run_fight(name, seed=seed, log="fight.jsonl")
    return read_log("fight.jsonl")


def unjudged(log):
    """Its page without the review, which takes seconds."""
    return replay_page(log, Judgement())


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def figures_in(fight):
    """Each combatant's figure at the last frame."""
    figures = {}
    for frame in fight["frames"]:
        for changes in frame.get("figures", []):
            figures[changes["name"]] = figures.get(changes["name"], {}) | changes
    return figures


def steps_where(page, test):
    frames = json.loads(page.text_content("#fight"))["frames"]
    return [step for step, frame in enumerate(frames) if test(frame)]


def go_to(page, step):
    page.fill("#slider", str(step))


def step_to(page, words):
    go_to(page, steps_where(page, lambda frame: words in frame["words"][0]["text"])[0])


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def zones_that_are(page, state):
    plots = page.locator(".plot").evaluate_all("plots => plots.map((it) => it.classList.value)")
    names = texts(page, ".sign .name")
    return [name for name, states in zip(names, plots, strict=True) if state in states]


def two_men(rules, **more):
    combatants = [{"name": "Ann", "side": "law"}, {"name": "Bob", "side": "gang"}]
    return {"rules": rules, "combatants": combatants} | more


def opened(browser_page, log):
    Path("fight.html").write_text(unjudged(log), encoding="utf-8")
    browser_page.goto(Path("fight.html").resolve().as_uri())
    return browser_page


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS, ids=label)
def test_the_last_frame_shows_what_the_rules_say(rules, opening):
    log = logged(brawl(Random(f"{rules}{opening}"), rules, opening))
    figures = figures_in(data_of(unjudged(log)))
    encounter = restage(log)
    list(retrace(encounter, answers_in(log.events)))
    for truth in encounter.game.combatants():
        shown = figures[truth.name]
        tracks = {track["name"]: track for track in shown["tracks"]}
        assert (shown["status"], shown["jokers"]) == (truth.status, truth.stats.jokers)
        assert shown["vigour"] == truth.vigour
        assert {gun["name"]: gun["left"] for gun in shown["ammo"]} == dict(truth.ammo)
        assert {mark["name"] for mark in shown["marks"]} == {mark.name for mark in truth.marks}
        if rules["harm"] == "stress":
            assert shown["fate_points"] == truth.fate_points
            assert set(tracks["Health"]["marked"]) == set(truth.health)
        if rules["initiative"] == "scramble" and truth.standing and truth.initiative is not None:
            assert shown["scramble"] == truth.scramble
        if truth.standing and truth.zone:
            assert shown["zone"] == truth.zone
            assert ("unseen" in shown["states"]) == bool(truth.secrets.hiding)


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS[::17], ids=label)
def test_a_brawls_chances_end_at_its_result(rules, opening):
    log = logged(brawl(Random(f"{rules}{opening}"), rules, opening))
    *_, last = judgement_of(log).chances
    assert {side for side, chance in last.win.items() if chance} == {log.ending.winner} - {None}


def test_a_perk_that_wins_the_draw_is_not_shown_as_scramble():
    run_fight("quick-draw", seed=1, log="fight.jsonl")
    frames = data_of(unjudged(read_log(Path("fight.jsonl"))))["frames"]
    changes = [change for frame in frames for change in frame.get("figures", [])]
    scramble = [
        it["scramble"] for it in changes if it["name"] == "Doc Lantern" and it.get("scramble")
    ]
    assert scramble[:2] == [7, 4]


def test_a_log_of_other_rules_and_unknown_mechanics_opens():
    logged(two_men({"preset": "wild"}))
    path = Path("fight.jsonl")
    header, *rest = path.read_text().splitlines()
    header = json.loads(header) | {"rules_version": 0}
    header["scenario"]["rules"] |= {"initiative": "desperation", "flow": "chaos", "harm": "sanity"}
    path.write_text("\n".join([json.dumps(header), *rest]))
    assert list(figures_in(data_of(replay_page(read_log(path))))) == ["Ann", "Bob"]


def test_a_page_grows_with_its_log_and_no_faster():
    def size(men, rounds):
        document = two_men({"max_rounds": rounds})
        for block in document["combatants"]:
            block["count"] = men
        log = logged(document, "idle")
        return len(json.dumps(data_of(unjudged(log)))) / len(log.lines)

    assert size(30, 10) < 1.5 * size(2, 10)
    assert size(2, 300) < 1.5 * size(2, 10)


def test_no_two_in_a_crowd_have_the_same_initials():
    names = ["North Hand 12", "North Hand 1", "Bart", "Bill", "Jo Smith", "Jim Smith", "Ox", "7"]
    labels = ["NH12", "NH1", "Ba", "Bi", "JS#5", "JS#6", "O", "7"]
    assert initials_of(names) == dict(zip(names, labels, strict=True))


FLAG, FAMILY = "\U0001f1f2\U0001f1fd", "\U0001f468\u200d\U0001f469\u200d\U0001f467"


@pytest.mark.parametrize(
    "labels",
    [
        {'"Doc" O\'Hara': "DO", "\u201cSlim\u201d (the) Kid": "StK", "Smith & Wesson": "SW"},
        {"O'Hara": "OH", "O'Neil": "ON", "\u02bbIolani": "I", "Deputy #12": "D12"},
        {f"{FLAG} Sam": "S", f"{FLAG}Rosa {FAMILY}": "R", "\u202eBob": "B"},
        {FLAG * 2: FLAG, f"{FAMILY} 2": f"{FAMILY}2", "???": "?"},
        {"E\u0301mile Zola": "E\u0301Z", "\u0915\u093f\u0930\u0923": "\u0915\u093f"},
        {f"{FLAG} Sam": "S#1", f"{FAMILY} Sam": "S#2"},
    ],
)
def test_initials_are_whole_letters_or_else_whole_symbols(labels):
    assert initials_of(list(labels)) == labels


def reasons_at(frame):
    return [(reason["who"], reason["deed"]) for reason in frame.get("reasons", [])]


def test_a_shot_is_shown_with_the_reason_for_it_and_then_with_what_was_declined():
    fight = data_of(unjudged(bundled_fight("high-noon", 3)))
    shots = [
        (frame["focus"], reasons_at(frame))
        for frame in fight["frames"]
        if frame.get("rolls") and frame.get("focus", {}).get("arrow") == "hit"
    ]
    assert all(why[0][0] == focus["actor"] for focus, why in shots)
    after_declining = [(focus, why) for focus, why in shots if why[-1][1] == "declined to invoke"]
    assert after_declining
    for focus, why in after_declining:
        assert why[0][1].startswith(f"chose: attack {focus['target']}")


@pytest.mark.parametrize(("rules", "opening"), COMBINATIONS[::3], ids=label)
def test_every_decision_is_shown_and_no_blow_with_anothers_reason(rules, opening):
    numbers = count()

    def numbering(request):
        request.note(str(next(numbers)))
        return any_legal(request)

    log = logged(brawl(Random(f"{rules}{opening}"), rules, opening), numbering)
    story = list(log.events)
    narrator = Narrator()
    shown = reasons_behind(story, [place for place, it in enumerate(story) if narrator.tell(it)])
    decisions = {event.notes: event for event in story if event.event == "decided"}
    assert {reason.notes for why in shown.values() for reason in why} == set(decisions)
    for place, why in shown.items():
        event = story[place]
        if event.event in ("declared", "moved") or getattr(event, "manner", "") == "attack":
            first = [decisions[reason.notes] for reason in why[:1]]
            assert all((it.actor, it.kind) == (event.actor, "turn") for it in first)


def test_an_action_that_the_page_has_never_heard_of_is_marked_and_explained():
    logged(two_men({"max_rounds": 1}), "idle")
    path = Path("fight.jsonl")
    *lines, ending = path.read_text().splitlines()
    lasso = {"kind": "lasso", "target": "Bob"}
    added = [
        {"event": "decided", "kind": "turn", "choice": lasso, "notes": ["he is in reach"]},
        {"event": "spin_gained"},
        {"event": "acted", "action": lasso},
    ]
    lines += [json.dumps(it | {"actor": "Ann", "seq": 99, "round": 1}) for it in added]
    path.write_text("\n".join([*lines, ending]))
    fight = data_of(replay_page(read_log(path)))
    frame = fight["frames"][-2]
    assert frame["focus"] == {"actor": "Ann", "target": "Bob"}
    assert reasons_at(frame) == [("Ann", "chose: lasso Bob")]


def test_the_page_says_how_the_fight_differs_from_its_namesake():
    def changes(scenario):
        run_fight(scenario, seed=1, agents={"law": "idle"}, log="fight.jsonl")
        log = read_log("fight.jsonl")
        found = provenance_of(log)
        assert all(change in unjudged(log) for change in found.changes)
        assert list(found.teams.values()) == ["idle", "gunslinger"]
        return found.changes

    assert changes("main-street") == []
    settings = {"rules.preset": "wild", "rules.max_rounds": 2, "sheriff.skills.guns": 7}
    assert changes(open_scenario("main-street", settings)) == [
        "rules.preset=wild",
        "rules.max_rounds=2",
        "Sheriff.skills.guns=7",
    ]
    showdown = open_scenario("high-noon", {"rules.preset": "wild", "rules.harm": "stress"})
    assert changes(showdown) == ["rules.preset=wild", "rules.harm=stress"]
    own = parse_scenario(two_men({"preset": "wild", "step_cost": 5}))
    assert changes(own) == ["rules.step_cost=5"]


def test_the_key_claims_no_more_of_an_unknown_scenario_than_its_rules():
    page = unjudged(logged(two_men({"preset": "wild"}), "idle"))
    assert "rules are those of the wild preset" in page
    assert "doesn't record whether <code>--set</code>" in page
    assert "unchanged" not in page


def test_an_address_names_a_step(browser_page):
    page = opened(browser_page, logged(two_men({"max_rounds": 3}), "idle"))
    address, last = page.url, page.get_attribute("#slider", "max")
    for fragment, index in [("step=3", "2"), ("step=x", "2"), ("step=0", "0"), ("step=9999", last)]:
        page.goto(f"{address}#{fragment}")
        page.wait_for_function("index => slider.value === index", arg=index)


def test_a_commands_arguments_are_kept_off_the_page():
    logged(two_men({"max_rounds": 1}), "idle")
    path = Path("fight.jsonl")
    path.write_text(path.read_text().replace('"idle"', '"cmd:node bots/a.js --key hunter2"'))
    page = replay_page(read_log(path))
    assert "cmd:node bots/a.js …" in page
    assert "hunter2" not in page


def test_a_long_fight_is_judged_at_intervals_and_says_so():
    log = logged(two_men({"max_rounds": 210}), "idle")
    sampled = judgement_of(log).chances
    assert 20 < len(sampled) < 210
    assert max(later.round - each.round for each, later in pairwise(sampled)) < 30
    assert {chance for each in sampled for chance in each.win.values()} == {0}
    assert "Mistakes are not marked in a fight this long" in replay_page(log)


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
    page.click("nav >> text=Cards")
    assert "at barn" in page.get_attribute(".token[title=Bob]", "aria-label")
    assert page.inner_text("#cast .card:has-text('Bob') .blood .pool") == "3/3"

    page.keyboard.press("ArrowDown")
    assert page.inner_text("#words") == "Round 1"
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    assert [die.locator(".spot").count() for die in page.locator("#throws .die").all()] == [5, 4]
    assert "he had it coming" in page.inner_text("#reasons")
    assert page.locator(".shot.hit").count() == 1

    page.keyboard.press("End")
    assert "Winner: law" in page.inner_text("#words")
    assert page.inner_text("#cast .taken_out .blood .pool") == "0/3"
    page.keyboard.press("Home")
    assert page.inner_text("#cast .card:has-text('Bob') .blood .pool") == "3/3"
    assert page.locator(".taken_out").count() == 0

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
    assert page.locator(".order .card").count() == 2
    page.keyboard.press("End")
    assert "cut off" in page.inner_text("#words")
    page.click("nav >> text=Cards")
    assert texts(page, "#cast h3 .name") == [NASTY, "__proto__"]
    assert page.text_content("h1") == NASTY
    assert page.text_content(".sign .name") == "<b>{{ 7*7 }}"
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

    def lying():
        return sorted(it.get_attribute("title") for it in page.locator(".token.prop").all())

    page.keyboard.press("End")
    assert page.inner_text(".objective.met .clock").strip() == "3/3"
    assert (page.get_attribute(".load", "aria-label"), lying()) == (NASTY[:30], [])
    assert texts(page, ".sign:has(.cover:text-is('2')) .name") == ["yard"]
    assert page.get_attribute(".shut-road", "d")
    step_to(page, "A blast")
    assert zones_that_are(page, "blasted") == ["yard"]
    step_to(page, "on street")
    assert texts(page, ".watcher") == ["watched by Ada"]
    assert zones_that_are(page, "watched") == ["street"]
    page.keyboard.press("Home")
    assert page.inner_text(".objective.open .clock").strip() == "0/3"
    assert lying() == [NASTY[:30], "keg"]
    assert not texts(page, ".watcher, .blasted, .cover:text-is('2')")
    assert not page.get_attribute(".shut-road", "d")


def test_winners_who_got_away_are_shown_with_what_they_took(browser_page):
    page = opened(browser_page, bundled_fight("stage-robbery", 3))
    assert page.locator("#standing .chip").all_inner_texts() == [
        "robbers: 2 of 2 standing",
        "stage: 2 of 2 standing, 1 to come",
    ]
    page.keyboard.press("End")
    assert page.locator("#standing .chip").all_inner_texts() == [
        "robbers won: 1 of 2 got away with the strongbox",
        "stage: 2 of 3 standing",
    ]
    assert page.get_attribute(".token.fled", "aria-label").startswith(
        "Velvet Kate, robbers, at horses"
    )
    assert page.inner_text(".token.fled .note") == "got away"
    assert page.get_attribute(".token.fled .load", "aria-label") == "strongbox"
    page.keyboard.press("Home")
    assert page.locator(".fled").count() == 0


@pytest.mark.parametrize(
    ("ann", "bob", "goal", "chips"),
    [
        ("flee", "defend", "escape", ["law won: 1 of 1 got away", "gang: 1 of 1 standing"]),
        ("flee", "defend", None, ["law: 1 of 1 got away", "gang won: 1 of 1 standing"]),
        ("defend", "surrender", None, ["law won: 1 of 1 standing", "gang: 1 of 1 surrendered"]),
        ("attack", "defend", None, ["law won: 1 of 1 standing", "gang: 0 of 1 standing"]),
        ("defend", "defend", None, ["law: 1 of 1 standing", "gang: 1 of 1 standing"]),
    ],
)
def test_the_last_step_says_what_became_of_each_side(browser_page, ann, bob, goal, chips):
    def decide(request):
        wanted = {"Ann": ann, "Bob": bob}[request.view.me.name]
        return next((it for it in request.options if it.kind == wanted), request.default)

    document = two_men({"max_rounds": 9}, zones=[{"name": "street", "exit": True}])
    document["combatants"][0] |= {"skills": {"guns": 8}} | ({"goal": goal} if goal else {})
    page = opened(browser_page, logged(document, decide))
    page.keyboard.press("End")
    assert page.locator("#standing .chip").all_inner_texts() == chips


def test_one_who_was_never_brought_on_is_not_still_to_come_at_the_end(browser_page):
    run_fight("stage-robbery", seed=1, agents={"robbers": "idle"}, log="fight.jsonl")
    page = opened(browser_page, read_log("fight.jsonl"))
    page.keyboard.press("End")
    assert page.inner_text("#standing .chip >> nth=1") == "stage won: 2 of 2 standing"
    page.click("nav >> text=Cards")
    assert page.inner_text("#cast .card:has-text('Pinkerton') .state") == "never came"


def test_the_timeline_draws_the_chances_and_marks_a_mistake(browser_page):
    run_fight(
        "arena-1v1", seed=1, agents={"north": "idle", "south": "gunslinger"}, log="fight.jsonl"
    )
    log = read_log(Path("fight.jsonl"))
    (judged,) = review(log).fights
    page = replay_page(log, Judgement(judged.chances, judged.mistakes, judged.assumes))
    assert "with everybody playing as he really does" in page
    Path("fight.html").write_text(page, encoding="utf-8")
    browser_page.goto(Path("fight.html").resolve().as_uri())
    assert browser_page.locator("#chances polygon").count() == 2
    odds = browser_page.inner_text("#odds")
    assert "to win at step" in odds.lower()
    assert all(f"{side} {chance:.0%}" in odds for side, chance in judged.chances[0].win.items())

    marks = browser_page.locator("#marks .mistake")
    told = "".join(mark.get_attribute("title") for mark in marks.all())
    assert told.count("gave away") == len(judged.mistakes) > 0
    marks.last.click()
    assert "gave away" in browser_page.inner_text("#reasons")
    browser_page.keyboard.press("End")
    assert "south 100%" in browser_page.inner_text("#odds")


# The tokens that each of these lines starts and ends nearest to.
ENDS = """selector => [...document.querySelectorAll(selector)].map((line) => {
  document.getAnimations().forEach((animation) => animation.finish());
  return [0, line.getTotalLength()].map((along) => {
    const { x, y } = line.getPointAtLength(along).matrixTransform(line.getScreenCTM());
    const away = (token) => {
      const { left, width, top, height } = token.getBoundingClientRect();
      return Math.hypot(left + width / 2 - x, top + height / 2 - y);
    };
    return [...document.querySelectorAll(".token")].sort((a, b) => away(a) - away(b))[0].title;
  });
})"""


def test_a_standoff_has_a_scene_that_shows_who_points_at_whom(browser_page):
    log = bundled_fight("three-graves", 3)
    page = opened(browser_page, log)
    stances = [event for event in log.events if event.event == "stance"]
    aims = [[it.actor, it.action.target] for it in stances if it.action.kind == "point"]
    step_to(page, "Beat 1")
    assert page.evaluate(ENDS, ".arrows .shaft") == []
    for aim in aims[:3]:
        page.keyboard.press("ArrowRight")
        assert page.evaluate(ENDS, ".arrows .shaft") == [aim]
    page.keyboard.press("ArrowRight")
    assert sorted(page.evaluate(ENDS, ".arrows .shaft")) == sorted(aims[:3])
    assert page.text_content(".banner h2") == "standoff · Beat 2"
    step_to(page, "Round 1")
    assert page.locator(".banner, .arrows .shaft").count() == 0


def test_a_deal_shows_every_card_and_dynamite_marks_where_it_lands(browser_page):
    log = bundled_fight("mission-siege", 4)
    page = opened(browser_page, log)
    dealt = [it.event.card for it in log.lines if it.event.event == "card_dealt" and it.round == 1]
    step_to(page, "Fastest first")
    assert set(texts(page, ".order .card")) == set(dealt)

    document = two_men({"max_rounds": 1}, zones=[{"name": "street"}, {"name": "barn"}])
    document["combatants"][0] |= {"weapons": ["dynamite"]}
    document["combatants"][1] |= {"zone": "barn"}

    def throwing(request):
        throws = [it for it in request.options if (it.kind, it.zone) == ("throw", "barn")]
        return throws[0] if throws else request.default

    page = opened(browser_page, logged(document, throwing))
    step_to(page, "declares: throw")
    assert (zones_that_are(page, "threatened"), zones_that_are(page, "blasted")) == (["barn"], [])
    go_to(page, steps_where(page, lambda frame: "blast" in frame.get("focus", {}))[0])
    assert "dynamite" in page.inner_text("#words")
    assert zones_that_are(page, "blasted") == ["barn"]
    assert page.locator(".explosion").count() == 1


def test_each_declared_step_keeps_its_arrow_until_it_is_taken(browser_page):
    page = opened(browser_page, bundled_fight("stage-robbery", 3))
    arrows = []
    for words in ("Mule declares: step to coach", "to ford.", "to coach."):
        *_, step = steps_where(page, lambda frame, words=words: is_mules(frame, words))
        go_to(page, step)
        arrows.append(page.get_attribute(".token[title=Mule]", "aria-label").count("steps to"))
    assert arrows == [2, 1, 0]


def is_mules(frame, words):
    text = frame["words"][0]["text"]
    return text.startswith("Mule") and words in text


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=str)
def test_a_crowd_shows_who_shot_whom_and_how_many_stand(chromium, size):
    run_fight(fifteen_a_side(), seed=3, log="fight.jsonl")
    log = read_log("fight.jsonl")
    Path("fight.html").write_text(replay_page(log), encoding="utf-8")
    page = chromium.open("fight.html", size).page
    fall = [event for event in log.events if event.event == "taken_out"][8]
    go_to(page, steps_where(page, lambda frame: frame["words"][0]["tone"] == "fall")[8])
    assert page.evaluate(ENDS, ".hit .tracer")[0][1] == fall.actor
    assert texts(page, "#involved h3 .name") == [fall.by, fall.actor]
    assert page.get_attribute(".token.acting", "title") == fall.by
    assert page.get_attribute(".token.targeted", "title") == fall.actor
    assert chromium.faults(may_scroll=".scrolls, .story", on_screen=[".token"]) == []
    standing = re.findall(r"(\d+) of 15", page.inner_text("#standing"))
    assert sum(map(int, standing)) == 30 - 9


def test_a_phone_has_the_whole_story_a_key_and_swipes(chromium):
    Path("fight.html").write_text(replay_page(bundled_fight("high-noon", 3)), encoding="utf-8")
    page = chromium.open("fight.html", PHONE).page
    for event, x in [("pointerdown", 300), ("pointerup", 100)]:
        page.dispatch_event(".board", event, {"pointerType": "touch", "clientX": x})
    assert page.input_value("#slider") == "1"
    page.keyboard.press("End")
    page.click(".token[title=Lefty]")
    assert texts(page, "#involved h3 .name") == ["Lefty"]

    page.click("nav >> text=Story")
    steps = int(page.input_value("#slider")) + 1
    assert page.locator(".story li").count() == steps > 80
    page.locator(".story li").nth(2).click(position={"x": 2, "y": 2})
    assert page.locator(".story li").count() == 3
    page.click("nav >> text=Key")
    assert "The scenario is the bundled high-noon, unchanged" in page.inner_text("#key")
    assert page.locator("#key").bounding_box()["height"] > PHONE[1] * 0.55
    assert page.is_visible("#now")


def test_zones_are_ordered_so_that_roads_do_not_cross_needlessly():
    links = {"a": "bc", "b": "ae", "c": "ad", "d": "cf", "e": "bf", "f": "de"}
    zones = tuple(Zone(name, links=tuple(joined)) for name, joined in links.items())
    assert ["".join(it.name for it in layer) for layer in layers_of(zones)] == [
        "a",
        "bc",
        "ed",
        "f",
    ]
