"""`sixgun serve` in a process of its own, and a page's side of its socket."""

import json
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 60  # Seconds.


class Server:
    def __init__(self, *arguments):
        self._argv = [sys.executable, "-m", "sixgun.cli", "serve", "--no-browser"]
        self._argv += map(str, arguments)
        self._sockets = ExitStack()
        self.start()

    def start(self):
        with Path("server-errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                self._argv, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        self.link = self.process.stdout.readline().strip()
        assert self.link, Path("server-errors.txt").read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def close(self):
        self.kill()
        self._sockets.close()
        assert "Traceback" not in Path("server-errors.txt").read_text()

    def fetch(self, address, body=None, **headers):
        """The status and the text. The path is sent just as it is written."""
        url = urlsplit(address)
        connection = HTTPConnection("127.0.0.1", urlsplit(self.link).port, timeout=PATIENCE)
        connection.request("POST" if body else "GET", url.path, body, headers)
        with connection.getresponse() as reply:
            status, text = reply.status, reply.read().decode()
        connection.close()
        return status, text

    def home(self):
        return json.loads(self.fetch(f"{self.link}home")[1])

    def begin(self, type="fight", **form):
        status, text = self.fetch(f"{self.link}games", json.dumps({"type": type, **form}))
        assert status == 200, text
        return json.loads(text)["game"]

    def join(self, game="", link=None):
        link = link or self.link
        address = f"{link.replace('http', 'ws', 1)}socket?game={game}"
        socket = connect(address, max_size=None, proxy=None, close_timeout=1)
        return Client(self._sockets.enter_context(socket), link, game)

    def with_a_friend(self, scenario, mine, his, **form):
        """The host, his friend and a spectator, each at the table."""
        seats = [{"name": mine, "person": 0}, {"name": his, "person": 1}]
        host = self.join(self.begin(scenario=scenario, seats=seats, **form))
        return host, *(self.join(link=it["link"]) for it in host.introduction["invitations"])


class Client:
    """It keeps all that it is sent, and how the fight stands."""

    def __init__(self, socket, link, game):
        self.socket, self.link, self.game = socket, link, game
        self.received, self.frames = [], []
        self.introduction = self.question = self.controls = None
        self.receive()

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def receive(self):
        update = json.loads(self.socket.recv(PATIENCE))
        self.received.append(update)
        if update["type"] == "fight":
            if update["introduction"]:
                self.introduction, self.frames = update["introduction"], []
            self.frames += update["frames"]
            self.question, self.controls = update["question"], update["controls"]
        return update

    def until(self, condition):
        while not condition(self):
            self.receive()
        return self

    def next(self, type, **fields):
        while not ({"type": type} | fields).items() <= (update := self.receive()).items():
            pass
        return update

    def refusal_of(self, type, **fields):
        self.send(type, **fields)
        return self.next("refusal")["text"]

    def asked(self):
        return self.until(lambda it: it.question).question

    def choices(self):
        return choices_in(self.asked()["menu"])

    def answer(self, choice=None, **option):
        """With a choice, or with the first whose option has these fields."""
        choices = (it for it in self.choices() if option.items() <= it["answers"][0].items())
        question = self.question["id"]
        self.send("answer", question=question, answers=(choice or next(choices))["answers"])
        self.until(lambda it: not it.question or it.question["id"] != question)

    def story(self):
        return [line["text"] for frame in self.frames for line in frame.get("words", [])]

    def play_out(self):
        while not self.until(lambda it: it.question or it.controls["is_over"]).controls["is_over"]:
            self.answer()


def choices_in(menu):
    return [choice for group in menu["groups"] for choice in group["choices"]]
