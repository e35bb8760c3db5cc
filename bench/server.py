"""How quickly `sixgun serve` answers: `python bench/server.py`. It needs Chromium and `.[test]`.

The players of the crowd are tasks in this process, so on two cores it has one and the server one.
"""

import asyncio
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles
from time import perf_counter
from urllib.request import urlopen

import psutil
from playwright.sync_api import Page, sync_playwright
from websockets.asyncio.client import connect

SCENARIOS = ["high-noon", "main-street", "stage-robbery", "three-graves", "arena-3v3", "jailbreak"]
OPEN_FIGHTS, SECONDS_A_WAVE, WAVES = 200, 40, 6
THINKING = (1, 5)  # Seconds before each answer.
# From a click to the first paint of what the server sent back.
TIME_A_CLICK = """async (selector) => {
  const asked = () => document.querySelector("[data-question]")?.dataset.question;
  const [before, start] = [asked(), performance.now()];
  document.querySelector(selector).click();
  await new Promise((done) => {
    const observer = new MutationObserver(() => asked() !== before && done());
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return (performance.now() - start) / 1000;
}"""
AWAIT_FORECASTS = """async () => {
  const risks = () => document.querySelector(".risks").innerText;
  while (risks() === "…") await new Promise(requestAnimationFrame);
}"""


@contextmanager
def serving() -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "sixgun.cli", "serve", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout
            yield server.stdout.readline().strip(), psutil.Process(server.pid)
        finally:
            server.terminate()


def begin(link: str, scenario: str) -> str:
    with urlopen(
        f"{link}games", json.dumps({"type": "fight", "scenario": scenario}).encode()
    ) as it:
        return str(json.load(it)["game"])


def report(title: str, seconds: list[float]) -> None:
    slow = quantiles(seconds, n=20, method="inclusive")[-1]
    figures = f"median {1000 * median(seconds):.0f} ms, 95th percentile {1000 * slow:.0f} ms"
    print(f"{title}: {figures}, of {len(seconds)}", flush=True)


def time_start(page: Page) -> float:
    started = perf_counter()
    with serving() as (link, _):
        page.goto(link)
        page.wait_for_selector(".poster")
        return perf_counter() - started


def time_clicks(page: Page) -> None:
    clicks, forecasts = [], []
    with serving() as (link, _):
        for scenario in SCENARIOS * 3:
            page.goto(f"{link}#game={begin(link, scenario)}")
            page.reload()
            while page.wait_for_selector(".choices, .verdict") and page.locator(".choice").count():
                selector, started = ".choice.action", perf_counter()
                if page.locator(".of-a-turn").count():
                    page.evaluate(AWAIT_FORECASTS)
                    forecasts.append(perf_counter() - started)
                    page.click(selector)
                    selector = "#commit"
                clicks.append(page.evaluate(TIME_A_CLICK, selector))
    report("A click, until the next question is drawn", clicks)
    report("Forecasts, after that", forecasts)


async def play(
    link: str, rng: Random, until: float, waits: list[float], tally: Counter[str]
) -> None:
    """Play one fight after another, as a page does."""
    await asyncio.sleep(rng.uniform(0, THINKING[1]))
    while perf_counter() < until:
        game = await asyncio.to_thread(begin, link, rng.choice(SCENARIOS))
        tally["games"] += 1
        address = f"{link.replace('http', 'ws', 1)}socket?game={game}"
        async with connect(address, max_size=None, proxy=None) as socket:
            sent = None
            while perf_counter() < until:
                update = json.loads(await socket.recv())
                if update["type"] != "fight":
                    tally["forecasts"] += 1
                    continue
                question, is_over = update["question"], update["controls"]["is_over"]
                if sent and (question or is_over):
                    waits.append(perf_counter() - sent)
                if is_over:
                    break
                if not question:
                    continue
                if question["kind"] == "turn":
                    plan = {"type": "plan", "question": question["id"], "extras": []}
                    await socket.send(json.dumps(plan))
                    tally["turns"] += 1
                await asyncio.sleep(rng.uniform(*THINKING))
                answers = question["menu"]["groups"][0]["choices"][0]["answers"]
                sent = perf_counter()
                answer = {"type": "answer", "question": question["id"], "answers": answers}
                await socket.send(json.dumps(answer))


async def time_a_crowd(link: str, server: psutil.Process) -> None:
    waits, tally = list[float](), Counter[str]()
    until = perf_counter() + WAVES * SECONDS_A_WAVE
    players = asyncio.gather(
        *(play(link, Random(it), until, waits, tally) for it in range(OPEN_FIGHTS))
    )
    memory = []
    for _ in range(WAVES):
        await asyncio.sleep(SECONDS_A_WAVE)
        memory.append(f"{server.memory_info().rss / 1e6:.0f}")
    await players
    report(f"An answer, with {OPEN_FIGHTS} fights open and each asking for forecasts", waits)
    print(f"Forecasts that came before the answer: {tally['forecasts']} of {tally['turns']}")
    print(f"Memory every {SECONDS_A_WAVE} s, over {tally['games']} games: {', '.join(memory)} MB")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(reduced_motion="reduce")
        report("From the command to a usable home page", [time_start(tab) for _ in range(7)])
        time_clicks(tab)
    with serving() as (address, process):
        asyncio.run(time_a_crowd(address, process))
