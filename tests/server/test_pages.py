"""The table, played in real browsers."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import tomlkit
from axe_playwright_python.sync_playwright import Axe

from sixgun.engine.log import read_log
from support.browsers import DESKTOP, PHONE, Chromium

HUNT_SEED = 3  # The first choice each time gets this hunt to its end, by way of a town.
NASTY = "<img src=x onerror=hacked=1>"
ASKED = ".choices[aria-busy=false]"
MAY_SCROLL = ".scrolls, .story, .objectives, dialog, .own .card"


@pytest.fixture
def new_page(_chromium):
    """Opens a page in a browser of its own. A script error or a missing file fails the test."""
    errors, contexts = [], []

    def open_page(address, size=DESKTOP, **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"viewport": viewport, "reduced_motion": "reduce"} | options
        contexts.append(_chromium.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda it: "Security Policy" in it.text and errors.append(it.text))
        page.on("response", lambda reply: reply.status == 404 and errors.append(reply.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def at(server, scenario, **form):
    return f"{server.link}#game={server.begin(scenario=scenario, **form)}"


def answer(browser):
    """With the first action on offer, which is an attack if there is one."""
    is_a_turn = browser.wait_for(".of-a-turn", ASKED) == ".of-a-turn"
    browser.click(".choice.action")
    if is_a_turn:
        browser.click("#commit")


def play_fight(browser):
    while (found := browser.wait_for(".verdict", "#skip", ASKED)) != ".verdict":
        if found == ASKED:
            answer(browser)
        else:
            browser.run("document.querySelector('#skip')?.click()")


def only_log():
    (path,) = [path for path in Path("logs").glob("*.jsonl") if "undone" not in path.name]
    return read_log(path)


def turns_of(seat):
    decided = [it for it in only_log().events if it.event == "decided"]
    return [it.choice.kind for it in decided if (it.actor, it.kind) == (seat, "turn")]


def faults_of(page):
    findings = Axe().run(page, options={"preload": False}).response["violations"]
    serious = [it for it in findings if it["impact"] in ("serious", "critical")]
    faults = [f"axe {it['id']}: {it['nodes'][0]['html'][:150]}" for it in serious]
    is_covered = page.locator("dialog[open]").count()
    measured = Chromium(page).faults(may_scroll=MAY_SCROLL)
    return faults + [
        it for it in measured if not (is_covered and it.startswith(("overlapping", "crossed")))
    ]


@pytest.mark.parametrize(
    ("scenario", "preset"),
    [
        ("high-noon", "frontier"),
        ("cold-steel", "farwest"),
        ("three-graves", "wild"),
        ("main-street", "staircase"),
    ],
)
def test_a_whole_fight_of_each_ruleset(serve, browser, scenario, preset):
    browser.visit(at(serve("--seed", 2), scenario), DESKTOP)
    play_fight(browser)
    browser.wait_for(".review .heading")
    log = only_log()
    assert (log.header.scenario["rules"]["preset"], log.is_finished) == (preset, True)
    (side,) = {who.side for who in log.header.combatants if log.header.agents[who.name] == "human"}
    verdict = {None: "Nobody won", side: "You won"}.get(log.ending.winner, "You lost")
    assert browser.run("return document.querySelector('.verdict').textContent") == verdict
    assert browser.faults(may_scroll=MAY_SCROLL, on_screen=[".token", ".verdict"]) == []


def test_a_turn_is_previewed_put_together_taken_back_and_committed_once(serve, new_page):
    page = new_page(at(serve("--seed", 3), "stage-robbery"))
    page.wait_for_selector(".action .risks .grave")
    assert page.locator(".arrow.hostile").count() == 1  # Holt's, at Mule.
    assert page.locator(".arrow.move").count() == 2
    page.click(".token[title='Messenger Holt']")
    assert all("Holt" in label for label in page.locator(".choice .what > b").all_inner_texts())
    page.locator(".choice").first.hover(position={"x": 5, "y": 5})
    page.locator(".choice").first.hover()
    assert page.inner_text(".token[title='Messenger Holt'] .note") == "74% to hit"
    assert "falls" in page.inner_text(".token[title=Mule] .note")
    assert page.locator(".arrow.planned").count() == 1

    def scramble():
        page.mouse.move(0, 0)
        return page.get_attribute(".marker.you", "title")

    page.click(".sign:has-text('ford')")
    page.click(".extra:has-text('step to ford')")
    page.click(f"{ASKED} .more")
    page.click(f"{ASKED} .extra:has-text('steady')")
    page.click(f"{ASKED} .action:has-text('attack Old Charley')")
    assert (scramble(), page.locator(".part").count()) == ("Velvet Kate: 5 Scramble", 3)
    page.click(".part:has-text('step')")
    page.wait_for_selector(".part:has-text('attack')")
    assert (scramble(), turns_of("Velvet Kate")) == ("Velvet Kate: 7 Scramble", [])
    page.dblclick("#commit")
    page.wait_for_selector("button:enabled:text('Undo')")
    page.wait_for_selector(f"{ASKED}, .verdict")
    assert turns_of("Velvet Kate") == ["steady", "attack"]

    page.locator(".dice-button").last.click()
    assert page.locator(".story .roll").count() > 0
    page.locator(".track .term").click()
    assert "purse" in page.inner_text("dialog[open]")


def test_a_fight_can_be_played_by_keyboard_alone(serve, new_page):
    page = new_page(at(serve("--seed", 2), "main-street"))
    page.wait_for_selector(ASKED)
    while not page.evaluate("document.activeElement.matches('.choice')"):
        page.keyboard.press("Tab")
    assert page.locator(".arrow.planned").count() == 1
    first = page.inner_text(":focus")
    page.keyboard.press("Tab")
    assert page.inner_text(".choice:focus") != first
    page.keyboard.press("Enter")
    page.keyboard.press("Backspace")
    assert page.locator(".part").count() == 0
    while Chromium(page).wait_for(".verdict", ASKED) == ASKED:
        page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.textContent") == "Home"


def test_a_first_tap_previews_and_a_second_answers(serve, new_page):
    page = new_page(at(serve("--seed", 2), "three-graves"), PHONE, has_touch=True)
    page.tap(".choice >> nth=0")
    assert page.locator(".arrow.planned").count() == 1
    assert "decided" not in [event.event for event in only_log().events]
    page.wait_for_timeout(600)  # Or the two would be one double tap.
    page.tap(".choice >> nth=0")
    page.wait_for_selector(".banner:not(:has-text('Beat 1')), .fight:not(:has(.banner))")


def test_shots_are_played_one_by_one_and_can_be_skipped(serve, new_page):
    page = new_page(at(serve("--seed", 2), "main-street"), reduced_motion="no-preference")
    answer(Chromium(page))
    page.wait_for_selector(".shot", state="attached")
    assert page.locator(".choices").count() == 0
    page.keyboard.press("Escape")
    assert page.locator(".shot").count() == 0


def test_two_friends_fight_through_a_reload_and_a_killed_server(serve, new_page):
    server = serve("--seed", 4)
    host = new_page(server.link)
    host.get_by_label("Friends and seats for Arena: One on One").click()
    host.click("text=Against friends")
    host.click("text=Begin")
    guest = new_page(host.input_value(".invitation input"), PHONE)
    host.wait_for_selector(".invitation [role=status]:text-is('here')")
    host.click("dialog[open] >> text=Close")
    assert guest.locator("text=/^(Hint|Undo|Orders|Friends)/").count() == 0

    answers = 0
    while not all(page.locator(".verdict").count() for page in (host, guest)):
        for page in [it for it in (host, guest) if it.locator(ASKED).count()]:
            answers += 1
            if answers == 2:
                guest.reload()
            if answers == 3:
                server.kill()
                page.wait_for_selector("#notice:has-text('connection is lost')")
            answer(Chromium(page))
            if answers == 3:  # His answer is sent again once the server is back.
                server.start()
    asked = [it for it in only_log().events if it.event == "decided" and not it.notes]
    assert len(asked) >= answers > 3
    assert len([it for it in asked if it.kind == "turn"]) <= answers
    verdicts = sorted(page.text_content(".verdict") for page in (host, guest))
    assert verdicts == ["You lost", "You won"]


def test_a_page_finds_out_that_its_connection_or_its_link_is_dead(serve, new_page):
    server = serve("--seed", 2)
    page, sockets = new_page(server.link), []
    page.clock.install()

    def lose_the_first(route):
        if sockets:
            route.connect_to_server()
        sockets.append(route)

    page.route_web_socket("**/socket*", lose_the_first)
    page.goto(at(server, "main-street"))
    page.reload()
    page.wait_for_selector(".message")
    page.clock.run_for(11_000)
    page.wait_for_selector(ASKED)
    assert len(sockets) > 1

    server.kill()
    port = urlsplit(server.link).port
    shutil.rmtree("saves/.server")
    serve("--port", port)
    page.wait_for_selector("text=This link no longer works")


def test_two_at_one_screen_each_see_only_their_own_question(serve, new_page):
    seats = [{"name": name, "person": 0} for name in ("Calico", "Ox")]
    page = new_page(at(serve("--seed", 2), "three-graves", seats=seats))
    for name in ("Calico", "Ox"):
        page.wait_for_selector(f"text=Pass the screen to {name}")
        assert page.locator(".choice, .arrow").count() == 0
        page.click("text=Show the question")
        answer(Chromium(page))


def test_a_newcomer_is_led_to_the_lessons_and_may_try_one_again(serve, new_page):
    server = serve("--seed", 1)
    page = new_page(server.link)
    assert page.locator(".trails h3").first.inner_text() == "The Lessons"
    page.click(".masthead .primary")  # It asks for no rider and no difficulty.
    page.click("text=To the fight")
    page.click(".choice:has-text('surrender')")
    page.click("#commit")
    page.click("button:text-is('Ride on')")
    page.wait_for_selector("text=Try again")
    page.goto(server.link)
    page.click("text=Carry on the lessons")
    page.click("text=Try again")
    page.click("text=To the fight")
    page.wait_for_selector(".choice:has-text('move to stone wall')")


def test_a_whole_hunt(serve, new_page):
    server = serve("--seed", HUNT_SEED)
    page = new_page(server.link)
    browser, seen = Chromium(page), {}
    page.get_by_label("New ride: Bounty").click()
    page.check("input[value=greenhorn]")
    page.click("text=Saddle up")
    ways = ".ways[aria-busy=false]"
    while (found := browser.wait_for(".ride > .button", ways, ".fight")) != ".ride > .button":
        if found == ".fight":
            play_fight(browser)
            page.click("button:text-is('Ride on')")
            page.wait_for_selector(".ride")
            continue
        kind = browser.wait_for(".map", ".way .price", ".way .chip", ".way")
        if kind not in seen:
            page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
            seen[kind] = faults_of(page)
            page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
        if kind == ".map":
            towns = page.locator("button.landmark.town")
            landmark = (towns if towns.count() else page.locator("button.landmark")).first
            landmark.click()
            page.click(".way.picked")
        else:
            page.locator(".way:enabled").first.click()
    assert seen == {".map": [], ".way .price": [], ".way .chip": [], ".way": []}
    assert "Endings found, 1 of" in page.inner_text(".page")
    page.click(".ride > .button")
    page.click("text=Records")
    assert "June Calloway" in page.inner_text(".records")


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=str)
def test_each_screen_can_be_read_and_passes_axe(serve, new_page, size, scheme):
    server = serve("--seed", 3)
    page = new_page(server.link, size, color_scheme=scheme)
    faults = {}

    def check(name, *clicks):
        for selector in clicks:
            page.locator(selector).first.click()
        page.wait_for_selector(name)
        faults[name] = faults_of(page)
        if page.locator("dialog[open]").count():
            page.keyboard.press("Escape")

    check(".poster")
    check("dialog .radio", "[aria-label='New ride: Bounty']")
    check("dialog select", "text=Friends and seats", "text=Against friends")
    check(".banner", "text=Start at High Noon")
    page.goto(at(server, "stage-robbery"))
    check(".note.risk", ".action:has(.grave)")
    check(".hint button:not(.term)", "text=Hint")
    check(".look", ".token.prop")
    check(".ally", "text=Orders")
    check("dialog .key", "text=Help")
    page.goto(at(server, "main-street", seats=[{"name": "Rustler", "person": 1}]))
    check(".invitation")
    page.goto(at(server, "contest-hill", seats=[]))
    check(".verdict", "#skip")
    assert {name: found for name, found in faults.items() if found} == {}


def test_names_stay_text(serve, new_page):
    zones = [{"name": NASTY}]
    combatants = [{"name": f"{NASTY} {side}", "side": f"<b>{side}"} for side in "ab"]
    props = [{"name": f"{NASTY} box", "zone": NASTY, "portable": True}]
    document = {"name": NASTY, "description": NASTY, "zones": zones, "props": props}
    Path("<i>.toml").write_text(tomlkit.dumps(document | {"combatants": combatants}))
    page = new_page(serve("--seed", 1).link)
    page.get_by_label(f"Play {NASTY}").click()
    play_fight(Chromium(page))
    assert page.text_content("h1") == page.text_content(".sign .name") == NASTY
    assert (page.locator("img").count(), page.evaluate("window.hacked")) == (0, None)
