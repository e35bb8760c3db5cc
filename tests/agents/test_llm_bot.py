"""examples/llm_bot.py, against a server on loopback that speaks the chat API."""

import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from sixgun.engine.log import read_log

BOT = Path(__file__).parents[2] / "examples" / "llm_bot.py"


def dithers_then_shoots(messages):
    if len(messages) == 1:
        return "Hmm, 1 or 2."
    shots = re.findall(r"^(\d+)\. attack ", messages[0]["content"], re.MULTILINE)
    return f"<think>Not 99.</think>With 6 bullets left, I'll go with **{(shots or ['1'])[0]}**."


@pytest.fixture
def model():
    """Serves the function that is put in `reply`, and keeps each request's body in `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.asked.append(body)
            message = {"role": "assistant", "content": server.reply(body["messages"])}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

        def log_message(self, *words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked = []
        server.env = os.environ | {
            "OPENAI_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1",
            "OPENAI_API_KEY": "none",
            "SIXGUN_MODEL": "tiny",
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_it_plays_a_tournament_and_sends_an_unclear_reply_back(sixgun, model):
    model.reply = dithers_then_shoots
    flags = ["--scenario", "arena-1v1", "-n", 2, "--seed", 1, "--workers", 1, "--deadline", 60]
    flags += ["--unconfined", BOT, "--out", "cup", "--strict"]
    for side in ("north", "south"):  # Any edit to the bot changes its dice, so no shot may miss.
        flags += ["--set", f"{side}.perks=[{{ name = 'Sure', roll = 'attack', bonus = 20 }}]"]
    table = sixgun.json("tournament", BOT, "idle", *flags, env=model.env)
    assert [(row["agent"], row["wins"]) for row in table["standings"]] == [
        (str(BOT), 4),
        ("idle", 0),
    ]
    second = model.asked[1]
    assert second["model"] == "tiny"
    assert [each["role"] for each in second["messages"]] == ["user", "assistant", "user"]
    assert second["messages"][2]["content"].startswith("That could mean 1 (")


def test_a_model_that_never_chooses_is_a_fault_and_its_replies_are_kept(sixgun, model):
    model.reply = lambda messages: "Howdy!"
    flags = ["--agent", f"north={BOT}", "--deadline", 60, "--max-faults", 1, "--log", "a.jsonl"]
    sixgun("run", "arena-1v1", *flags, env=model.env)
    fault, decided = [it for it in read_log("a.jsonl").events if it.event in ("fault", "decided")][
        -2:
    ]
    assert (fault.cause, fault.detail) == ("illegal", "tiny named no choice in 3 tries")
    assert decided.notes == ("Howdy!",) * 3
